#include "shared/recording/series.h"

#include <cmath>

namespace jetbench {
namespace {

/// Searches outwards from a guess. Samples come evenly, and a search of the whole would miss the cache at every turn.
std::size_t countBefore(double timeS, std::span<const double> timesS, std::size_t guess)
{
    std::size_t low = std::min(guess, timesS.size());
    std::size_t high = low;
    for (std::size_t stride = 1; low > 0 && timesS[low - 1] >= timeS; stride *= 4) {
        low -= std::min(stride, low);
    }
    for (std::size_t stride = 1; high < timesS.size() && timesS[high] < timeS; stride *= 4) {
        high = std::min(high + stride, timesS.size());
    }
    const auto between = timesS.subspan(low, high - low);
    return low + static_cast<std::size_t>(std::ranges::lower_bound(between, timeS) - between.begin());
}

void addPair(std::vector<Point>& points, TimeRange range, std::optional<Extent> extent, bool falls)
{
    const auto [low, high] = extent.value_or(Extent{missingValue, missingValue});
    points.emplace_back(range.startS, falls ? high : low);
    points.emplace_back(range.endS, falls ? low : high);
}

} // namespace

std::size_t Series::firstAtOrAfter(double timeS) const
{
    const auto times = timesS.values();
    return static_cast<std::size_t>(std::ranges::lower_bound(times, timeS) - times.begin());
}

std::optional<Point> Series::nearest(double timeS, double toleranceS) const
{
    if (size() == 0) {
        return std::nullopt;
    }
    std::size_t index = std::min(firstAtOrAfter(timeS), size() - 1);
    if (index > 0 && timeS - timesS[index - 1] < timesS[index] - timeS) {
        --index;
    }
    const Point point{timesS[index], trace.values()[index]};
    if (std::isnan(point.value) || std::abs(point.timeS - timeS) > toleranceS) {
        return std::nullopt;
    }
    return point;
}

std::vector<Point> Series::forPixels(TimeRange visible, int pixels, std::size_t begin, std::size_t end) const
{
    std::vector<Point> points;
    const auto values = trace.values();
    const auto indexAt = [&](double timeS) { return std::clamp(firstAtOrAfter(timeS), begin, end); };
    const auto addAsIs = [&](std::size_t from, std::size_t to) {
        for (std::size_t index = from; index < to; ++index) {
            points.emplace_back(timesS[index], values[index]);
        }
    };

    points.reserve((2 * pixels) + 2);
    std::size_t from = indexAt(visible.startS);
    addAsIs(from > begin ? from - 1 : from, from);
    const double pixelS = visible.lengthS() / pixels;
    for (std::size_t pixel = 1, edge = from, perPixel = 0; std::cmp_less_equal(pixel, pixels) && from < end; ++pixel) {
        const double edgeS = visible.startS + (visible.lengthS() * static_cast<double>(pixel) / pixels);
        perPixel = countBefore(edgeS, timesS.values().subspan(edge, end - edge), perPixel);
        edge += perPixel;
        // In a view of hours, each pixel's edge is in memory that no cache holds.
        __builtin_prefetch(&timesS[std::min(edge + (8 * perPixel), end - 1)]);
        // Whole blocks are far quicker to sum up, and move a sample by less than a pixel.
        const bool takesBlocks = perPixel >= 4 * Trace::blockSize && std::cmp_less(pixel, pixels) &&
                                 edge + Trace::blockSize < end && timesS[edge] < edgeS + pixelS;
        const std::size_t to = takesBlocks ? edge - (edge % Trace::blockSize) : edge;
        if (to - from <= 2) {
            addAsIs(from, to);
        } else if (takesBlocks) {
            addPair(points, {edgeS - (0.75 * pixelS), edgeS - (0.25 * pixelS)}, trace.extent(from, to), pixel % 2 == 0);
        } else {
            const TimeRange sampled{timesS[std::max(from, edge - std::max<std::size_t>(perPixel, 1))], timesS[to - 1]};
            addPair(points, sampled, trace.extent(from, to), values[from] > values[to - 1]);
        }
        from = to;
    }
    addAsIs(from, std::min(from + 1, end));
    return points;
}

} // namespace jetbench
