#include "shared/analysis/findings/gpu_overhead.h"
#include "shared/analysis/findings/paired_test.h"
#include "shared/analysis/rules/rule.h"
#include "shared/stats/verdict.h"

namespace jetbench::rules {
namespace {

std::optional<Finding> findTooSmallForGpu(const StepInterval& whole)
{
    constexpr double leastOverheadAlone = 2.0 / 3;
    constexpr double leastOverheadBesideCpu = 0.3;
    constexpr int batchFactor = 16;

    const auto& context = whole.context;
    const auto& result = *context.result;
    if (result.settings.isCommand() || result.tokens || !whole.usesGpu() || !result.isComparable() ||
        gpuUnused.findInCase(whole)) {
        return std::nullopt;
    }
    const GpuOverhead overhead(whole);
    const auto* onCpu = cpuControlOf(context.cases, result);
    const double share = overhead.copyShare.value_or(0) + overhead.launchShare.value_or(0);
    // At a fixed rate the GPU idles between frames, so its load says nothing of a step.
    const bool knowsLaunches =
        overhead.launchShare && (overhead.isFromKernels || !result.settings.options.contains("fps"));
    const bool cpuWins =
        onCpu != nullptr && isClearlyFaster(*onCpu, result) && (!knowsLaunches || share >= leastOverheadBesideCpu);
    const double certainShare = overhead.isFromKernels ? share : overhead.copyShare.value_or(0);
    if (!cpuWins && (onCpu != nullptr || certainShare < leastOverheadAlone)) {
        return std::nullopt;
    }

    Finding finding{.id = cause::tooSmallForGpu,
                    .confidence = cpuWins ? Confidence::Certain : Confidence::Likely,
                    .summary = "A step is too little work for the GPU: ",
                    .evidence = {stepTimeOf(result), cpuWins ? stepTimeOf(*onCpu) : ""},
                    .remedy = "Use a larger batch, or keep this model on the CPU. Pinned memory helps only the copy.",
                    .costS = cpuWins ? costAgainst(whole, *onCpu) : certainShare * totalS(whole.ranges)};
    finding.summary += cpuWins ? "the CPU is " + formatNumber(p50MsOf(result) / p50MsOf(*onCpu)) + "× as fast."
                               : percentText(certainShare) + " of it is spent on memory copies and kernel launches.";
    const auto lines = overhead.lines();
    finding.evidence.insert(finding.evidence.end(),
                            {lines[0], knowsLaunches ? lines[1] : "", crossoverOf(context.cases, result)});
    if (result.settings.source().kind != ModelSource::Kind::Engine) {
        finding.test = pairedTest(context, finding.id, [](Case&, Case& changed) { changed.batch *= batchFactor; });
    }
    return finding;
}

} // namespace

constexpr FindingType tooSmallForGpu{
    .id = cause::tooSmallForGpu,
    .title = "Too small for the GPU",
    .test = FindingType::Test::Speed,
    .leastGain = 2,
    .followsFrom = {cause::copyBound},
    .findInCase = findTooSmallForGpu,
    .whyUnchecked = [](const Coverage& has) {
        const auto standsAlone = [&](const CaseResult& each) {
            return !each.settings.isCommand() && !each.tokens && has.mayUseGpu(each) &&
                   cpuControlOf(has.cases, each) == nullptr && !(each.profile && !each.profile->kernels.empty());
        };
        return firstReason({{has.anyCase(standsAlone), "there is no CPU case to compare with"}});
    }};

} // namespace jetbench::rules
