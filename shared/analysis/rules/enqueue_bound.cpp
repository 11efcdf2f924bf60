#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

std::optional<Finding> findEnqueueBound(const StepInterval& whole)
{
    constexpr double leastShare = 0.8; // From which trtexec warns too.
    const auto& result = *whole.context.result;
    const auto enqueueMs = result.facts.enqueueMs;
    if (!enqueueMs || !result.computeMs || *enqueueMs <= leastShare * *result.computeMs) {
        return std::nullopt;
    }
    return Finding{
        .id = cause::enqueueBound,
        .summary = "The CPU takes " + formatNumber(*enqueueMs) + " ms to enqueue a step, compared with " +
                   formatNumber(*result.computeMs) +
                   " ms of GPU compute. The GPU waits for the CPU to launch its kernels.",
        .evidence = {stepTimeOf(result), "A layer that makes the CPU wait, such as NMS or a layer with data-dependent "
                                         "shapes, gives the same symptom."},
        .remedy = result.facts.usesCudaGraph == true
                      ? "A CUDA graph is already in use. Try a larger batch. Use trtexec --dumpProfile to find layers "
                        "that synchronise."
                      : "Launch the step as one CUDA graph: trtexec --useCudaGraph. A larger batch, or a faster CPU "
                        "clock with sudo jetson_clocks, helps too."};
}

} // namespace

constexpr FindingType enqueueBound{.id = cause::enqueueBound,
                                   .title = "Limited by enqueue time",
                                   .followsFrom = {cause::dlaFallback, cause::copyBound},
                                   .findInCase = findEnqueueBound};

} // namespace jetbench::rules
