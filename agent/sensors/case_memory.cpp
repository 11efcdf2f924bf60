#include "agent/sensors/case_memory.h"

#include "shared/base/text.h"

#include <unistd.h>

namespace jetbench::agent {

Sensor caseMemorySensor(std::shared_ptr<const std::atomic<pid_t>> processId)
{
    const std::int64_t pageKib = sysconf(_SC_PAGESIZE) / 1024;
    return {.channels = {{"case.rss", "MiB", 1024}},
            .read = [processId = std::move(processId), pageKib](std::span<Reading> readings) {
                // Always the real /proc: a sysroot knows nothing of this process.
                const pid_t id = *processId;
                const auto statm = id == 0 ? "" : readFile("/proc/" + std::to_string(id) + "/statm").value_or("");
                const auto pages = leadingNumber<std::int64_t>(textAfter(statm, " ", " ").value_or("")).value_or(0);
                readings[0] = pages > 0 ? Reading(pages * pageKib) : std::nullopt;
                return true;
            }};
}

} // namespace jetbench::agent
