#include "shared/analysis/findings/stage_text.h"
#include "shared/analysis/findings/step_windows.h"
#include "shared/analysis/rules/rule.h"

#include <cmath>

namespace jetbench::rules {
namespace {

constexpr double leastShare = 0.5;

std::optional<Finding> fromStages(const StepInterval& whole)
{
    // Medians, since the first image's stages hold the start-up.
    const auto medianMs = [&](const char* name) {
        const auto& recording = whole.context.recording;
        const auto* channel = recording.findChannel(name);
        const auto series = channel != nullptr ? recording.series(*channel) : Series();
        const auto range = whole.context.runs().back()->range;
        std::vector<float> stagesMs;
        for (auto index = series.firstAtOrAfter(range.startS);
             index < series.size() && series.timesS[index] <= range.endS; ++index) {
            stagesMs.push_back(series.trace.values()[index]);
        }
        std::erase_if(stagesMs, [](float stageMs) { return std::isnan(stageMs); });
        return stagesMs.empty() ? 0 : quantile(stagesMs, 0.5);
    };
    const double beforeMs = medianMs("stage.preprocess");
    const double networkMs = medianMs("stage.inference");
    const double afterMs = medianMs("stage.postprocess");
    const double share = networkMs > 0 ? (beforeMs + afterMs) / (beforeMs + networkMs + afterMs) : 0;
    if (share <= leastShare) {
        return std::nullopt;
    }
    return Finding{.id = cause::outsideNetwork,
                   .summary = "Pre- and post-processing take " + percentText(share) +
                              " of each image's time, outside the network's " + formatNumber(networkMs) + " ms.",
                   .evidence = {"Pre-processing: " + formatNumber(beforeMs) + " ms.",
                                "The network: " + formatNumber(networkMs) + " ms.",
                                "Post-processing: " + formatNumber(afterMs) + " ms."},
                   .remedy =
                       std::string("A faster network would not help much. ") +
                       (beforeMs > afterMs
                            ? "Feed smaller frames, or resize them on the GPU or in the camera's pipeline."
                            : "Raise the confidence threshold or keep fewer classes, so that fewer boxes reach NMS."),
                   .costS = share * totalS(whole.ranges)};
}

std::optional<Finding> fromGaps(const StepInterval& whole)
{
    constexpr double leastSteps = 10;
    Steps steps;
    double wallS = 0;
    for (const auto* run : whole.context.runs()) {
        if (const auto count = run->stepsMs.size(); count > 1) {
            steps.add(stepsOf(*run, 1, count));
            wallS += run->stepsMs.timesS[count - 1] - run->stepsMs.timesS[0];
        }
    }
    const double outsideS = wallS - (steps.sumMs / 1000);
    if (steps.count < leastSteps || wallS < 1 || outsideS <= leastShare * wallS) {
        return std::nullopt;
    }
    Finding finding{.id = cause::outsideNetwork,
                    .summary = "A step comes every " + formatNumber(1000 * wallS / steps.count) +
                               " ms, but the command prints " + formatNumber(steps.meanMs()) +
                               " ms. If it prints every step, it spends " + percentText(outsideS / wallS) +
                               " of its time outside the timed steps.",
                    .evidence = whole.figures({Metric::CaseCpu, Metric::GpuLoad}),
                    .remedy = whole.mean(Metric::CaseCpu).value_or(100) >= 60
                                  ? "A faster network would not help much. Profile the loading, resizing and "
                                    "post-processing, and run them in parallel with the network."
                                  : "A faster network would not help much. The command mostly waits: check its camera, "
                                    "disk or network connection.",
                    .costS = outsideS};
    if (!whole.mean(Metric::GpuLoad)) { // Its load would have told.
        finding.remedy += " If the step runs on a GPU, a missing synchronisation gives the same symptom: call "
                          "torch.cuda.synchronize() before reading the timer.";
    }
    return finding;
}

std::optional<Finding> findOutsideNetwork(const StepInterval& whole)
{
    const auto& result = *whole.context.result;
    const bool isOneColdCall = result.facts.timing == "step" && whole.context.recording.import &&
                               !whole.context.runs().empty() && whole.context.runs().front()->stepsMs.size() == 1;
    if (!result.settings.isCommand() || whole.ranges.empty() || isOneColdCall) {
        return std::nullopt;
    }
    const auto& rate = result.pipeline.rate;
    // A loop that holds its deadline has time to wait, and NVTX's steps are not the network's.
    if ((rate && rate->deadline && rate->deadline->isHeld) || (result.facts.frameStage && result.pipeline.limit)) {
        return std::nullopt;
    }
    auto finding = fromStages(whole);
    if (!finding && result.facts.timing != averagedTiming && !whole.context.recording.import) {
        finding = fromGaps(whole);
    }
    if (const auto named = finding ? describeLimitingStage(whole) : std::nullopt; finding && named) {
        finding->summary = named->summary;
        finding->evidence = named->evidence;
        finding->remedy = named->remedy;
    }
    return finding;
}

} // namespace

constexpr FindingType outsideNetwork{
    .id = cause::outsideNetwork,
    .title = "Time outside the network",
    .followsFrom = {cause::unsyncedTiming},
    .findInCase = findOutsideNetwork,
    .whyUnchecked = [](const Coverage& has) {
        const auto lacksSteps = [](const CaseResult& each) {
            return each.settings.isCommand() && (each.steps == 0 || each.facts.timing == averagedTiming);
        };
        return firstReason({{has.anyCase(lacksSteps) && has.recording.findChannel("stage.inference") == nullptr,
                             "the command prints no time for each step"}});
    }};

} // namespace jetbench::rules
