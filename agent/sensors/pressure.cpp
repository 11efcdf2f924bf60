#include "agent/sensors/sensor.h"
#include "shared/base/text.h"

namespace jetbench::agent {

/// The share of time in which some task waited for the resource. Many Jetson kernels lack it.
void findPressure(SensorHub& hub)
{
    for (const auto& path : hub.tree().find("proc/pressure/*")) {
        const auto read = [file = SensorFile(path), rate = CounterRate()](std::span<Reading> readings) mutable {
            readings[0] =
                rate.perSecond(leadingNumber<std::int64_t>(textAfter(file.text(), "total=", "\n").value_or("")));
            return true;
        };
        hub.add({.channels = {{"pressure." + path.filename().string(), "%", usPerSecondPerPercent}},
                 .period = period::slow,
                 .read = read,
                 .silence = Silence::Normal}); // A kernel that has it turned off may still list the files.
    }
}

} // namespace jetbench::agent
