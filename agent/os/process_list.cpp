#include "agent/os/process_list.h"

#include <sys/stat.h>

#include <algorithm>

namespace jetbench::agent {

void ProcessList::update()
{
    auto ids = processIdsIn(m_folder);
    std::ranges::sort(ids);
    auto before = std::exchange(m_entries, {});
    m_entries.reserve(ids.size());
    auto known = before.begin();
    for (const auto id : ids) {
        known = std::find_if(known, before.end(), [id](const Entry& entry) { return entry.id >= id; });
        const bool isKnown = known != before.end() && known->id == id;
        if (!update(m_entries.emplace_back(isKnown ? std::move(*known) : Entry{.id = id, .clock = clockOf(id)}))) {
            m_entries.pop_back();
        }
    }
}

void ProcessList::refresh(const Entry& entry)
{
    auto& own = m_entries.at(&entry - m_entries.data());
    if (!std::exchange(own.isFresh, true)) {
        own.stat.use.rssKib = readProcessStat(own.id, m_folder).value_or(ProcessStat()).use.rssKib;
    }
}

const ProcessList::Entry* ProcessList::find(std::int64_t id) const
{
    const auto found = std::ranges::lower_bound(m_entries, id, {}, &Entry::id);
    return found != m_entries.end() && found->id == id ? &*found : nullptr;
}

std::optional<clockid_t> ProcessList::clockOf(pid_t id) const
{
    struct stat listed{};
    struct stat own{};
    clockid_t clock = 0;
    const bool hasClock = stat((m_folder + '/' + std::to_string(id)).c_str(), &listed) == 0 &&
                          stat("/proc/self", &own) == 0 && listed.st_dev == own.st_dev &&
                          clock_getcpuclockid(id, &clock) == 0;
    return hasClock ? std::optional(clock) : std::nullopt;
}

bool ProcessList::update(Entry& entry) const
{
    const auto cpuTime = entry.clock ? cpuTimeOf(*entry.clock) : std::nullopt;
    entry.isFresh = std::exchange(entry.cpuTime, cpuTime) != cpuTime || !cpuTime;
    entry.newTicks = 0;
    if (!entry.isFresh) {
        return true;
    }
    auto stat = readProcessStat(entry.id, m_folder);
    if (stat) {
        entry.newTicks = std::max<std::int64_t>(stat->ticks - entry.stat.ticks, 0);
        entry.stat = std::move(*stat);
    }
    return stat.has_value();
}

} // namespace jetbench::agent
