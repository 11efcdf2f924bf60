#pragma once

#include "shared/findings/finding.h"
#include "shared/recording/recording.h"

namespace jetbench {

/// Steps that follow each other.
struct Steps {
    TimeRange range;
    double count = 0;
    double sumMs = 0;

    double meanMs() const { return sumMs / count; }
    void add(const Steps& later);
};

/// The steps [begin, end) of a run, of which there is at least one.
Steps stepsOf(const CaseRun& run, std::size_t begin, std::size_t end);

/// A case's measured steps over all its repeats, told into normal and slow ones.
struct Pace {
    Pace(const Recording& recording, std::size_t caseIndex);

    double slowdownOf(const Steps& steps) const { return steps.meanMs() / normalMs; }
    double lostS(const Steps& steps) const;

    Steps all;       ///< Their count is 0 if there are none.
    Ranges measured; ///< One for each repeat.
    double normalMs = 0;
    double leastSlowdown = 1; ///< From here on a cause is sought. It is lower where steps are very even.
    Ranges normal;
    std::vector<Steps> slow; ///< In pieces that are short enough to have one cause each.
};

} // namespace jetbench
