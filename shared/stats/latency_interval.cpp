#include "shared/stats/latency_interval.h"

#include "shared/pairing/log_moments.h"
#include "shared/stats/student_t.h"

#include <algorithm>

namespace jetbench {

LatencyInterval confidenceOfMedian(double medianMs, std::span<const double> repeatP50sMs)
{
    const auto count = static_cast<double>(repeatP50sMs.size());
    const double margin =
        std::exp(studentQuantile(0.975, count - 1) * logMomentsOf(repeatP50sMs).deviation / std::sqrt(count));
    return {medianMs / margin, medianMs * margin};
}

LatencyInterval spreadOfSteps(std::span<const CumulativePoint> cumulative)
{
    const auto percentile = [&](double share) {
        return std::ranges::lower_bound(cumulative, share, {}, &CumulativePoint::share)->latencyMs;
    };
    return {percentile(0.05), percentile(0.95)};
}

} // namespace jetbench
