#pragma once

#include "agent/journal/journal.h"
#include "shared/records/job.h"

namespace jetbench::agent {

/// What every part of a run works with.
struct RunContext {
    const Job& job;
    const BoardRecord& board;
    Journal& journal;
    const StopRequest& stop;
};

} // namespace jetbench::agent
