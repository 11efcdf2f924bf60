#include "agent/board/devices.h"
#include "agent/sensors/sensor.h"

#include "shared/base/text.h"

#include <algorithm>

namespace jetbench::agent {
namespace {

struct Ticks {
    std::int64_t busy = 0;
    std::int64_t total = 0;
};

/// Offline cores have no line, so lines are found by name.
std::optional<Ticks> ticksOf(std::string_view stat, const std::string& cpu)
{
    constexpr std::size_t idleColumn = 3;
    constexpr std::size_t ioWaitColumn = 4;
    constexpr std::size_t firstGuestColumn = 8; // Guest time is part of user time already.
    const auto line = textAfter(stat, cpu + ' ', "\n");
    if (!line) {
        return std::nullopt;
    }
    Ticks ticks;
    const auto columns = split(*line, " ");
    for (std::size_t column = 0; column < std::min(columns.size(), firstGuestColumn); ++column) {
        const auto count = leadingNumber<std::int64_t>(columns[column]).value_or(0);
        ticks.total += count;
        ticks.busy += column == idleColumn || column == ioWaitColumn ? 0 : count;
    }
    return ticks;
}

Reading loadPerMille(std::optional<Ticks> before, std::optional<Ticks> now)
{
    if (!before || !now || now->total <= before->total) {
        return std::nullopt;
    }
    return std::clamp<std::int64_t>(1000 * (now->busy - before->busy) / (now->total - before->total), 0, 1000);
}

Sensor onlineSensor(const SensorFile& statFile, const std::vector<std::string>& cores)
{
    Sensor sensor{.period = period::slow};
    for (const auto& core : cores) {
        sensor.channels.push_back({core + ".online", ""});
    }
    sensor.read = [statFile, cores](std::span<Reading> readings) {
        const auto stat = statFile.text();
        for (std::size_t index = 0; index < cores.size() && !stat.empty(); ++index) {
            readings[index] = contains(stat, cores[index] + ' ') ? 1 : 0;
        }
        return true;
    };
    return sensor;
}

} // namespace

void findCpuLoad(SensorHub& hub)
{
    if (hub.has("cpu.load")) {
        return;
    }
    const SensorFile file(hub.tree().path("proc/stat"));
    if (file.openError() != 0) {
        hub.reportMissing("cpu.load", {.what = "CPU load is not recorded.",
                                       .because = "/proc/stat: " + systemErrorSentence(file.openError())});
        return;
    }
    std::vector<std::string> cpus{"cpu"}; // All cores together, then each one that is or could come online.
    for (const auto& folder : hub.tree().find(coreFolders)) {
        cpus.push_back(folder.filename());
    }
    Sensor sensor{.silence = Silence::Normal}; // In a copied tree the ticks stand still.
    for (const auto& cpu : cpus) {
        sensor.channels.push_back({cpu + ".load", "%", 10});
    }
    sensor.read = [file, cpus,
                   before = std::vector<std::optional<Ticks>>(cpus.size())](std::span<Reading> readings) mutable {
        const auto stat = file.text();
        for (std::size_t index = 0; index < cpus.size(); ++index) {
            const auto now = ticksOf(stat, cpus[index]);
            readings[index] = loadPerMille(std::exchange(before[index], now), now);
        }
        return true;
    };
    hub.add(std::move(sensor));
    if (cpus.size() > 1) {
        hub.add(onlineSensor(SensorFile(hub.tree().path("proc/stat")), {cpus.begin() + 1, cpus.end()}));
    }
}

} // namespace jetbench::agent
