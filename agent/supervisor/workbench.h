#pragma once

#include "shared/records/records.h"

namespace jetbench::agent {

/// Does the work of a job's cases in one environment. Nothing here throws: trouble is how a case ends.
class Workbench {
public:
    virtual ~Workbench() = default;

    /// Finds or builds what the runtimes need.
    virtual void prepare() = 0;
    /// Exports, builds and searches, where the case needs that and it is not done. Returns why it cannot be timed.
    virtual std::optional<CaseEndRecord> makeReady(std::size_t caseIndex) = 0;
    /// One repeat.
    virtual CaseEndRecord time(std::size_t caseIndex) = 0;
    /// Has another program time the same work, if there is one for it.
    virtual void timeReference(std::size_t caseIndex) = 0;
    /// After all timings: compares the outputs with those in FP32, and profiles.
    virtual void examine(std::size_t caseIndex) = 0;
};

} // namespace jetbench::agent
