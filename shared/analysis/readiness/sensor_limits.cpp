#include "shared/analysis/readiness/sensor_limits.h"

#include "shared/analysis/findings/jetson_module.h"

#include <algorithm>

namespace jetbench {
namespace {

struct ClockOfModule {
    const char* subject;
    std::string_view prefix;
    ColorRole color;
    double ratedMhz;
};

/// Zero if no such clock is recorded.
double highestClockMhz(const Recording& recording, std::string_view prefix)
{
    double highestMhz = 0;
    for (const auto& [declaration, group, trace] : recording.channels) {
        if (declaration.name.starts_with(prefix) && declaration.name.ends_with(".clock")) {
            highestMhz = std::max<double>(highestMhz, trace.extent(0, trace.size()).value_or(Extent()).max);
        }
    }
    return highestMhz;
}

void addClockLimits(std::vector<SensorLimit>& limits, const Recording& recording, const ClockOfModule& clock)
{
    constexpr double tolerance = 1.02;
    const double seenMhz = highestClockMhz(recording, clock.prefix);
    double capMhz = 0;
    double hardwareMhz = 0;
    for (const auto& each : recording.board.clocks) {
        if (each.name.starts_with(clock.prefix)) {
            capMhz = std::max(capMhz, each.maxMhz.value_or(0));
            hardwareMhz = std::max(hardwareMhz, each.hardwareMaxMhz.value_or(0));
        }
    }
    // The caps are those of the power mode in which the run began.
    const bool keepsMode =
        std::ranges::none_of(recording.plan().cases, [](const Case& each) { return each.powerMode.has_value(); });
    const bool hasCap = seenMhz > 0 && keepsMode && capMhz * tolerance >= seenMhz;
    if (hasCap) {
        limits.push_back({SensorLimit::Kind::Cap, clock.subject, capMhz, clock.color});
    }
    const double ratedMhz = clock.ratedMhz > 0 ? clock.ratedMhz : hardwareMhz;
    if (seenMhz > 0 && ratedMhz * tolerance >= seenMhz && (!hasCap || ratedMhz > capMhz * tolerance)) {
        limits.push_back({SensorLimit::Kind::Rating, clock.subject, ratedMhz, clock.color});
    }
}

std::vector<SensorLimit> clockLimitsOf(const Recording& recording)
{
    const auto* known = moduleOf(recording);
    const auto rated = known != nullptr ? *known : JetsonModule();
    const bool isSuper = rated.superGpuMhz > 0 && (hasSuperConfiguration(recording.board) ||
                                                   highestClockMhz(recording, "gpu") > 1.02 * rated.gpuMhz);
    std::vector<SensorLimit> limits;
    // Of a Super configuration, the table of modules has only the GPU's clock.
    for (const auto& clock : {ClockOfModule{"CPU", "cpu", ColorRole::Cpu, isSuper ? 0 : rated.cpuMhz},
                              {"GPU", "gpu", ColorRole::Gpu, isSuper ? rated.superGpuMhz : rated.gpuMhz},
                              {"EMC", "emc", ColorRole::Emc, isSuper ? 0 : rated.emcMhz}}) {
        addClockLimits(limits, recording, clock);
    }
    return limits;
}

} // namespace

std::vector<SensorLimit> limitsOn(std::string_view track, const Recording& recording)
{
    if (const auto ramMib = recording.board.ramMib; track == "memory" && ramMib) {
        return {{SensorLimit::Kind::Total, "RAM", static_cast<double>(*ramMib), ColorRole::Memory}};
    }
    if (const auto* rated = track == "temperature" ? moduleOf(recording) : nullptr) {
        return {{SensorLimit::Kind::TripPoint, "Throttling", rated->throttleC, ColorRole::Swap}};
    }
    return track == "clocks" ? clockLimitsOf(recording) : std::vector<SensorLimit>();
}

} // namespace jetbench
