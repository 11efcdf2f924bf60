#include "shared/analysis/readiness/forecast.h"

#include "shared/base/text.h"
#include "shared/protocol/plan/target_support.h"

#include <algorithm>
#include <cmath>

namespace jetbench {
namespace {

/// A sandbox can hide the driver's files, and still have nvidia-smi.
bool hasGpu(const Recording& sensors)
{
    return sensors.board.isJetson || sensors.board.gpu ||
           std::ranges::any_of(sensors.channels,
                               [](const Channel& each) { return each.declaration.name.starts_with("gpu."); });
}

double expectedDurationS(const Case& benchmark)
{
    constexpr double usualStartS = 3; // Of a fresh process that loads its libraries and the model.
    constexpr double usualBatchesTried = 8;
    const double startS = benchmark.isProbe() ? 0.5 : usualStartS;
    const double extraStarts = (benchmark.isProfiled ? 1 : 0) + (benchmark.findsLargestBatch ? usualBatchesTried : 0);
    return (benchmark.repeats * (startS + benchmark.warmupS + benchmark.durationS)) + (extraStarts * startS);
}

} // namespace

std::optional<std::string> obstacleTo(const Case& benchmark, const Recording& sensors, bool allowsRoot)
{
    if (benchmark.choosesDevice() && benchmark.target.device != Device::Cpu && !hasGpu(sensors)) {
        return "No NVIDIA GPU was found on this board.";
    }
    if (const auto problem = unsupportedTarget(benchmark, sensors.board)) {
        return problem->text();
    }
    if (benchmark.clocks == Clocks::Locked && !(allowsRoot && sensors.board.isJetson)) {
        return sensors.board.isJetson ? "Locking the clocks needs root. Allow it in Options, or with --sudo."
                                      : "Only a Jetson can lock its clocks.";
    }
    return std::nullopt;
}

Forecast::Forecast(const Plan& plan, const Recording* sensors, bool allowsRoot) : durationS(plan.idleS)
{
    std::map<std::string, int> countsByReason;
    for (const auto& benchmark : plan.cases) {
        if (const auto obstacle = sensors != nullptr ? obstacleTo(benchmark, *sensors, allowsRoot) : std::nullopt) {
            ++countsByReason[*obstacle];
        } else {
            durationS += expectedDurationS(benchmark);
            m_mayTakeLonger = m_mayTakeLonger || !benchmark.isProbe();
        }
    }
    for (const auto& [reason, count] : countsByReason) {
        skipped.push_back(std::to_string(count) + " of its " + std::to_string(plan.cases.size()) +
                          " cases cannot run. " + reason);
    }
}

std::string Forecast::durationText() const
{
    return durationS < 95 ? "about " + formatFixed(10 * std::ceil(durationS / 10), 0) + " seconds"
                          : "about " + formatFixed(std::round(durationS / 60), 0) + " minutes";
}

std::string Forecast::text() const
{
    return joinNonEmpty(
        {"It takes " + durationText() + '.' +
             (m_mayTakeLonger ? " A first build on the board, or a close result, can add minutes." : ""),
         joinNonEmpty(skipped, "\n")},
        "\n");
}

} // namespace jetbench
