#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

/// A GPU cannot be busy for longer than the steps last, unless their timing ends before its work does.
std::optional<Finding> findUnsyncedTiming(const StepInterval& whole)
{
    constexpr std::size_t leastSteps = 10;
    const auto& result = *whole.context.result;
    const auto loadPercent = whole.mean(Metric::GpuLoad);
    if (!result.settings.isCommand() || result.steps < leastSteps || result.facts.timing == averagedTiming ||
        result.facts.frameStage || !loadPercent || totalS(whole.ranges) < 1) {
        return std::nullopt;
    }
    const double periodMs = 1000 * totalS(whole.ranges) / static_cast<double>(result.steps - 1);
    const double printedShare = result.latencyMs.mean.value_or(0) / periodMs;
    const double ownShare = (*loadPercent - whole.context.idle(Metric::GpuLoad).value_or(Level()).mean) / 100;
    if (ownShare < (2 * printedShare) + 0.15) {
        return std::nullopt;
    }
    return Finding{.id = cause::unsyncedTiming,
                   .summary = "The command prints " + formatNumber(p50MsOf(result)) + " ms, but a step comes every " +
                              formatNumber(periodMs) + " ms, and the GPU works for " +
                              formatNumber(ownShare * periodMs) + " ms of that. Its timing does not wait for the GPU.",
                   .evidence = {whole.figures({Metric::GpuLoad}).at(0),
                                "CUDA calls return before their work is done. A command that prints only some of its "
                                "steps, or has other work on the GPU, gives the same symptom."},
                   .remedy = "Add the missing synchronisation before reading the timer: torch.cuda.synchronize(), or "
                             "cudaStreamSynchronize()."};
}

} // namespace

constexpr FindingType unsyncedTiming{.id = cause::unsyncedTiming,
                                     .title = "Timing does not wait for the GPU",
                                     .isFatal = true,
                                     .findInCase = findUnsyncedTiming};

} // namespace jetbench::rules
