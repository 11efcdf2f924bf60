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
    // Neighbours out of view can lie further away than an int reaches.
    const auto within = [](double position, int count) {
        return static_cast<int>(std::clamp(position + 1, 0.0, count + 1.0)) - 1;
    };
    const auto columnCount = static_cast<int>(strokes.size());
    const int last = std::min(within(to.x(), columnCount), columnCount - 1);
    const auto rowAt = [&](double x) {
        return within(from.y() + ((to.y() - from.y()) * (x - from.x()) / width), height);
    };
    for (int column = std::max(within(from.x(), columnCount), 0); column <= last; ++column) {
        const int entry = column <= from.x() ? within(from.y(), height) : rowAt(column);
        const int exit = column + 1 >= to.x() ? within(to.y(), height) : rowAt(column + 1);
        strokes[column].include({std::max(std::min(entry, exit), 0), std::min(std::max(entry, exit), height - 1)});
    }
}

std::vector<Stroke> strokesOf(std::span<const QPointF> points, const QRect& area, double ratio)
{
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
    return strokes;
}

void paintStrokes(std::span<const Stroke> strokes, QRgb ink, int thickness, QImage& image, int imageTop)
{
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    for (qsizetype column = 0, width = image.width(); column < width; ++column) {
        Stroke stroke; // Wide enough to close a band whose points were thinned for a smaller picture.
        for (auto source = std::max<qsizetype>(column - thickness + 1, 0); source < std::min(column + thickness, width);
             ++source) {
            stroke.include(strokes[source]);
        }
        for (int row = stroke.top; row < stroke.bottom + thickness && stroke.top <= stroke.bottom; ++row) {
            pixels[((row - imageTop) * width) + column] = ink;
        }
    }
}

} // namespace

void drawDenseLines(QPainter& painter, std::span<const DenseLine> lines, const QRect& area)
{
    const double ratio = painter.deviceTransform().m11(); // Of a dense screen, or a picture's scale.
    std::vector<std::vector<Stroke>> strokes;
    Stroke all;
    for (const auto& line : lines) {
        std::ranges::for_each(strokes.emplace_back(strokesOf(line.points, area, ratio)),
                              [&](Stroke stroke) { all.include(stroke); });
    }
    if (all.top > all.bottom) {
        return;
    }
    const int thickness = std::max(qRound(ratio), 1);
    QImage image((area.size() * ratio).width(), all.bottom - all.top + thickness, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio);
    image.fill(Qt::transparent);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        paintStrokes(strokes[index], lines[index].color.rgb(), thickness, image, all.top);
    }
    painter.drawImage(area.topLeft() + QPointF(0, all.top / ratio), image);
}

} // namespace jetbench
