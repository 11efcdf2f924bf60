#pragma once

#include "gui/plots/axis_ticks.h"
#include "gui/plots/plot_parts.h"
#include "gui/plots/track_heading.h"

namespace jetbench {

/// One track in a plot: a heading with legend and values, and below it the curves. A collapsed track is its heading
/// alone, and so is an empty one, which then says why.
class TrackPanel {
public:
    /// Adds itself at the bottom of `rows`.
    TrackPanel(QCPLayoutGrid& rows, const TimelineState& state, int rowHeight);

    /// The tracks share the height that their headings leave, by their weights.
    void show(Track track, const Ticks& timeTicks, double weight);
    /// Ticks depend on the height, which is known only once the layout is.
    void placeTicks();

    const Track& track() const { return m_track; }
    const TrackHeading& heading() const { return *m_heading; }
    /// Of heading and curves.
    QRect area() const { return {m_headingRow->outerRect().topLeft(), m_area->outerRect().bottomRight()}; }
    QRect curvesArea() const { return m_area->rect(); }
    /// The title and the arrow before it.
    QRect handle() const { return m_heading->handle(m_headingRow->rect().top()); }
    /// Lanes take the height that they need.
    bool isResizable() const { return m_track.hasPlot() && !m_track.lanes; }
    bool covers(int y) const { return !m_track.isHidden && y >= area().top() && y <= area().bottom(); }
    bool headingCovers(int y) const { return y >= m_headingRow->rect().top() && y <= m_headingRow->rect().bottom(); }
    int pointCount() const;
    QString describeStageAt(QPoint position) const;

private:
    void addLayers();
    void limitHeight();
    /// Returns the extent of what it drew.
    std::optional<Extent> drawCurves();
    void drawCurve(QCPGraph& graph, std::vector<Point> points, const LegendEntry& entry, bool isFaint) const;
    /// Moved by its offset.
    std::vector<Point> visiblePoints(const Curve& curve) const;
    void fitValues(std::optional<Extent> extent);

    QCPLayoutGrid& m_rows;
    QCustomPlot& m_plot;
    const TimelineState& m_state;
    int m_rowHeight;
    Track m_track;
    std::unique_ptr<TrackHeading> m_heading;
    PaintedRow* m_headingRow;
    QCPAxisRect* m_area;
    std::vector<QCPGraph*> m_graphs;
    int m_areaRow;
};

} // namespace jetbench
