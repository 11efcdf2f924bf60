#include "agent/os/process_list.h"
#include "agent/sensors/gpu_memory.h"
#include "agent/sensors/sensor.h"

#include <algorithm>
#include <cmath>
#include <unistd.h>
#include <utility>

namespace jetbench::agent {
namespace {

constexpr std::size_t mostListed = 5; // By CPU, and again by memory.

class ProcessTable {
public:
    explicit ProcessTable(SensorHub& hub) : m_hub(&hub), m_list(hub.tree().path("proc")) {}

    bool operator()(std::span<Reading> readings)
    {
        const auto now = Clock::now();
        const Seconds elapsed = now - std::exchange(m_time, now);
        const bool isFirst = m_list.entries().empty();
        m_list.update();
        m_gpuKib = gpuKibByProcess(m_hub->tree());
        std::erase_if(m_fullNames, [this](const auto& entry) { return m_list.find(entry.first.first) == nullptr; });

        const double percentPerTick = 100.0 / static_cast<double>(sysconf(_SC_CLK_TCK)) / elapsed.count();
        const auto cpuPercentOf = [&](const Entry& entry) {
            return isFirst ? std::nullopt
                           : std::optional(std::round(percentPerTick * static_cast<double>(entry.newTicks)));
        };
        auto listed = largestBy([&](const Entry& entry) { return cpuPercentOf(entry).value_or(0); });
        std::ranges::copy(largestByMemory(), std::back_inserter(listed));
        ProcessesRecord record;
        for (const auto* entry : listed) {
            if (std::ranges::count(record.processes, entry->id, &ProcessUse::id) == 0) {
                const auto& use = entry->stat.use;
                record.processes.push_back(
                    {use.id, fullNameOf(use), cpuPercentOf(*entry), use.rssKib, gpuKibOf(*entry), isOwn(*entry)});
            }
        }
        readings[0] = std::ssize(m_list.entries());
        m_hub->record(record);
        return true;
    }

private:
    using Entry = ProcessList::Entry;

    std::optional<std::int64_t> gpuKibOf(const Entry& entry) const
    {
        const auto found = m_gpuKib.find(entry.id);
        return found == m_gpuKib.end() ? std::nullopt : std::optional(found->second);
    }

    bool isOwn(const Entry& process) const
    {
        // The scan is not atomic, so ids that were reused could form a loop.
        const auto* entry = &process;
        for (int depth = 0; depth < 64 && entry != nullptr; ++depth, entry = m_list.find(entry->stat.parentId)) {
            if (entry->id == m_hub->agentId() || entry->stat.use.name == nameInContainer(m_hub->agentId())) {
                return true;
            }
        }
        return false;
    }

    /// Once for each process, since reading its command line can wait for its pages.
    const std::string& fullNameOf(const ProcessUse& use)
    {
        const auto [entry, isNew] = m_fullNames.try_emplace({use.id, use.name});
        if (isNew) {
            const auto file = m_hub->tree().path("proc/" + std::to_string(use.id) + "/cmdline");
            entry->second = fullProcessName(use.name, readFile(file).value_or(""));
        }
        return entry->second;
    }

    std::vector<const Entry*> largestBy(const std::function<double(const Entry&)>& sizeOf) const
    {
        std::vector<const Entry*> largest;
        double leastSize = 0;
        for (const auto& entry : m_list.entries()) {
            if (const double size = sizeOf(entry); size > leastSize) {
                largest.insert(std::ranges::find_if(largest, [&](const Entry* other) { return sizeOf(*other) < size; }),
                               &entry);
                largest.resize(std::min(largest.size(), mostListed));
                leastSize = largest.size() == mostListed ? sizeOf(*largest.back()) : 0;
            }
        }
        return largest;
    }

    /// A sleeping process can lose memory, and another then takes its place.
    std::vector<const Entry*> largestByMemory()
    {
        for (;;) {
            auto largest = largestBy([this](const Entry& entry) {
                return static_cast<double>(entry.stat.use.rssKib + gpuKibOf(entry).value_or(0));
            });
            if (std::ranges::all_of(largest, &Entry::isFresh)) {
                return largest;
            }
            for (const auto* entry : largest) {
                m_list.refresh(*entry);
            }
        }
    }

    SensorHub* m_hub;
    ProcessList m_list;
    std::map<std::int64_t, std::int64_t> m_gpuKib;
    std::map<std::pair<std::int64_t, std::string>, std::string> m_fullNames;
    Clock::time_point m_time;
};

} // namespace

void findProcesses(SensorHub& hub)
{
    if (!hub.has("processes") && !hub.tree().find("proc/[0-9]*").empty()) {
        hub.add({{{"processes", ""}}, period::costly, ProcessTable(hub)});
    }
}

} // namespace jetbench::agent
