#include "shared/analysis/findings/stage_text.h"
#include "shared/analysis/rules/rule.h"
#include "shared/stats/frame_verdict.h"

namespace jetbench::rules {
namespace {

std::optional<Finding> findStageGrowth(const StepInterval& whole)
{
    constexpr double leastLostS = 0.25;
    const auto& result = *whole.context.result;
    const auto& growth = result.pipeline.growth;
    const auto& rate = result.pipeline.rate;
    if (!growth || !rate || (rate->deadline ? rate->deadline->isHeld : growth->lostS < leastLostS)) {
        return std::nullopt;
    }
    const auto& stage = result.pipeline.stages[growth->stage];
    return Finding{
        .id = cause::stageGrew,
        // A model feels heat, clocks and other load first, and those have rules of their own.
        .confidence = likelyIf(!stage.isModel),
        .summary =
            joinNonEmpty({subjectOf(stage) + " grew from " + formatNumber(growth->normalMs) + " to " +
                              formatNumber(growth->slowMs) + " ms in " + std::to_string(growth->slowFrames.size()) +
                              " of " + std::to_string(rate->count) + " frames, and made them slow.",
                          modelGainSentence(result.pipeline)},
                         " "),
        .evidence = {"The slowest frame took " + formatNumber(rate->timeMs.max.value_or(0)) +
                     " ms, and the median one " + formatNumber(rate->timeMs.p50.value_or(0)) + " ms."},
        .remedy = "Check what differs in those frames, such as more objects, a slow disk or garbage collection. " +
                  remedyFor(stage, result),
        .intervals = joined(growth->slowFrames),
        .costS = growth->lostS,
        .isOfSlowSteps = true};
}

} // namespace

constexpr FindingType stageGrew{
    .id = cause::stageGrew, .title = "One stage slows some frames", .findInCase = findStageGrowth};

} // namespace jetbench::rules
