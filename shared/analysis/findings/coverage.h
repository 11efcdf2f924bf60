#pragma once

#include "shared/analysis/findings/metrics.h"
#include "shared/stats/case_result.h"

#include <functional>

namespace jetbench {

/// What a recording holds, for telling which causes it has no means to show.
struct Coverage {
    const Recording& recording;
    const std::vector<CaseResult>& cases;
    Metrics& metrics;

    bool hasSteps() const;
    bool hasClock() const { return metrics.has(Metric::CpuClock) || metrics.has(Metric::GpuClock); }
    bool mayUseGpu(const CaseResult& result) const;
    /// Of the cases that ran.
    bool anyCase(const std::function<bool(const CaseResult&)>& holds) const;
};

inline constexpr std::string_view noClock = "no clock is recorded";
inline constexpr std::string_view noSteps = "there are no step times";
inline constexpr std::string_view noCase = "no model or command was run";

/// The first reason whose condition holds, or an empty one.
std::string_view firstReason(std::initializer_list<std::pair<bool, std::string_view>> reasons);

/// Of the causes that were not found, grouped by their reasons.
std::vector<Unchecked> uncheckedIn(const Coverage& coverage, const Findings& findings);

} // namespace jetbench
