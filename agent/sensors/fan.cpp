#include "agent/board/devices.h"
#include "agent/sensors/sensor.h"

namespace jetbench::agent {

void findFan(SensorHub& hub)
{
    const auto addDrive = [&](const Path& file) {
        addNumberFile(hub, {"fan.drive", "%", 10}, file, period::slow,
                      [](std::int64_t of255) { return ((of255 * 1000) + 127) / 255; });
    };
    const auto addSpeed = [&](const Path& file) { addNumberFile(hub, {"fan.speed", "RPM"}, file, period::slow); };

    const auto l4t32Fan = hub.tree().path("sys/devices/pwm-fan");
    addDrive(l4t32Fan / "cur_pwm");
    if (readNumber(l4t32Fan / "tach_enable") == 1) {
        addSpeed(l4t32Fan / "rpm_measured"); // Otherwise it reads 0 while the fan turns.
    }
    addDrive(hub.tree().path("sys/kernel/debug/tegra_fan/target_pwm"));
    for (const auto& monitor : findHwmons(hub.tree(), "pwmfan")) {
        addDrive(monitor / "pwm1");
    }
    for (const auto& monitor : findHwmons(hub.tree(), "pwm_tach")) {
        addSpeed(monitor / "rpm");
    }
}

} // namespace jetbench::agent
