#include "shared/analysis/findings/tail.h"
#include "shared/analysis/rules/rule.h"

#include <cmath>

namespace jetbench::rules {
namespace {

/// The usual time from one spike to the next, if most keep it and they go on for most of the case.
std::optional<double> periodOf(const Ranges& spikes, double measuredS)
{
    constexpr std::size_t leastSpikes = 5;
    if (spikes.size() < leastSpikes) {
        return std::nullopt;
    }
    std::vector<float> gapsS;
    for (std::size_t index = 1; index < spikes.size(); ++index) {
        gapsS.push_back(static_cast<float>(spikes[index].startS - spikes[index - 1].startS));
    }
    const double periodS = quantile(gapsS, 0.5);
    const auto even = static_cast<double>(
        std::ranges::count_if(gapsS, [&](float gapS) { return std::abs(gapS - periodS) <= 0.15 * periodS; }));
    return even >= std::max(0.7 * static_cast<double>(gapsS.size()), leastSpikes - 1.0) &&
                   even * periodS >= measuredS / 2
               ? std::optional(periodS)
               : std::nullopt;
}

std::optional<Finding> findPeriodicSpikes(const StepInterval& whole)
{
    constexpr double leastExcessMs = 5; // Less may be JetBench's own sampling, on a board without a core to spare.
    const auto& context = whole.context;
    const double medianMs = p50MsOf(*context.result);
    const double measuredS = totalS(whole.ranges);
    auto steps = whole.kind == StepInterval::Kind::Steady
                     ? stepsOfAtLeast(context, std::max(1.5 * medianMs, medianMs + leastExcessMs))
                     : std::vector<SlowStep>();
    // Each higher line leaves out more of the spikes that come by chance.
    for (const double leastRatio : {1.5, 2.0, 3.0, 5.0, 8.0, 15.0}) {
        std::erase_if(steps, [&](SlowStep step) { return step.durationMs < leastRatio * medianMs; });
        Ranges spikes;
        for (const auto [endS, durationMs] : steps) {
            spikes.push_back({endS - (durationMs / 1000), endS});
        }
        spikes = joined(std::move(spikes), medianMs / 2000);
        const auto periodS = periodOf(spikes, measuredS);
        if (periodS && excessS(context, steps) >= 0.01 * measuredS) {
            const double stepsApart = static_cast<double>(context.result->steps) * *periodS / measuredS;
            return Finding{
                .id = cause::periodicSpikes,
                .summary = "A spike comes every " + formatNumber(*periodS) + " s, or about every " +
                           formatFixed(stepsApart, 0) + " steps: " + slowStepsText(context, steps) + '.',
                .evidence = {"The spikes are too regular to be random."},
                .remedy =
                    "Look for something that repeats at that interval: logging or saving in the loop, Python's garbage "
                    "collector (try gc.freeze()), a video's key frames, or a timer: systemctl list-timers",
                .intervals = spikes,
                .costS = excessS(context, steps),
                .isOfSlowSteps = true};
        }
    }
    return std::nullopt;
}

} // namespace

constexpr FindingType periodicSpikes{.id = cause::periodicSpikes,
                                     .title = "Periodic spikes",
                                     .followsFrom = {cause::memoryPressure, cause::thermalThrottle, cause::overCurrent,
                                                     cause::otherLoad, cause::clockScaling},
                                     .findInCase = findPeriodicSpikes};

} // namespace jetbench::rules
