#include "shared/findings/paired_test.h"
#include "shared/findings/rules.h"

namespace jetbench::rules {
namespace {

constexpr double lastMomentsS = 2;

/// A slow board takes seconds to free the memory of a process that it has killed, and the case lasts until then.
std::optional<Level> ramBeforeTheEnd(const Scene& scene, const CaseRun& run)
{
    constexpr double longestFreeingS = 5;
    return scene.sensed[Sense::RamAvailable].over(Ranges{{run.range.endS - longestFreeingS, run.range.endS}});
}

bool ranOutOfMemory(const Scene& scene, const CaseRun& run)
{
    constexpr double scarceMib = 200;
    const auto end = run.end.value_or(CaseEndRecord());
    const auto problem = end.problem.value_or(Problem());
    if (end.status != status::failed || problem.what == outOfMemorySentence || end.oomKills > 0) {
        return end.status == status::failed;
    }
    // A kill that the kernel did not count: an old kernel's, or a daemon's such as earlyoom. People kill too.
    const auto available = ramBeforeTheEnd(scene, run);
    return (problem.remedy == useLessMemory || contains(problem.what, "status 137")) && available &&
           available->low < scarceMib;
}

} // namespace

std::optional<Finding> outOfMemory(const Stretch& whole)
{
    const auto& scene = whole.scene;
    const auto runs = scene.runs();
    if (runs.empty() || !ranOutOfMemory(scene, *runs.back())) {
        return std::nullopt;
    }
    const auto& run = *runs.back();
    const auto end = run.end.value_or(CaseEndRecord());
    const auto problem = end.problem.value_or(Problem());
    const Stretch last{scene,
                       Stretch::Kind::Unmeasured,
                       {{std::max(run.range.startS, run.range.endS - lastMomentsS), run.range.endS}}};
    Finding finding{.id = cause::outOfMemory,
                    .summary = "The case ran out of memory",
                    .evidence = {problem.what == outOfMemorySentence ? problem.because : ""},
                    .remedy = useLessMemory,
                    .stretches = last.ranges,
                    .test = testWithLessMemory(last, cause::outOfMemory)};
    if (end.oomKills > 0) {
        finding.evidence.emplace_back("The kernel counted a kill for lack of memory.");
    }
    if (end.peakRssKib) {
        finding.evidence.push_back("The case had grown to " + std::to_string(*end.peakRssKib / 1024) + " MiB of RAM.");
    }
    const auto available = ramBeforeTheEnd(scene, run);
    if (available) {
        finding.evidence.push_back("RAM available at the end: " + figureOf(Sense::RamAvailable, available->low) + '.');
    }
    finding.evidence.push_back(memoryHolders(scene.recording, last.ranges[0].startS));
    const auto limitMib = last.mean(Sense::CaseRamLimit);
    if (const auto capMib = scene.result->settings.tuning.gpuMemoryMib; capMib && !(end.oomKills > 0)) {
        finding.summary += " under its GPU cap of " + std::to_string(*capMib) + " MiB";
        finding.remedy = "Raise the cap, or use a smaller batch.";
    } else if (limitMib && available && available->low > 0.1 * *limitMib && end.oomKills > 0) {
        finding.summary += " at its own limit of " + figureOf(Sense::CaseRamLimit, *limitMib);
        finding.remedy =
            "Raise the limit of the container or service (docker run --memory, MemoryMax), or use a smaller batch.";
    } else if (scene.recording.board.isJetson) {
        finding.remedy += " CPU and GPU share one RAM, and swap does not serve the GPU. FP16 and TensorRT need less.";
    }
    finding.summary += run.phases.empty() ? "." : ", " + formatNumber(run.range.lengthS()) + " s after it began.";
    return finding;
}

} // namespace jetbench::rules
