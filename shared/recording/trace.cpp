#include "shared/recording/trace.h"

namespace jetbench {
namespace {

constexpr Extent emptyExtent{std::numeric_limits<float>::infinity(), -std::numeric_limits<float>::infinity()};

// With `other` second, std::min and std::max pass over a missing (NaN) value.
Extent merged(Extent extent, Extent other)
{
    return {std::min(extent.min, other.min), std::max(extent.max, other.max)};
}

} // namespace

void Trace::expect(std::size_t count)
{
    m_values.expect(count);
    for (auto& summary : m_summaries) {
        summary.expect(count /= blockSize);
    }
}

void Trace::summariseFullBlocks()
{
    std::size_t count = m_values.size();
    for (std::size_t level = 0; count % blockSize == 0; ++level, count /= blockSize) {
        if (level == m_summaries.size()) {
            m_summaries.emplace_back();
        }
        m_summaries[level].append(extentAt(level, count - blockSize, count));
    }
}

std::optional<Extent> Trace::extent(std::size_t begin, std::size_t end) const
{
    Extent result = emptyExtent;
    for (std::size_t level = 0; begin < end; ++level) {
        // Take the ragged ends at this level and leave the whole blocks between them to the next.
        const std::size_t firstBlock = (begin + blockSize - 1) / blockSize;
        const std::size_t lastBlock = end / blockSize;
        if (firstBlock >= lastBlock) {
            result = merged(result, extentAt(level, begin, end));
            break;
        }
        result = merged(result, extentAt(level, begin, firstBlock * blockSize));
        result = merged(result, extentAt(level, lastBlock * blockSize, end));
        begin = firstBlock;
        end = lastBlock;
    }
    return result.min <= result.max ? std::optional(result) : std::nullopt;
}

Extent Trace::extentAt(std::size_t level, std::size_t begin, std::size_t end) const
{
    Extent result = emptyExtent;
    if (level == 0) {
        for (const float value : m_values.values().subspan(begin, end - begin)) {
            result = merged(result, {value, value});
        }
    } else {
        for (const auto block : m_summaries[level - 1].values().subspan(begin, end - begin)) {
            result = merged(result, block);
        }
    }
    return result;
}

} // namespace jetbench
