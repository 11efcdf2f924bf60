#pragma once

#include "agent/journal/journal.h"

namespace jetbench::agent {

/// Passes the records of another of the agent's processes on to the journal, under the journal's own numbers.
class Relay {
public:
    explicit Relay(Journal& journal) : m_journal(journal) {}

    void pass(Json record);

private:
    Journal& m_journal;
    std::map<int, int> m_groupByItsGroup;
};

} // namespace jetbench::agent
