#include "agent/sensors/sensor.h"

#include <algorithm>
#include <array>

namespace jetbench::agent {
namespace {

/// Other engines are listed under devfreq too, and the GPU's name there differs from board to board.
bool isGpu(const Path& devfreq)
{
    static constexpr std::array<std::string_view, 4> nodeNames{"gpu", "gp10b", "gv11b", "ga10b"};
    return devfreq.filename() == "gpu-gpc-0" || // Thor
           std::ranges::count(nodeNames, readTrimmed(devfreq / "device/of_node/name").value_or("")) > 0;
}

} // namespace

void findJetsonGpu(SensorHub& hub)
{
    const auto entries = hub.tree().find("sys/class/devfreq/*");
    const auto devfreq = std::ranges::find_if(entries, isGpu);
    if (devfreq == entries.end()) {
        if (hub.board().isJetson) {
            const Problem problem{.what = "GPU clock and load are not recorded.",
                                  .because = "The GPU is not listed in /sys/class/devfreq.",
                                  .remedy = "On L4T 35 it appears once the GPU has been used."};
            hub.reportMissing("gpu.clock", problem);
            hub.reportMissing("gpu.load", problem);
        }
        return;
    }
    hub.add({.channels = {{"gpu.clock", "MHz", 1000}},
             .period = period::fast,
             .read = [file = SensorFile(*devfreq / "cur_freq")](std::span<Reading> readings) {
                 const auto hz = file.number();
                 readings[0] = hz ? Reading(*hz / 1000) : std::nullopt;
                 return true;
             }});
    if (const SensorFile perMille(*devfreq / "device/load"); perMille.openError() == 0) {
        hub.add({.channels = {{"gpu.load", "%", 10}},
                 .period = period::fast,
                 .read = [perMille](std::span<Reading> readings) {
                     readings[0] = perMille.number();
                     return true;
                 }});
    }
}

} // namespace jetbench::agent
