#pragma once

#include "shared/plan/plan.h"
#include "shared/plan/purpose.h"
#include "shared/recording/series.h"

namespace jetbench {

/// In time order, and apart from each other.
using Ranges = std::vector<TimeRange>;

double totalS(const Ranges& ranges);
bool covers(const Ranges& ranges, double timeS);
/// Sorts them, and joins those that touch or are less than `gapS` apart.
Ranges joined(Ranges ranges, double gapS = 0);

/// One reason why a run was slow. docs/findings.md has each rule.
struct Finding {
    std::string_view id;
    std::vector<std::size_t> cases; ///< The text is about the first. Empty for the board as a whole.
    std::string summary;
    std::vector<std::string> evidence;
    std::string remedy;
    Ranges stretches;
    std::optional<double> costS;
    std::optional<Plan> test;   ///< The paired run that would confirm it.
    bool isOfSlowSteps = false; ///< Of some that were slower than the rest, and not of a case as a whole.

    /// The work did not run as asked at all, which goes before any time lost.
    bool isFatal() const;
    /// Goes round them in time order, from the longest. There must be one.
    TimeRange stretchToShow(std::size_t turn) const;
};

/// "Memory pressure" for "memory-pressure".
std::string causeTitle(std::string_view id);

/// Causes that the recording has no means to show.
struct Unchecked {
    std::vector<std::string_view> ids;
    std::string reason;

    /// "Heat and clock scaling: no clock is recorded."
    std::string text() const;
};

struct Findings {
    std::vector<Finding> ranked; ///< The costliest first.
    /// Unset where nothing was found but not all was well, or where nothing could be checked.
    std::optional<bool> isHealthy;
    std::string summary;
    std::vector<Unchecked> unchecked;
    Ranges slowStretches;
    Ranges throttledStretches;

    const Finding* find(std::string_view id, std::optional<std::size_t> caseIndex = std::nullopt) const;
};

} // namespace jetbench
