#pragma once

#include "gui/plots/timeline_state.h"
#include "gui/plots/tracks.h"

class QPainter;

// A track with a row for each core, which is darker where the value is higher.
namespace jetbench {

/// The value that gets the darkest shade.
double fullShadeOf(const Track& track);
/// `share` is from 0 to 1.
QColor shadeOf(double share, const Theme& theme);
/// Where a column holds several samples, it shows the highest.
void paintShadedRows(QPainter& painter, const QRect& area, const Track& track, const TimelineState& state);

} // namespace jetbench
