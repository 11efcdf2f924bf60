#include "agent/verify/reference_timing.h"

#include "agent/supervisor/side_pass.h"
#include "shared/base/text.h"
#include "shared/plan/verification_plan.h"

namespace jetbench::agent {
namespace {

PassResult runFor(const Case& benchmark, const Command& command, std::string_view tool, const RunContext& context)
{
    auto pass = SidePass{command,
                         {"reference", "Timing " + benchmark.target.label() + " with " + std::string(tool)},
                         Seconds(benchmark.timeoutS)}
                    .run(context);
    pass.throwOnMishap();
    return pass;
}

double required(std::optional<double> stepMs, std::string_view tool)
{
    if (!stepMs || !(*stepMs > 0)) {
        throw failed({.what = std::string(tool) + " printed no median."});
    }
    return *stepMs;
}

} // namespace

double timeWithTorchBenchmark(const Launcher& launcher, const Case& benchmark, const RunContext& context)
{
    const auto command = launcher.commandFor(pythonTwinOf(benchmark), {"reference"});
    std::optional<double> stepMs;
    for (const auto& record : runFor(benchmark, command, reference::torchBenchmark, context).records) {
        stepMs = record.contains("step_ms") ? std::optional(record.at("step_ms").get<double>()) : stepMs;
    }
    return required(stepMs, reference::torchBenchmark);
}

double timeWithTrtexec(const Trtexec& trtexec, const Engine& engine, const Case& benchmark, const RunContext& context)
{
    const auto output = runFor(benchmark, trtexec.command(engine.loadFlags), reference::trtexec, context).log;
    // "median: 1.2 ms" on a line of its own in TensorRT 7, and "median = 1.2 ms" from 8 on.
    const auto median = textAfter(textAfter(output, "GPU Compute", "").value_or(""), "median", ",\n").value_or("");
    const auto words = split(median, " :=");
    return required(words.empty() ? std::nullopt : leadingNumber<double>(words.front()), reference::trtexec);
}

} // namespace jetbench::agent
