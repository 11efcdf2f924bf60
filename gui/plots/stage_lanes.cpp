#include "gui/plots/stage_lanes.h"

#include "gui/plots/plot_parts.h"
#include "shared/base/text.h"
#include "shared/stats/stage_tree.h"

#include <algorithm>

namespace jetbench {

namespace {

/// The cases' bright colours, and then those of the runs that differ from them.
QColor stageColor(std::size_t index, const Theme& theme)
{
    constexpr std::size_t brightColors = 6;
    constexpr std::array<std::size_t, 4> otherColors{0, 5, 6, 3};
    return index < brightColors || index >= brightColors + otherColors.size()
               ? theme.caseColor(index)
               : theme.sideColor(otherColors.at(index - brightColors));
}

} // namespace

struct StageLanes::Scale {
    QRect row;
    TimeRange visible;

    int xOf(double timeS) const
    {
        return row.left() + qRound(std::clamp((timeS - visible.startS) / visible.lengthS(), 0.0, 1.0) * row.width());
    }
    double timeOf(int x) const { return visible.startS + (visible.lengthS() * (x - row.left()) / row.width()); }
};

StageLanes::StageLanes(const Recording& recording, const Theme& theme) : m_theme(theme)
{
    constexpr std::size_t mostLanes = 8;
    std::vector<const CaseRun*> runs(recording.runs.size());
    std::ranges::transform(recording.runs, runs.begin(), [](const CaseRun& run) { return &run; });
    auto rows = StageTree(runs).rows();
    std::erase_if(rows, [](const StageRow& row) { return row.isRemainder; });
    std::vector<std::string> threads(rows.size());
    std::ranges::transform(rows, threads.begin(), &StageRow::thread);

    std::ranges::stable_sort(rows, {}, &StageRow::depth); // The outer ones get the lanes and the first colours.
    for (const auto& row : rows) {
        auto lane = std::ranges::find_if(
            m_lanes, [&](const Lane& each) { return each.thread == row.thread && each.depth == row.depth; });
        if (lane == m_lanes.end() && m_lanes.size() == mostLanes) {
            continue;
        }
        lane = lane != m_lanes.end() ? lane : m_lanes.insert(lane, {row.thread, row.depth});
        const auto name = QString::fromStdString(row.name);
        const auto known = std::ranges::find(m_legend, name, [](const auto& entry) { return entry.first; });
        const auto fresh = row.isWaiting ? theme.color(ColorRole::Other) : stageColor(m_legend.size(), theme);
        const auto color = known != m_legend.end() ? known->second : m_legend.emplaceBack(name, fresh).second;
        for (const auto& [run, stage] : row.sources) {
            lane->stages.push_back({*stage, color});
        }
    }
    std::ranges::stable_sort(m_lanes, {}, [&](const Lane& lane) { return std::ranges::find(threads, lane.thread); });
}

void StageLanes::paint(QPainter& painter, const QRect& area, TimeRange visible, const QFont& font) const
{
    for (int index = 0; index < count(); ++index) {
        const int top = area.top() + (area.height() * index / count());
        const Scale scale{{area.left(), top, area.width(), (area.height() / count()) - 1}, visible};
        std::vector<const Stage*> onView;
        std::size_t ranges = 0;
        std::size_t mostOfOne = 1;
        for (const auto& stage : m_lanes[index].stages) {
            if (const auto own = stage.recorded.rangesAround(visible).size(); own > 0) {
                onView.push_back(&stage);
                ranges += own;
                mostOfOne = std::max(mostOfOne, own);
            }
        }
        if (std::cmp_greater(ranges, area.width() / 3)) {
            // A column holds several frames, or it would show their rhythm in place of their shares.
            paintShares(painter, onView, scale, std::clamp(4 * area.width() / static_cast<int>(mostOfOne), 2, 40));
            continue;
        }
        for (const auto* stage : onView) {
            paintBoxes(painter, *stage, scale, font);
        }
    }
}

QString StageLanes::describeAt(double timeS, double height) const
{
    if (m_lanes.empty()) {
        return {};
    }
    const auto& lane = m_lanes[std::clamp(static_cast<int>(height * count()), 0, count() - 1)];
    std::vector<std::string> lines;
    for (const auto& stage : lane.stages) {
        for (const auto& range : stage.recorded.rangesAround({timeS, timeS})) {
            lines.push_back(stage.recorded.record->name + ": " + formatNumber(range.busyMs) + " ms" +
                            (range.count > 1 ? " in " + std::to_string(range.count) + " ranges" : ""));
        }
    }
    lines.resize(std::clamp<std::size_t>(lines.size(), 1, 10), "No stage");
    lines.push_back("Thread: " + lane.thread);
    return QString::fromStdString(joinNonEmpty(lines, "\n"));
}

void StageLanes::paintBoxes(QPainter& painter, const Stage& stage, const Scale& scale, const QFont& font) const
{
    const auto name = QString::fromStdString(stage.recorded.record->name);
    const QFontMetrics metrics(font);
    for (const auto& range : stage.recorded.rangesAround(scale.visible)) {
        QRect box = scale.row;
        box.setLeft(scale.xOf(range.startS));
        box.setWidth(std::max(scale.xOf(range.endS) - box.left(), 1));
        box.setRight(box.right() - (box.width() > 5 ? 1 : 0));
        if (range.count > 1) { // A summary is as tall as its share.
            const double share = std::min(range.busyMs / std::max(1000 * (range.endS - range.startS), 1e-9), 1.0);
            box.setTop(box.bottom() + 1 - std::max(qRound(share * box.height()), 1));
        }
        painter.fillRect(box, range.count > 1 ? withAlpha(stage.color, 0.5F) : stage.color);
        if (range.count == 1 && box.width() >= 40 && box.height() >= metrics.height() - 3) {
            const auto timed = name + ' ' + QString::fromStdString(formatNumber(range.busyMs)) + " ms";
            drawLine(painter, box.adjusted(4, 0, -2, 0),
                     metrics.horizontalAdvance(timed) < box.width() - 6 ? timed : name, font,
                     stage.color.lightness() > 150 ? QColor(Qt::black) : m_theme.surface);
        }
    }
}

void StageLanes::paintShares(QPainter& painter, const std::vector<const Stage*>& stages, const Scale& scale, int step)
{
    const auto& row = scale.row;
    for (int x = row.left(); x <= row.right(); x += step) {
        const int width = std::min(step, row.right() + 1 - x);
        const TimeRange column{scale.timeOf(x), scale.timeOf(x + width)};
        double share = 0;
        int top = row.bottom() + 1;
        for (const auto* stage : stages) {
            share = std::min(share + (stage->recorded.busyS(column) / column.lengthS()), 1.0);
            if (const int next = row.bottom() + 1 - qRound(share * row.height()); next < top) {
                painter.fillRect(x, next, width, top - next, stage->color);
                top = next;
            }
        }
    }
}

} // namespace jetbench
