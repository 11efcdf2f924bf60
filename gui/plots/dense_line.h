#pragma once

#include <QPainter>

#include <span>

namespace jetbench {

/// Draws a thin line without smoothing, as one upright stroke for each column of pixels. For a noisy trace that is
/// many times faster than Qt's own lines. The points go from left to right, and a NaN breaks the line.
void drawDenseLine(QPainter& painter, std::span<const QPointF> points, const QRect& area, const QColor& color);

} // namespace jetbench
