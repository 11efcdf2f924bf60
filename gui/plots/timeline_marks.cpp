#include "gui/plots/timeline_marks.h"

#include "shared/base/text.h"
#include "shared/recording/user_marker.h"

namespace jetbench {
namespace {

std::vector<UserMarker> markersOnView(const TimelineState& state)
{
    auto markers = userMarkersOf(state.snapshot->recording);
    std::erase_if(markers, [&](const UserMarker& marker) { return !state.visible.contains(marker.timeS); });
    return markers;
}

} // namespace

void paintDeadline(QPainter& painter, const QCPAxisRect& area, double fps, const TimelineState& state)
{
    const auto rect = area.rect();
    const auto& time = *area.axis(QCPAxis::atBottom);
    const auto color = state.theme.danger;
    const int y = qRound(area.axis(QCPAxis::atLeft)->coordToPixel(1000 / fps));
    painter.setPen(QPen(color, 1, Qt::DashLine));
    painter.drawLine(rect.left(), y, rect.right(), y);
    const auto font = scaledFont(area.parentPlot()->font(), 0.85);
    const int height = QFontMetrics(font).height();
    const auto text = QString::fromStdString("Deadline: " + formatShort(fps) + " FPS");
    const QRect label(rect.left() + 1, y - height < rect.top() ? y + 1 : y - height,
                      QFontMetrics(font).horizontalAdvance(text) + 8, height);
    painter.fillRect(label, withAlpha(state.theme.surface, 0.8F));
    drawLine(painter, label.adjusted(3, 0, 0, 0), text, font, color);

    for (const auto& result : state.snapshot->results->cases) {
        if (!result.pipeline.rate || !result.pipeline.rate->deadline) {
            continue;
        }
        const auto& missed = result.pipeline.rate->deadline->missedFrames;
        for (auto frame = std::ranges::lower_bound(missed, state.visible.startS, {}, &TimeRange::endS);
             frame != missed.end() && frame->endS <= state.visible.endS;) {
            const int x = qRound(time.coordToPixel(frame->endS));
            painter.fillRect(x - 1, rect.top(), 2, 5, color);
            frame = std::ranges::lower_bound(frame + 1, missed.end(), time.pixelToCoord(x + 1), {}, &TimeRange::endS);
        }
    }
}

void paintMarkerLines(QPainter& painter, const QRect& area, const QCPAxis& time, const TimelineState& state)
{
    painter.setPen(QPen(state.theme.accent, 1, Qt::DotLine));
    for (const auto& marker : markersOnView(state)) {
        const int x = qRound(time.coordToPixel(marker.timeS));
        painter.drawLine(x, area.top(), x, area.bottom());
    }
}

void paintMarkerNames(QPainter& painter, const QRect& area, const QCPAxis& time, const TimelineState& state)
{
    const auto font = scaledFont(time.parentPlot()->font(), 0.9, QFont::DemiBold);
    const auto markers = markersOnView(state);
    int takenTo = area.left();
    for (auto marker = markers.begin(); marker != markers.end(); ++marker) {
        const int x = qRound(time.coordToPixel(marker->timeS));
        const int nextX = marker + 1 == markers.end() ? area.right() : qRound(time.coordToPixel((marker + 1)->timeS));
        const auto name = QString::fromStdString(marker->name);
        const int width = QFontMetrics(font).horizontalAdvance(name) + 8;
        painter.fillRect(x - 1, area.top() + 2, 2, area.height() - 2, state.theme.accent);
        // To the left where there is more room, as for one just dropped into a live view.
        const bool standsLeft = nextX - x < width && x - takenTo > nextX - x;
        const int left = standsLeft ? std::max(x - width, takenTo) + 4 : x + 5;
        const QRect room(left, area.top(), (standsLeft ? x : nextX) - left - 2, area.height());
        takenTo = std::max(x, left + (room.width() > 10 ? drawLine(painter, room, name, font, state.theme.accent) : 0));
    }
}

QPen penOf(const SensorLimit& limit, const Theme& theme)
{
    return {withAlpha(theme.color(limit.color), 0.75F), 1,
            limit.kind == SensorLimit::Kind::Rating ? Qt::DotLine : Qt::DashLine};
}

void paintLimit(QPainter& painter, const QCPAxisRect& area, const SensorLimit& limit, const Theme& theme)
{
    const int y = qRound(area.axis(QCPAxis::atLeft)->coordToPixel(limit.value));
    painter.setPen(penOf(limit, theme));
    painter.drawLine(area.left(), y, area.right(), y);
}

} // namespace jetbench
