#pragma once

#include "agent/journal/journal.h"

#include <deque>

namespace jetbench::agent {

/// What one case prints. A flood is thinned before it reaches the journal.
class CaseLog {
public:
    explicit CaseLog(Journal& journal) : m_journal(journal) {}

    /// Returns the line without a terminal's codes; empty if that leaves nothing.
    std::string take(std::string_view line);
    /// Notes how many lines were left out last.
    void finish();
    std::string lastLines(std::size_t count) const;

private:
    Journal& m_journal;
    std::deque<std::string> m_lastLines;
    Clock::time_point m_start = Clock::now();
    std::int64_t m_keptCount = 0;
    std::int64_t m_droppedCount = 0;
};

} // namespace jetbench::agent
