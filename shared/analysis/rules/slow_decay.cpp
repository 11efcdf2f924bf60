#include "shared/analysis/findings/step_windows.h"
#include "shared/analysis/findings/trend.h"
#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

/// A strong rise is not refuted by one part in which the machine was faster or slower for other reasons.
bool risesButForOnePart(const std::vector<double>& mediansMs)
{
    constexpr double leastRatio = 1.8;
    for (std::size_t odd = 0; odd < mediansMs.size() && mediansMs.size() >= 6; ++odd) {
        auto rest = mediansMs;
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(odd));
        if (rest.back() >= leastRatio * rest.front() && risesSteadily(rest, 0.05)) {
            return true;
        }
    }
    return false;
}

std::optional<Finding> findSlowDecayIn(const CaseContext& context, const CaseRun& run)
{
    constexpr double leastRatio = 1.4; // A shared machine drifts by less than this.
    const auto stepsMs = run.measuredStepsMs();
    const bool isAveraged = run.facts.timing == averagedTiming;
    const auto partCount = std::min<std::size_t>(stepsMs.size() / (isAveraged ? 1 : 5), 8);
    if (partCount < (isAveraged ? 3U : 6U)) {
        return std::nullopt;
    }
    std::vector<double> mediansMs;
    std::optional<std::size_t> firstSlow;
    for (std::size_t part = 0; part < partCount; ++part) {
        const auto begin = stepsMs.size() * part / partCount;
        std::vector<float> partMs(stepsMs.begin() + static_cast<std::ptrdiff_t>(begin),
                                  stepsMs.begin() +
                                      static_cast<std::ptrdiff_t>(stepsMs.size() * (part + 1) / partCount));
        mediansMs.push_back(quantile(partMs, 0.5));
        firstSlow = !firstSlow && mediansMs.back() >= 1.15 * mediansMs.front() ? std::optional(begin) : firstSlow;
    }
    // A log without sensors has no other rule for a rate that falls at once and stays down.
    const bool staysDown =
        context.recording.import && isAveraged &&
        std::min(mediansMs.back(), mediansMs[partCount - 2]) >= leastRatio * std::max(mediansMs[0], mediansMs[1]);
    if (mediansMs.back() < leastRatio * mediansMs.front() ||
        (!staysDown && !risesSteadily(mediansMs, 0.05) && !risesButForOnePart(mediansMs))) {
        return std::nullopt;
    }
    const auto slow = stepsOf(run, run.firstMeasuredStep() + firstSlow.value_or(0), run.stepsMs.size());
    constexpr double shortestRunS = 3; // In less, a shared machine's own changes of speed can look like a trend.
    if (!context.recording.import && !isAveraged && run.phases.back().range.lengthS() < shortestRunS &&
        mediansMs.back() < 2 * mediansMs.front()) {
        return std::nullopt;
    }
    if (slow.meanMs() > 1.25 * mediansMs.back() && !isAveraged) {
        return std::nullopt; // A freeze among those steps cost more than the drift, and has to be named instead.
    }
    const auto stepText = [&](double stepMs) {
        return formatNumber(stepMs) + " ms" + (isAveraged ? " (" + formatNumber(1000 / stepMs) + " per second)" : "");
    };
    const bool hasSensors = context.metrics.has(Metric::CpuLoad);
    return Finding{
        .id = cause::slowDecay,
        .summary = "Steps became slower during the run, from " + stepText(mediansMs.front()) + " to " +
                   stepText(mediansMs.back()) + ", and did not recover.",
        .evidence = StepInterval{context, StepInterval::Kind::Slow, {slow.range}}.figures(
            {Metric::Temperature, Metric::GpuClock, Metric::CaseRam}),
        .remedy = std::string(hasSensors ? "No sensor explains it."
                                         : "The usual causes are heat and a memory leak. Run sudo tegrastats at the "
                                           "same time to see both.") +
                  " Look for something that grows with each step: a list, a tracker's history, or a queue behind a "
                  "slow consumer.",
        .intervals = {slow.range},
        .costS = slow.range.lengthS() * std::max(1 - (mediansMs.front() / slow.meanMs()), 0.0),
        .isOfSlowSteps = true};
}

std::optional<Finding> findSlowDecay(const StepInterval& whole)
{
    for (const auto* run : whole.context.runs()) {
        if (auto finding = run->turns.empty() ? findSlowDecayIn(whole.context, *run) : std::nullopt) {
            return finding;
        }
    }
    return std::nullopt;
}

} // namespace

constexpr FindingType slowDecay{.id = cause::slowDecay,
                                .title = "Gradual slowdown",
                                .followsFrom = {cause::memoryPressure, cause::thermalThrottle, cause::overCurrent,
                                                cause::otherLoad, cause::clockScaling, cause::outOfMemory},
                                .findInCase = findSlowDecay};

} // namespace jetbench::rules
