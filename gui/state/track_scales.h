#pragma once

namespace jetbench {

/// The choices about the value axes, in the window and in a saved figure.
struct TrackScales {
    bool isLatencyLinear = false;
    bool fitsSensorsToData = false; ///< Otherwise an axis reaches the total, the rating or the trip point.

    bool operator==(const TrackScales&) const = default;
};

} // namespace jetbench
