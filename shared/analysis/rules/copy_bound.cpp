#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

std::optional<Finding> findCopyBound(const StepInterval& whole)
{
    const auto& result = *whole.context.result;
    const bool isByTrtexec = whole.context.recording.import || result.facts.timing == deviceTiming;
    if (!isByTrtexec || !result.computeMs || !result.latencyMs.p50) {
        return std::nullopt;
    }
    const double copyMs = result.copyMs.value_or(p50MsOf(result) - *result.computeMs);
    const double share = std::min(copyMs / p50MsOf(result), 1.0);
    if (!(share >= 1.0 / 3)) {
        return std::nullopt;
    }
    return Finding{.id = cause::copyBound,
                   .confidence = likelyIf(share >= 0.5),
                   .summary = "Copies to and from the GPU take " + percentText(share) +
                              " of a step: the GPU computes for " + formatNumber(*result.computeMs) +
                              " ms, and the host waits " + formatNumber(p50MsOf(result)) + " ms.",
                   .evidence = {"Copies: " + formatNumber(copyMs) + " ms."},
                   .remedy = "Copy less data: use FP16 or 8-bit inputs (--inputIOFormats), and put pre- and "
                             "post-processing inside the network. On a Jetson, mapped memory needs no copy. trtexec "
                             "--noDataTransfers shows how much time you can save.",
                   .costS = share * totalS(whole.ranges)};
}

} // namespace

constexpr FindingType copyBound{
    .id = cause::copyBound, .title = "Limited by memory copies", .findInCase = findCopyBound};

} // namespace jetbench::rules
