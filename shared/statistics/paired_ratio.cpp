#include "shared/statistics/paired_ratio.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace jetbench {

std::optional<PairedRatio> pairedRatio(std::span<const double> numerators, std::span<const double> denominators)
{
    // Student's t at 95%, for three pairs and on. Past the table its last value errs on the wide side.
    static constexpr std::array quantiles{2.920, 2.353, 2.132, 2.015, 1.943, 1.895, 1.860, 1.833, 1.812, 1.796};
    const auto pairs = std::min(numerators.size(), denominators.size());
    if (pairs < 3) {
        return std::nullopt;
    }
    const auto count = static_cast<double>(pairs);
    double sum = 0;
    double squares = 0;
    for (std::size_t index = 0; index < pairs; ++index) {
        const double logRatio = std::log(numerators[index] / denominators[index]);
        sum += logRatio;
        squares += logRatio * logRatio;
    }
    const double mean = sum / count;
    const double variance = std::max(squares - (sum * mean), 0.0) / (count - 1);
    const double margin = quantiles.at(std::min(pairs - 3, quantiles.size() - 1)) * std::sqrt(variance / count);
    return PairedRatio{std::exp(mean), std::exp(mean - margin), std::exp(mean + margin), pairs};
}

} // namespace jetbench
