#include "agent/sensors/case_memory.h"

#include "shared/base/text.h"

#include <unistd.h>

namespace jetbench::agent {
namespace {

// Always the real /proc: a sysroot knows nothing of these processes.
std::vector<pid_t> membersOf(pid_t group)
{
    std::vector<pid_t> members;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", unreadable)) {
        if (const auto id = leadingNumber<pid_t>(entry.path().filename().native()); id && getpgid(*id) == group) {
            members.push_back(*id);
        }
    }
    return members;
}

std::int64_t residentKibOf(pid_t id)
{
    const auto statm = readFile("/proc/" + std::to_string(id) + "/statm").value_or("");
    return leadingNumber<std::int64_t>(textAfter(statm, " ", " ").value_or("")).value_or(0) * sysconf(_SC_PAGESIZE) /
           1024;
}

} // namespace

Sensor caseMemorySensor(std::shared_ptr<CaseProcess> process)
{
    constexpr int readsBetweenSearches = 5;
    return {.channels = {{"case.rss", "MiB", 1024}},
            .read = [process = std::move(process), members = std::vector<pid_t>(), group = 0,
                     reads = 0](std::span<Reading> readings) mutable {
                const pid_t id = process->id;
                if (std::exchange(group, id) != id || ++reads % readsBetweenSearches == 0) {
                    members = id == 0 ? std::vector<pid_t>() : membersOf(id);
                }
                std::int64_t kib = 0;
                for (const auto member : members) {
                    kib += residentKibOf(member);
                }
                if (kib > 0 && process->id == id) {
                    readings[0] = kib;
                    process->peakRssKib = std::max(process->peakRssKib.load(), kib);
                }
                return true;
            }};
}

} // namespace jetbench::agent
