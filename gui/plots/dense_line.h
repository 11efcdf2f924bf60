#pragma once

#include <QPainter>

#include <span>
#include <vector>

namespace jetbench {

struct DenseLine {
    std::vector<QPointF> points;
    QColor color;
};

/// Draws a thin line without smoothing, as one upright stroke for each column of pixels. For a noisy trace that is
/// many times faster than Qt's own lines. The points go from left to right, and a NaN breaks the line.
void drawDenseLines(QPainter& painter, std::span<const DenseLine> lines, const QRect& area);

} // namespace jetbench
