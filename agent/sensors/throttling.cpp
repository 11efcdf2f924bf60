#include "agent/sensors/sensor.h"
#include "shared/base/text.h"

namespace jetbench::agent {
namespace {

/// Fans, alerts and voltage floors are cooling devices too, and some of them are active on a cool board.
bool slowsTheBoard(std::string_view type)
{
    const bool isL4t32 = type.ends_with("-balanced");
    const bool isL4t35 = type.starts_with("thermal-cpufreq-") || type.starts_with("thermal-devfreq-");
    const bool isL4t36 = type.starts_with("cpufreq-cpu") || (type.starts_with("devfreq-") && contains(type, "gpu"));
    return isL4t32 || isL4t35 || isL4t36 || type.ends_with("-throttle-alert");
}

} // namespace

void findThrottling(SensorHub& hub)
{
    for (const auto& device : hub.tree().find("sys/class/thermal/cooling_device*")) {
        if (const auto type = readTrimmed(device / "type").value_or(""); slowsTheBoard(type)) {
            addNumberFile(hub, {"throttle." + type, ""}, device / "cur_state", period::slow);
        }
    }
}

} // namespace jetbench::agent
