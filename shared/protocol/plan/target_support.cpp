#include "shared/protocol/plan/target_support.h"

#include "shared/base/text.h"
#include "shared/protocol/plan/settings_table.h"

namespace jetbench {
namespace {

std::optional<Problem> lackOfRuntime(Case benchmark)
{
    const auto [device, precision] = benchmark.target;
    const auto& runtime = benchmark.runtime;
    if ((device == Device::Dla && !runtime.can(capability::dla)) ||
        (precision == Precision::Int8 && !runtime.can(capability::int8))) {
        return Problem{.what = "INT8 and the DLA need TensorRT.",
                       .remedy = "Run your own model with the runtime tensorrt."};
    }
    if (device != Device::Dla && !runtime.can(device == Device::Cpu ? capability::cpu : capability::gpu)) {
        return Problem{.what = describeRuntime(runtime.name).title + " does not run on the " + Target{device}.label() +
                               "."};
    }
    if (device != Device::Cpu) {
        return std::nullopt;
    }
    if (benchmark.option<std::string>("copy") == "pageable") {
        benchmark.options.erase("copy"); // A plan may ask for that one on the CPU too.
    }
    const auto forGpu = joinNonEmpty({precision == Precision::Tf32 ? "TF32" : "", gpuPhrasesOf(benchmark)}, ", ");
    return forGpu.empty() ? std::nullopt
                          : std::optional(Problem{.what = "These settings are for the GPU: " + forGpu + "."});
}

} // namespace

std::optional<Problem> unsupportedTarget(const Case& benchmark, const BoardRecord& board)
{
    if (auto problem = benchmark.isCommand() ? std::nullopt : lackOfRuntime(benchmark)) {
        return problem;
    }
    const auto [device, precision] = benchmark.target;
    const auto gpu = board.gpu.value_or("");
    const auto capability = leadingNumber<double>(textAfter(gpu, "compute capability", "").value_or("")).value_or(100);
    const bool isTooOld = precision == Precision::Int8
                              ? capability < 7
                              : capability < 8 && (precision == Precision::Tf32 || precision == Precision::Bf16);
    if (device == Device::Gpu && isTooOld) {
        return Problem{.what = "The board has no hardware for " + benchmark.target.label() + ".",
                       .because = "Its GPU is " + gpu + "."};
    }
    return std::nullopt;
}

} // namespace jetbench
