#include "agent/sensors/gpu_memory.h"

#include "agent/sensors/sensor.h"
#include "shared/base/text.h"

namespace jetbench::agent {
namespace {

constexpr auto clientsFile = "sys/kernel/debug/nvmap/iovmm/clients";

} // namespace

std::map<std::int64_t, std::int64_t> gpuKibByProcess(const BoardTree& tree)
{
    std::map<std::int64_t, std::int64_t> kibById;
    const auto table = tree.text(clientsFile).value_or("");
    for (const auto row : split(table, "\n")) {
        // "user NAME PID SIZEK", where the name may hold spaces.
        const auto words = split(row, " \t");
        if (const auto id = words.size() >= 4 ? leadingNumber<std::int64_t>(words[words.size() - 2]) : std::nullopt) {
            kibById[*id] += leadingNumber<std::int64_t>(words.back()).value_or(0);
        }
    }
    return kibById;
}

void findGpuMemory(SensorHub& hub)
{
    if (!hub.board().isJetson || hub.has("gpu.memory") || isPresent(hub.tree().path("sys/class/devfreq/gpu-gpc-0"))) {
        return; // Thor's comes from nvidia-smi.
    }
    for (const auto& [path, key] : {std::pair("proc/meminfo", "NvMapMemUsed:"), {clientsFile, "total "}}) {
        if (const SensorFile file(hub.tree().path(path)); numberAfterKey(file.text(), key)) {
            hub.add({{{"gpu.memory", "MiB", 1024}}, period::slow, [file, label = key](std::span<Reading> readings) {
                         readings[0] = numberAfterKey(file.text(), label);
                         return true;
                     }});
            return;
        }
    }
    if (isDenied(hub.tree().path(clientsFile))) {
        hub.reportMissing("gpu.memory", needsRoot("The GPU's memory is"));
    }
}

} // namespace jetbench::agent
