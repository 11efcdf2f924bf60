#include "agent/board/devices.h"
#include "agent/sensors/sensor.h"

#include <algorithm>

namespace jetbench::agent {

void findCpuClocks(SensorHub& hub)
{
    if (hub.has("cpu0.clock")) {
        return;
    }
    Sensor sensor{.period = hub.fastPeriod()};
    const auto cores = hub.tree().find(coreFolders);
    std::vector<SensorFile> clocksKhz;
    for (const auto& core : cores) {
        clocksKhz.emplace_back(core / "cpufreq/scaling_cur_freq");
        sensor.channels.push_back({core.filename().string() + ".clock", "MHz"});
    }
    if (std::ranges::count(clocksKhz, 0, &SensorFile::openError) == 0) {
        hub.reportMissing("cpu0.clock",
                          {.what = "CPU clocks are not recorded.",
                           .because = "The kernel has no cpufreq driver, as is usual in a virtual machine."});
        return;
    }

    sensor.read = [cores, clocksKhz, online = SensorFile(hub.tree().path(onlineCoresFile)), knownRanges = std::string(),
                   isOnline = std::vector(cores.size(), true)](std::span<Reading> readings) mutable {
        // On the Nano an offline core still shows a clock.
        if (const auto ranges = online.text(); ranges != knownRanges) {
            knownRanges = ranges;
            for (std::size_t index = 0; index < cores.size(); ++index) {
                isOnline[index] = isCoreOnline(ranges, cores[index]);
            }
        }
        for (std::size_t index = 0; index < cores.size(); ++index) {
            const auto khz = isOnline[index] ? clocksKhz[index].number() : std::nullopt;
            readings[index] = khz ? Reading((*khz + 500) / 1000) : std::nullopt;
        }
        return true;
    };
    hub.add(std::move(sensor));
}

} // namespace jetbench::agent
