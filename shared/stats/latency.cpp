#include "shared/stats/latency.h"

#include "shared/pairing/log_moments.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace jetbench {

double quantile(std::vector<float>& values, double fraction)
{
    const double rank = fraction * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::ranges::nth_element(values, below);
    const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
    return std::lerp(static_cast<double>(*below), above, rank - std::floor(rank));
}

LatencyMs summariseLatency(std::vector<float>& stepsMs)
{
    if (stepsMs.empty()) {
        return {};
    }
    const auto [min, max] = std::ranges::minmax(stepsMs);
    const auto tail = [&](double fraction, std::size_t stepsNeeded) {
        return stepsMs.size() >= stepsNeeded ? std::optional(quantile(stepsMs, fraction)) : std::nullopt;
    };
    return {.min = min,
            .p50 = quantile(stepsMs, 0.5),
            .p95 = tail(0.95, stepsForP95),
            .p99 = tail(0.99, stepsForP99),
            .max = max,
            .mean = std::accumulate(stepsMs.begin(), stepsMs.end(), 0.0) / static_cast<double>(stepsMs.size())};
}

double wanderOf(std::span<const float> stepsMs)
{
    constexpr std::size_t enoughSteps = 10'000;
    std::vector<double> mediansMs;
    const auto length = stepsMs.size() / 4;
    for (std::size_t quarter = 0; quarter < 4 && length > 0; ++quarter) {
        std::vector<float> sample;
        for (std::size_t index = 0; index < length; index += 1 + (length / enoughSteps)) {
            sample.push_back(stepsMs[(quarter * length) + index]);
        }
        mediansMs.push_back(quantile(sample, 0.5));
    }
    return logMomentsOf(mediansMs).deviation;
}

std::vector<DensityPoint> latencyDensity(std::vector<float>& stepsMs)
{
    constexpr int binCount = 160;
    constexpr double narrowestLogRange = 0.01;
    if (stepsMs.empty()) {
        return {};
    }
    const double low = std::log(quantile(stepsMs, 0.005));
    const double high = std::log(quantile(stepsMs, 0.995));
    const double margin = std::max(high - low, narrowestLogRange) / 4; // Room for the curve to come down to zero.
    const double binWidth = (high - low + (2 * margin)) / binCount;

    std::vector<double> counts(binCount);
    for (const float stepMs : stepsMs) {
        const double bin = std::floor((std::log(stepMs) - low + margin) / binWidth);
        if (bin >= 0 && bin < binCount) {
            ++counts[static_cast<std::size_t>(bin)];
        }
    }

    // A Gaussian kernel that narrows as steps come in.
    const double sigmaBins = std::max(1.0, 22 * std::pow(static_cast<double>(stepsMs.size()), -0.35));
    std::vector<DensityPoint> density;
    for (int bin = 0; bin < binCount; ++bin) {
        double height = 0;
        for (int other = 0; other < binCount; ++other) {
            height += counts[other] * std::exp(-0.5 * std::pow((bin - other) / sigmaBins, 2));
        }
        density.push_back({std::exp(low - margin + ((bin + 0.5) * binWidth)), height});
    }
    const double peak = std::ranges::max(density, {}, &DensityPoint::height).height;
    for (auto& point : density) {
        point.height /= peak;
    }
    return density;
}

std::vector<CumulativePoint> cumulativeLatency(std::span<const float> stepsMs)
{
    constexpr std::uint32_t binCount = 2000;
    if (stepsMs.empty()) {
        return {};
    }
    // The bits of a positive float grow about as its logarithm does, and cost far less.
    const auto bitsOf = [](float stepMs) { return std::bit_cast<std::uint32_t>(std::abs(stepMs)); };
    const auto [fastestMs, slowestMs] = std::ranges::minmax(stepsMs, {}, bitsOf);
    const auto binWidth = 1 + ((bitsOf(slowestMs) - bitsOf(fastestMs)) / binCount);
    std::vector<std::pair<float, std::size_t>> bins(binCount + 1); // The slowest step of each, and how many it has.
    for (const float stepMs : stepsMs) {
        auto& [highestMs, count] =
            bins[stepMs == fastestMs ? 0 : 1 + ((bitsOf(stepMs) - bitsOf(fastestMs)) / binWidth)];
        highestMs = std::max(highestMs, stepMs);
        ++count;
    }
    std::vector<CumulativePoint> points;
    std::size_t countSoFar = 0;
    for (const auto& [highestMs, count] : bins) {
        if (count > 0) {
            countSoFar += count;
            points.push_back({highestMs, static_cast<double>(countSoFar) / static_cast<double>(stepsMs.size())});
        }
    }
    return points;
}

} // namespace jetbench
