#pragma once

#include "gui/plots/plot_parts.h"
#include "gui/plots/timeline_state.h"
#include "shared/analysis/readiness/sensor_limits.h"

namespace jetbench {

/// The line of a frame rate, and a mark above it for each frame that missed it.
void paintDeadline(QPainter& painter, const QCPAxisRect& area, double fps, const TimelineState& state);
/// A line through a track for each of the user's markers.
void paintMarkerLines(QPainter& painter, const QRect& area, const QCPAxis& time, const TimelineState& state);
void paintMarkerNames(QPainter& painter, const QRect& area, const QCPAxis& time, const TimelineState& state);

QPen penOf(const SensorLimit& limit, const Theme& theme);
void paintLimit(QPainter& painter, const QCPAxisRect& area, const SensorLimit& limit, const Theme& theme);

} // namespace jetbench
