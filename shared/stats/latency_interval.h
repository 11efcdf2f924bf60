#pragma once

#include "shared/stats/latency.h"

// The two kinds of interval that a bar of the median can have.
namespace jetbench {

struct LatencyInterval {
    double lowMs = 0;
    double highMs = 0;
};

inline constexpr std::size_t repeatsForInterval = 3;

/// The 95% confidence interval of a median, by Student's t on the logarithms of two or more repeats' medians.
LatencyInterval confidenceOfMedian(double medianMs, std::span<const double> repeatP50sMs);

/// From the 5th to the 95th percentile. `cumulative` must not be empty.
LatencyInterval spreadOfSteps(std::span<const CumulativePoint> cumulative);

} // namespace jetbench
