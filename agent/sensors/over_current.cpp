#include "agent/board/devices.h"
#include "agent/sensors/sensor.h"

namespace jetbench::agent {

void findOverCurrent(SensorHub& hub)
{
    for (const auto& monitor : findHwmons(hub.tree(), "soctherm_oc")) {
        for (const auto& counter : findPaths(monitor, "oc?_event_cnt")) {
            // The kernel counts from boot; the recording counts from its own start.
            addNumberFile(hub, {"overcurrent." + counter.filename().string().substr(0, 3), "events"}, counter,
                          period::slow, [first = Reading()](std::int64_t count) mutable {
                              first = first.value_or(count);
                              return count - *first;
                          });
        }
    }
}

} // namespace jetbench::agent
