#pragma once

#include "shared/recording/column.h"

#include <limits>
#include <optional>
#include <vector>

namespace jetbench {

inline constexpr float missingValue = std::numeric_limits<float>::quiet_NaN();

struct Extent {
    float min;
    float max;

    bool operator==(const Extent&) const = default;
};

/// A column of values with min/max summaries, so that the extent of any interval takes logarithmic time.
class Trace {
public:
    static constexpr std::size_t blockSize = 32;

    void append(float value)
    {
        m_values.append(value);
        if (m_values.size() % blockSize == 0) {
            summariseFullBlocks();
        }
    }

    /// See `Column::expect`.
    void expect(std::size_t count);

    std::span<const float> values() const { return m_values.values(); }
    std::size_t size() const { return m_values.size(); }

    /// Of the values in [begin, end) that are not missing; nothing if all are.
    std::optional<Extent> extent(std::size_t begin, std::size_t end) const;

private:
    void summariseFullBlocks();
    Extent extentAt(std::size_t level, std::size_t begin, std::size_t end) const;

    Column<float> m_values;
    /// Each entry sums up one full block of the level below. Level 0 is the values.
    std::vector<Column<Extent>> m_summaries;
};

} // namespace jetbench
