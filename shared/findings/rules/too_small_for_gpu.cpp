#include "shared/findings/gpu_overhead.h"
#include "shared/findings/paired_test.h"
#include "shared/findings/rules.h"
#include "shared/statistics/verdict.h"

namespace jetbench::rules {

std::optional<Finding> tooSmallForGpu(const Stretch& whole)
{
    constexpr double leastOverheadAlone = 2.0 / 3;
    constexpr double leastOverheadBesideCpu = 0.3;
    constexpr int batchFactor = 16;

    const auto& scene = whole.scene;
    const auto& result = *scene.result;
    if (result.settings.isCommand() || !whole.usesGpu() || !result.isComparable() || gpuUnused(whole)) {
        return std::nullopt;
    }
    const GpuOverhead overhead(whole);
    const auto* onCpu = cpuTwinOf(scene.cases, result);
    const double share = overhead.copyShare.value_or(0) + overhead.launchShare.value_or(0);
    // At a fixed rate the GPU idles between frames, so its load says nothing of a step.
    const bool knowsLaunches = overhead.launchShare && (overhead.isFromKernels || !result.settings.tuning.fps);
    const bool cpuWins =
        onCpu != nullptr && isClearlyFaster(*onCpu, result) && (!knowsLaunches || share >= leastOverheadBesideCpu);
    const double certainShare = overhead.isFromKernels ? share : overhead.copyShare.value_or(0);
    if (!cpuWins && (onCpu != nullptr || certainShare < leastOverheadAlone)) {
        return std::nullopt;
    }

    Finding finding{.id = cause::tooSmallForGpu,
                    .summary = "A step is too little work for the GPU: ",
                    .evidence = {stepTimeOf(result), cpuWins ? stepTimeOf(*onCpu) : ""},
                    .remedy = "Use a larger batch, or keep this model on the CPU. Pinned memory helps only the copy.",
                    .costS = cpuWins ? costAgainst(whole, *onCpu) : certainShare * totalS(whole.ranges)};
    finding.summary += cpuWins ? "the CPU is " + formatNumber(p50MsOf(result) / p50MsOf(*onCpu)) + "× as fast."
                               : percentText(certainShare) + " of it goes to copies and launches.";
    const auto lines = overhead.lines();
    finding.evidence.insert(finding.evidence.end(),
                            {lines[0], knowsLaunches ? lines[1] : "", crossoverOf(scene.cases, result)});
    if (ModelSource(result.settings.model).kind != ModelSource::Kind::Engine) {
        finding.test = pairedTest(scene, finding.id, [](Case&, Case& changed) { changed.batch *= batchFactor; });
    }
    return finding;
}

} // namespace jetbench::rules
