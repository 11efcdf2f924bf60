#include "gui/plots/shaded_rows.h"

#include "gui/plots/plot_parts.h"

#include <cmath>

namespace jetbench {
namespace {

constexpr int shadeCount = 11;
constexpr int columnWidth = 2;
constexpr int noShade = -1;

std::vector<int> shadesOf(const Curve& curve, double fullValue, TimeRange visible, int columns)
{
    std::vector shades(columns, noShade);
    const auto columnAt = [&](double timeS) {
        return static_cast<int>(std::clamp((timeS - visible.startS) / visible.lengthS(), 0.0, 1.0) * columns);
    };
    const auto points = curve.series.forPixels(visible, columns, curve.begin, curve.end);
    for (std::size_t index = 1; index < points.size(); ++index) {
        const auto [timeS, value] = points[index];
        if (std::isnan(value) || timeS < visible.startS) {
            continue;
        }
        // A sample is about the time since the one before it.
        const int shade = qRound(std::clamp(value / fullValue, 0.0, 1.0) * (shadeCount - 1));
        const int first = columnAt(points[index - 1].timeS);
        for (int column = first; column < std::min(std::max(columnAt(timeS), first + 1), columns); ++column) {
            shades[column] = std::max(shades[column], shade);
        }
    }
    return shades;
}

} // namespace

double fullShadeOf(const Track& track)
{
    float highest = track.unit == "%" ? 100 : 1;
    for (const auto& entry : track.entries) {
        highest = std::max(highest, entry.curves[0].series.trace.extent(0, entry.curves[0].end).value_or(Extent()).max);
    }
    return highest;
}

QColor shadeOf(double share, const Theme& theme)
{
    const auto mixed = [share](int low, int high) { return qRound(std::lerp(low, high, share)); };
    const auto full = theme.isDark ? theme.accent.lighter(140) : theme.accent;
    return {mixed(theme.grid.red(), full.red()), mixed(theme.grid.green(), full.green()),
            mixed(theme.grid.blue(), full.blue())};
}

void paintShadedRows(QPainter& painter, const QRect& area, const Track& track, const TimelineState& state)
{
    const int rows = static_cast<int>(track.entries.size());
    const int columns = std::max(static_cast<int>(area.width() * std::min(state.pixelRatio, 1.0)) / columnWidth, 1);
    const auto xOf = [&](int column) { return area.left() + (column * area.width() / columns); };
    const auto yOf = [&](int row) { return area.top() + (row * area.height() / rows); };
    const int gap = area.height() >= 5 * rows ? 1 : 0;
    const double fullValue = fullShadeOf(track);

    std::array<QList<QRect>, shadeCount> rectsByShade;
    for (int row = 0; row < rows; ++row) {
        const auto shades = shadesOf(track.entries[row].curves[0], fullValue, state.visible, columns);
        for (int start = 0, end = 1; end <= columns; ++end) {
            if (end < columns && shades[end] == shades[start]) {
                continue;
            }
            if (shades[start] != noShade) {
                rectsByShade.at(shades[start])
                    .emplaceBack(xOf(start), yOf(row), xOf(end) - xOf(start), yOf(row + 1) - yOf(row) - gap);
            }
            start = end;
        }
    }
    for (int shade = 0; shade < shadeCount; ++shade) {
        fillRects(painter, rectsByShade.at(shade), shadeOf(shade / (shadeCount - 1.0), state.theme));
    }
}

} // namespace jetbench
