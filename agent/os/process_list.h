#pragma once

#include "agent/os/clock.h"
#include "agent/os/process_stat.h"

namespace jetbench::agent {

/// All processes, for reading over and over. Most of them sleep, and asking a process's clock whether it has run costs
/// a fraction of reading its file.
class ProcessList {
public:
    struct Entry {
        pid_t id = 0;
        ProcessStat stat;
        std::int64_t newTicks = 0;      ///< Since the update before.
        bool isFresh = false;           ///< Otherwise it has not run, but the kernel may have taken memory from it.
        std::optional<clockid_t> clock; ///< Unless the folder is a copy, or of another PID namespace.
        std::optional<std::chrono::nanoseconds> cpuTime;
    };

    explicit ProcessList(std::string procFolder) : m_folder(std::move(procFolder)) {}

    void update();
    /// Makes one of the entries fresh.
    void refresh(const Entry& entry);

    const std::vector<Entry>& entries() const { return m_entries; }
    const Entry* find(std::int64_t id) const;

private:
    std::optional<clockid_t> clockOf(pid_t id) const;
    bool update(Entry& entry) const;

    std::string m_folder;
    std::vector<Entry> m_entries; ///< By id.
};

} // namespace jetbench::agent
