#include "agent/sensors/sensor.h"

#include "shared/base/text.h"

#include <algorithm>

namespace jetbench::agent {
namespace {

/// `ranges` is like "0,3-5". Without the list every core counts as online.
bool isOnline(std::string_view ranges, int core)
{
    return ranges.empty() || std::ranges::any_of(split(ranges, ","), [core](std::string_view range) {
               const auto first = leadingNumber<int>(range);
               const auto last = leadingNumber<int>(textAfter(range, "-", ",").value_or(range));
               return first && last && core >= *first && core <= *last;
           });
}

struct Core {
    int number;
    SensorFile clockKhz;
};

} // namespace

void findCpuClocks(SensorHub& hub)
{
    Sensor sensor{.period = period::fast};
    std::vector<Core> cores;
    for (const auto& folder : hub.tree().find("sys/devices/system/cpu/cpu[0-9]*")) {
        const std::string name = folder.filename();
        cores.push_back(
            {leadingNumber<int>(name.substr(3)).value_or(0), SensorFile(folder / "cpufreq/scaling_cur_freq")});
        sensor.channels.push_back({name + ".clock", "MHz", 1});
    }
    if (std::ranges::none_of(cores, [](const Core& core) { return core.clockKhz.openError() == 0; })) {
        hub.reportMissing("cpu0.clock",
                          {.what = "CPU clocks are not recorded.",
                           .because = "The kernel has no cpufreq driver, as is usual in a virtual machine."});
        return;
    }
    sensor.read = [cores,
                   online = SensorFile(hub.tree().path("sys/devices/system/cpu/online"))](std::span<Reading> readings) {
        // On the Nano an offline core still shows a clock.
        const auto onlineRanges = online.text();
        for (std::size_t index = 0; index < cores.size(); ++index) {
            const auto khz =
                isOnline(onlineRanges, cores[index].number) ? cores[index].clockKhz.number() : std::nullopt;
            readings[index] = khz ? Reading((*khz + 500) / 1000) : std::nullopt;
        }
        return true;
    };
    hub.add(std::move(sensor));
}

} // namespace jetbench::agent
