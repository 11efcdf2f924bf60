#pragma once

#include "gui/plots/theme.h"
#include "shared/analysis/snapshot.h"

namespace jetbench {

// Fixed, so that the tracks' edges line up and hold still while labels change.
inline constexpr int timelineLeftMargin = 58;
inline constexpr int timelineRightMargin = 18;

/// Below it, a plot saves room on its headings.
inline constexpr int narrowWidth = 560;

/// All that a drawing of the timeline depends on.
struct TimelineState {
    SnapshotPtr snapshot;
    Theme theme;
    TimeRange visible;
    std::optional<double> crosshairS;
    std::optional<TimeRange> selection;
    bool hasHandles = false; ///< For collapsing and moving tracks; a saved plot has none.
    QString heldTrackId;
    QString namesShadesOn; ///< The track whose legend explains the slow and throttled intervals.
    int width = 0;
    double pixelRatio = 1; ///< How many columns of points a curve gets for each pixel of the width.

    int plotWidth() const { return std::max(width - timelineLeftMargin - timelineRightMargin, 1); }
    bool isNarrow() const { return width < narrowWidth; }
};

} // namespace jetbench
