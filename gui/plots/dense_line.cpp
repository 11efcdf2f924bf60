#include "gui/plots/dense_line.h"

#include <cmath>
#include <limits>

namespace jetbench {
namespace {

/// The rows that a line touches in one column; empty to begin with.
struct Stroke {
    int top = std::numeric_limits<int>::max();
    int bottom = -1;

    void include(Stroke other) { *this = {std::min(top, other.top), std::max(bottom, other.bottom)}; }
};

void addSegment(std::span<Stroke> strokes, QPointF from, QPointF to, int height)
{
    const double width = to.x() - from.x();
    const auto yAt = [&](double x, double ifUpright) {
        return width > 0 ? from.y() + ((to.y() - from.y()) * std::clamp((x - from.x()) / width, 0.0, 1.0)) : ifUpright;
    };
    // Neighbours out of view can lie further away than an int reaches.
    const auto within = [](double position, int count) {
        return static_cast<int>(std::clamp(position + 1, 0.0, count + 1.0)) - 1;
    };
    const auto columnCount = static_cast<int>(strokes.size());
    const int last = std::min(within(to.x(), columnCount), columnCount - 1);
    for (int column = std::max(within(from.x(), columnCount), 0); column <= last; ++column) {
        const int entry = within(yAt(column, from.y()), height);
        const int exit = within(yAt(column + 1, to.y()), height);
        strokes[column].include({std::max(std::min(entry, exit), 0), std::min(std::max(entry, exit), height - 1)});
    }
}

} // namespace

void drawDenseLine(QPainter& painter, std::span<const QPointF> points, const QRect& area, const QColor& color)
{
    const double ratio = painter.deviceTransform().m11(); // Of a dense screen, or a picture's scale.
    const auto size = area.size() * ratio;
    std::vector<Stroke> strokes(std::max(size.width(), 0));
    std::optional<QPointF> previous;
    for (const auto point : points) {
        if (std::isfinite(point.y())) {
            const auto inPixels = (point - area.topLeft()) * ratio;
            addSegment(strokes, previous.value_or(inPixels), inPixels, size.height());
            previous = inPixels;
        } else {
            previous.reset();
        }
    }

    Stroke all;
    std::ranges::for_each(strokes, [&](Stroke stroke) { all.include(stroke); });
    if (all.top > all.bottom) {
        return;
    }
    const int thickness = std::max(qRound(ratio), 1);
    QImage image(size.width(), all.bottom - all.top + thickness, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio);
    image.fill(Qt::transparent);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    const QRgb ink = color.rgb();
    for (qsizetype column = 0, width = size.width(); column < width; ++column) {
        Stroke stroke; // Wide enough to close a band whose points were thinned for a smaller picture.
        for (auto source = std::max<qsizetype>(column - thickness + 1, 0); source < std::min(column + thickness, width);
             ++source) {
            stroke.include(strokes[source]);
        }
        for (int row = stroke.top; row < stroke.bottom + thickness && stroke.top <= stroke.bottom; ++row) {
            pixels[((row - all.top) * width) + column] = ink;
        }
    }
    painter.drawImage(area.topLeft() + QPointF(0, all.top / ratio), image);
}

} // namespace jetbench
