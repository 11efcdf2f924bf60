#include "shared/findings/signal.h"

#include <cmath>

namespace jetbench {
namespace {

struct Weighted {
    float value;
    double weight;
};

TimeRange coverOf(const Signal& signal, std::size_t index)
{
    const auto& timesS = signal.series.timesS;
    const double beforeS = timesS[index > 0 ? index - 1 : 0];
    const double afterS = timesS[std::min(index + 1, signal.series.size() - 1)];
    return signal.isRate ? TimeRange{beforeS, timesS[index]}
                         : TimeRange{(beforeS + timesS[index]) / 2, (timesS[index] + afterS) / 2};
}

/// Sets all but the mean. A few thousand samples are enough for that.
void findMiddle(Level& level, const std::vector<Weighted>& samples)
{
    std::vector<Weighted> sorted;
    double total = 0;
    for (std::size_t index = 0; index < samples.size(); index += 1 + (samples.size() / 4096)) {
        total += sorted.emplace_back(samples[index]).weight;
    }
    std::ranges::sort(sorted, {}, &Weighted::value);
    double below = 0;
    for (const auto [value, weight] : sorted) {
        level.low = below <= 0.2 * total ? value : level.low;
        level.median = below <= 0.5 * total ? value : level.median;
        level.high = below <= 0.8 * total ? value : level.high;
        below += weight;
    }
}

} // namespace

std::optional<Level> Signal::over(std::span<const TimeRange> ranges) const
{
    std::vector<Weighted> samples;
    double sum = 0;
    double total = 0;
    for (const auto range : ranges) {
        for (auto index = std::max<std::size_t>(series.firstAtOrAfter(range.startS), 1) - 1; index < series.size();
             ++index) {
            const auto cover = coverOf(*this, index);
            if (cover.startS >= range.endS) {
                break;
            }
            const double sharedS = std::min(cover.endS, range.endS) - std::max(cover.startS, range.startS);
            if (const float value = series.trace.values()[index]; sharedS > 0 && !std::isnan(value)) {
                // A sample that straddles an end also tells of the other side, so it counts for less than its share.
                const double weight = sharedS * sharedS / cover.lengthS();
                samples.push_back({value, weight});
                sum += value * weight;
                total += weight;
            }
        }
    }
    if (total <= 0) {
        return std::nullopt;
    }
    Level level{sum / total};
    findMiddle(level, samples);
    return level;
}

Ranges Signal::whereAboveZero() const
{
    Ranges ranges;
    for (std::size_t index = 0; index < series.size(); ++index) {
        if (series.trace.values()[index] > 0) {
            ranges.push_back(coverOf(*this, index));
        }
    }
    return joined(std::move(ranges));
}

} // namespace jetbench
