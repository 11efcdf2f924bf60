#include "agent/sensors/sensor.h"

namespace jetbench::agent {
namespace {

Reading difference(Reading whole, Reading part)
{
    return whole && part ? Reading(*whole - *part) : std::nullopt;
}

} // namespace

void findMemory(SensorHub& hub)
{
    if (hub.has("ram.used")) {
        return;
    }
    const SensorFile file(hub.tree().path("proc/meminfo"));
    if (file.openError() != 0) {
        hub.reportMissing("ram.used", {.what = "Memory is not recorded.",
                                       .because = "/proc/meminfo: " + systemErrorSentence(file.openError())});
        return;
    }
    hub.add({.channels = {{"ram.used", "MiB", 1024}, {"ram.available", "MiB", 1024}, {"swap.used", "MiB", 1024}},
             .read =
                 [file](std::span<Reading> readings) {
                     const auto meminfo = file.text();
                     const auto available = availableKib(meminfo);
                     readings[0] = difference(numberAfterKey(meminfo, "MemTotal:"), available);
                     readings[1] = available;
                     readings[2] =
                         difference(numberAfterKey(meminfo, "SwapTotal:"), numberAfterKey(meminfo, "SwapFree:"));
                     return true;
                 },
             .keepsRate = true});
}

} // namespace jetbench::agent
