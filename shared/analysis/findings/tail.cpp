#include "shared/analysis/findings/tail.h"

#include "shared/analysis/findings/attribution.h"
#include "shared/base/text.h"

#include <cmath>

namespace jetbench {
namespace {

/// The case's time, told apart by whether a sensor was above its low level.
struct Split {
    Ranges raised;
    Ranges calm;
};

Split splitBy(const StepInterval& whole, Metric metric, double leastRise)
{
    constexpr double mostSegments = 5000;
    const auto level = whole.level(metric);
    const auto extent = whole.context.metrics[metric].extent();
    if (!level || !extent || extent->max < level->low + leastRise) {
        return {};
    }
    const double segmentS = std::max(0.5, totalS(whole.ranges) / mostSegments);
    Split split;
    for (const auto range : whole.ranges) {
        for (int index = 0; range.startS + (index * segmentS) < range.endS; ++index) {
            const Ranges segment{
                {range.startS + (index * segmentS), std::min(range.startS + ((index + 1) * segmentS), range.endS)}};
            const bool isRaised =
                whole.context.metrics[metric].over(segment).value_or(Level()).mean >= level->low + leastRise;
            (isRaised ? split.raised : split.calm).push_back(segment.front());
        }
    }
    return {joined(split.raised), joined(split.calm)};
}

/// Three times as frequent as in the calm time, and by four standard deviations more than chance would put there.
bool gatherIn(const Split& split, double inside, double all)
{
    constexpr double leastSteps = 8;
    const double share = totalS(split.raised) / (totalS(split.raised) + totalS(split.calm));
    return inside >= leastSteps && inside / share >= 3 * (all - inside) / (1 - share) &&
           inside - (all * share) >= 4 * std::sqrt(all * share * (1 - share));
}

std::optional<Finding> attributeTailTo(const StepInterval& whole, const Split& split, double leastRatio)
{
    constexpr double leastLostS = 0.05;
    const auto& context = whole.context;
    auto steps = stepsOfAtLeast(context, leastRatio * context.result->latencyMs.p50.value_or(0));
    const auto all = static_cast<double>(steps.size());
    std::erase_if(steps, [&](SlowStep step) { return !covers(split.raised, step.endS); });
    if (!gatherIn(split, static_cast<double>(steps.size()), all) || excessS(context, steps) < leastLostS) {
        return std::nullopt;
    }
    const CaseContext againstCalm(context.recording, context.cases, context.metrics, context.result, split.calm);
    const StepInterval interval{againstCalm, StepInterval::Kind::Slow, split.raised, 1, slowStepsText(context, steps)};
    const auto* rule = ruleFor(interval);
    if (rule == nullptr) {
        return std::nullopt;
    }
    auto finding = rule->describe(interval);
    finding.evidence.insert(finding.evidence.begin(), "Steps as slow as these: " + std::to_string(steps.size()) +
                                                          " in those " + formatNumber(totalS(split.raised)) +
                                                          " s, and " +
                                                          formatFixed(all - static_cast<double>(steps.size()), 0) +
                                                          " in the other " + formatNumber(totalS(split.calm)) + " s.");
    finding.intervals = split.raised;
    finding.costS = excessS(context, steps);
    finding.isOfSlowSteps = true;
    return finding;
}

} // namespace

std::vector<SlowStep> stepsOfAtLeast(const CaseContext& context, double leastMs)
{
    std::vector<SlowStep> steps;
    for (const auto* run : context.runs()) {
        const auto stepsMs = run->facts.timing == averagedTiming || !run->turns.empty() ? std::span<const float>()
                                                                                        : run->stepsMs.trace.values();
        for (auto index = std::max<std::size_t>(run->firstMeasuredStep(), 1); index < stepsMs.size(); ++index) {
            if (stepsMs[index] >= leastMs) {
                steps.push_back({run->stepsMs.timesS[index], stepsMs[index]});
            }
        }
    }
    return steps;
}

std::string slowStepsText(const CaseContext& context, std::span<const SlowStep> steps)
{
    const auto [fastest, slowest] = std::ranges::minmax(steps, {}, &SlowStep::durationMs);
    return std::to_string(steps.size()) + " steps took " + formatNumber(fastest.durationMs) + " to " +
           formatNumber(slowest.durationMs) + " ms, while the median is " +
           formatNumber(context.result->latencyMs.p50.value_or(0)) + " ms";
}

double excessS(const CaseContext& context, std::span<const SlowStep> steps)
{
    double totalMs = 0;
    for (const auto step : steps) {
        totalMs += step.durationMs - context.result->latencyMs.p50.value_or(0);
    }
    return totalMs / 1000;
}

std::vector<Finding> attributeTail(const StepInterval& whole)
{
    using enum Metric;
    std::vector<Finding> findings;
    for (const auto& [metric, leastRise] : {std::pair(OtherCpu, 40.0),
                                            {SwapTraffic, 1},
                                            {Refaults, 500},
                                            {OverCurrent, 0.3},
                                            {HeatThrottle, 0.5},
                                            {GpuMemory, 50}}) {
        const auto split = splitBy(whole, metric, leastRise);
        // A noisy machine has so many mildly slow steps that only the very slow ones stand out.
        for (const double leastRatio : {1.5, 2.0, 4.0}) {
            if (auto finding = split.raised.empty() || split.calm.empty() ? std::nullopt
                                                                          : attributeTailTo(whole, split, leastRatio)) {
                findings.push_back(std::move(*finding));
                break;
            }
        }
    }
    return findings;
}

} // namespace jetbench
