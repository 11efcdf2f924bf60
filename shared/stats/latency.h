#pragma once

#include "shared/protocol/latency_ms.h"

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace jetbench {

// With these counts there is a 95% chance that at least one step lies in the tail.
inline constexpr std::size_t stepsForP95 = 60;
inline constexpr std::size_t stepsForP99 = 300;

struct DensityPoint {
    double latencyMs = 0;
    double height = 0; ///< 1 at the mode.
};

struct CumulativePoint {
    double latencyMs = 0;
    double share = 0; ///< Of the steps that took at most that long.
};

/// Interpolates between the two closest ranks, as NumPy does. Reorders `values`, which must not be empty.
double quantile(std::vector<float>& values, double fraction);

/// Reorders `stepsMs`.
LatencyMs summariseLatency(std::vector<float>& stepsMs);

/// How the speed changes within a run: the standard deviation of the logarithms of its four quarters' medians.
double wanderOf(std::span<const float> stepsMs);

/// The smoothed distribution on a logarithmic scale, without the outermost 0.5% on each side. Reorders `stepsMs`.
std::vector<DensityPoint> latencyDensity(std::vector<float>& stepsMs);

/// Exact points of the empirical CDF, about 2000 at most, from the fastest step to the slowest. A step that lies far
/// from the others has a point of its own.
std::vector<CumulativePoint> cumulativeLatency(std::span<const float> stepsMs);

} // namespace jetbench
