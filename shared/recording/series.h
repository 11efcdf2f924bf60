#pragma once

#include "shared/recording/trace.h"

namespace jetbench {

struct TimeRange {
    double startS = 0;
    double endS = 0;

    double lengthS() const { return endS - startS; }
    bool contains(double timeS) const { return timeS >= startS && timeS <= endS; }

    bool operator==(const TimeRange&) const = default;
};

struct Point {
    double timeS = 0;
    float value = 0; ///< Missing (NaN) breaks the line.
};

/// Values in time order. Cheap to copy.
struct Series {
    Column<double> timesS;
    Trace trace;

    std::size_t size() const { return trace.size(); }
    std::size_t firstAtOrAfter(double timeS) const;

    /// The value closest to `timeS`, unless it is missing or further away than `toleranceS`.
    std::optional<Point> nearest(double timeS, double toleranceS) const;

    /// What a plot needs of the entries [begin, end): at most a lowest and a highest value for each pixel of the
    /// visible range, so that no spike is lost, and one neighbour on each side for the line to run to.
    std::vector<Point> forPixels(TimeRange visible, int pixels, std::size_t begin, std::size_t end) const;
};

} // namespace jetbench
