#include "agent/board/devices.h"
#include "agent/sensors/gpu_load_reader.h"

namespace jetbench::agent {
namespace {

constexpr auto oldClockFile = "sys/kernel/debug/clock/override.gbus/rate"; // L4T 24, which has no devfreq for the GPU.

bool addClock(SensorHub& hub, const Path& hzFile)
{
    return addNumberFile(hub, {"gpu.clock", "MHz", 1000}, hzFile, hub.fastPeriod(),
                         [](std::int64_t hz) { return hz / 1000; });
}

void addLoad(SensorHub& hub, const Path& device)
{
    if (GpuLoadReader reader(device); reader.openError() == 0) {
        hub.add({{{"gpu.load", "%", 10}}, hub.fastPeriod(), [reader](std::span<Reading> readings) mutable {
                     return reader.read(Clock::now(), readings[0]);
                 }});
    }
}

bool hasOldClock(const SensorHub& hub)
{
    return hub.board().l4t.value_or("").starts_with("24.");
}

} // namespace

void findJetsonGpu(SensorHub& hub)
{
    if (hub.has("gpu.clock") && hub.has("gpu.load")) {
        return;
    }
    const auto& tree = hub.tree();
    const auto devfreq = findGpuDevfreq(tree);
    for (const auto& device :
         {devfreq ? *devfreq / "device" : tree.path("sys/devices/gpu.0"), tree.path("sys/devices/platform/gpu.0")}) {
        addLoad(hub, device);
    }
    if (devfreq) {
        addClock(hub, *devfreq / "cur_freq");
    } else if (hub.board().isJetson && !hasOldClock(hub)) {
        hub.reportMissing("gpu.clock", {.what = "The GPU's clock is not recorded.",
                                        .because = "The GPU is not listed in /sys/class/devfreq.",
                                        .remedy = "On L4T 35 it appears once the GPU has been used."});
    }
}

void findOldGpuClock(SensorHub& hub)
{
    if (const auto file = hub.tree().path(oldClockFile); hasOldClock(hub) && !addClock(hub, file) && isDenied(file)) {
        hub.reportMissing("gpu.clock", needsRoot("The GPU's clock is"));
    }
}

} // namespace jetbench::agent
