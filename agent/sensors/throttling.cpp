#include "agent/sensors/sensor.h"
#include "shared/base/text.h"

namespace jetbench::agent {
namespace {

/// Fans and alerts are cooling devices too, and the Ethernet controller's is active even at idle.
bool slowsTheBoard(std::string_view type)
{
    return type == "cpu-balanced" || type == "gpu-balanced" || type.starts_with("cpufreq-cpu") ||
           type.ends_with("-throttle-alert") || (type.starts_with("devfreq-") && contains(type, "gpu"));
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
