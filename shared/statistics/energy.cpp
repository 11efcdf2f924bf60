#include "shared/statistics/energy.h"

#include <numeric>

namespace jetbench {
namespace {

constexpr std::size_t leastPowerSamples = 3;

/// From the last idle stretch before the run, which was in the same power mode and with the same clocks.
std::optional<double> idleMwBefore(const Recording& recording, const CaseRun& run, std::string_view channel)
{
    std::optional<double> idleMw;
    for (const auto& [record, range] : recording.stages) {
        if (record.stage == idleStage && range.startS <= run.range.startS) {
            // The monitor averages over almost half a second, so the first half still shows what went before.
            idleMw = recording.meanOf(channel, {range.startS + (range.lengthS() / 2), range.endS});
        }
    }
    return idleMw;
}

} // namespace

std::optional<Energy> energyOf(const Recording& recording, const Case& settings,
                               const std::vector<const CaseRun*>& runs)
{
    Energy energy;
    const auto* power = recording.findChannel("power.total");
    if (power != nullptr) {
        energy.rails = power->declaration.parts;
    } else if (settings.target.device == Device::Gpu && !recording.board.isJetson) {
        power = recording.findChannel("power.GPU"); // A desktop measures its card alone.
        energy.rails = {"GPU"};
    }
    if (power == nullptr) {
        return std::nullopt;
    }

    double timeS = 0;
    double steps = 0;
    double totalMj = 0;
    double idleMj = 0;
    bool knowsIdle = true;
    for (const auto* run : runs) {
        if (run->measuredStepsMs().empty()) {
            continue;
        }
        // Up to the last step only: the phase also holds the process's exit.
        const TimeRange stepping{run->phases.back().range.startS, run->stepsMs.timesS.values().back()};
        if (const auto meanMw = recording.meanOf(power->declaration.name, stepping, leastPowerSamples)) {
            const auto idleMw = idleMwBefore(recording, *run, power->declaration.name);
            timeS += stepping.lengthS();
            // Another program need not tell every step, nor spend all its time in them; its own mean step counts.
            const auto stepsMs = run->measuredStepsMs();
            const auto count = static_cast<double>(stepsMs.size());
            steps += settings.isCommand() || settings.runtime == Runtime::TensorRt
                         ? 1000 * stepping.lengthS() * count / std::accumulate(stepsMs.begin(), stepsMs.end(), 0.0)
                         : count;
            totalMj += *meanMw * stepping.lengthS();
            idleMj += idleMw.value_or(0) * stepping.lengthS();
            knowsIdle = knowsIdle && idleMw;
        }
    }
    if (timeS <= 0) {
        return std::nullopt;
    }
    energy.meanMw = totalMj / timeS;
    energy.perStepMj = totalMj / steps;
    energy.perSampleMj = energy.perStepMj / settings.batch;
    // A board that drew clearly more before the case than during it was not idle.
    if (knowsIdle && idleMj <= 1.1 * totalMj) {
        energy.idleMw = idleMj / timeS;
        energy.idlePerStepMj = idleMj / steps;
        energy.aboveIdlePerStepMj = (totalMj - idleMj) / steps;
    }
    return energy;
}

} // namespace jetbench
