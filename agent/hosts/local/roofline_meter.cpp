#include "agent/hosts/local/roofline_meter.h"

#include "agent/runtimes/work_count.h"
#include "shared/protocol/plan/probes.h"

namespace jetbench::agent {

RooflineRecord RooflineMeter::measure(const Case& planned, PreparedCase& prepared)
{
    const auto [device, precision] = planned.target;
    if (planned.isReadyBuilt()) {
        throw failed({.what = "JetBench cannot count the operations of a prebuilt engine.",
                      .remedy = "Run its ONNX file instead."});
    }
    if (device == Device::Dla || precision == Precision::Int8 ||
        (device == Device::Cpu && planned.target.isReduced())) {
        throw failed({.what = "No probe measures the ceiling of " + planned.target.label() + "."});
    }
    auto benchmark = planned;
    benchmark.batch = prepared.benchmark.batch;
    benchmark.findsLargestBatch = false;
    const bool fuses = planned.runtime.can(capability::onnxExport) || planned.options.contains("compile");
    const bool isOnGpu = device == Device::Gpu;
    RooflineRecord record{.perStep = fuses ? fusedWorkOf(benchmark) : countWork(prepared.listOperators(), false)};
    record.mostPerS = {
        rateOf((isOnGpu ? probe::gpuMatrix : probe::cpuMatrix).name, benchmark, precision).flops,
        rateOf((isOnGpu ? probe::gpuBandwidth : probe::cpuBandwidth).name, benchmark, Precision::Fp32).bytes,
        // The probe launches through PyTorch, which says nothing of other runtimes.
        isOnGpu && !fuses ? rateOf(probe::gpuLaunch.name, benchmark, Precision::Fp32).launches : 0};
    return record;
}

/// An optimised graph hides its shapes, so the model is counted as it was written, in FP32 on the CPU.
Work RooflineMeter::fusedWorkOf(Case benchmark) const
{
    const auto precision = std::exchange(benchmark.target, {}).precision;
    benchmark.options.clear();
    benchmark.setup.calibration.reset();
    benchmark.setup.plugins.clear();
    benchmark.runtime = benchmark.source().isPyTorch() ? runtimeNamed("python") : usualRuntimeOf(benchmark);
    auto work = countWork(m_prepare(benchmark)->listOperators(), true);
    work.bytes /= precision == Precision::Fp16 || precision == Precision::Bf16 ? 2 : 1;
    return work;
}

Work RooflineMeter::rateOf(std::string_view probeName, const Case& benchmark, Precision precision)
{
    auto own = caseOfModel(std::string(probeName));
    own.target = {benchmark.target.device, precision};
    std::tie(own.threads, own.powerMode, own.clocks, own.python) =
        std::tie(benchmark.threads, benchmark.powerMode, benchmark.clocks, benchmark.python);
    own.id = own.derivedId();
    if (!m_rates.contains(own.id)) {
        m_rates.emplace(own.id, m_prepare(own)->measureRate());
    }
    return m_rates.at(own.id);
}

} // namespace jetbench::agent
