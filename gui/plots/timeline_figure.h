#pragma once

#include "gui/plots/track_panel.h"

#include <deque>

namespace jetbench {

/// The timeline in a plot: bands on top, stacked tracks, one time axis. The window and saved figures share it.
class TimelineFigure {
public:
    /// Adds itself below whatever the plot's layout holds.
    explicit TimelineFigure(QCustomPlot& plot);

    /// The caller then has the plot drawn.
    void show(TimelineState state, std::vector<Track> tracks);
    /// Of all but the curves.
    int fixedHeight() const;
    /// The least of the tracks' shares of the rest.
    double smallestShare() const { return m_smallestShare; }
    /// Both need only the plot's overlay layer drawn again.
    void setSelection(std::optional<TimeRange> range) { m_state.selection = range; }
    void setCrosshair(std::optional<double> timeS) { m_state.crosshairS = timeS; }

    double timeAt(double x) const { return m_ruler->axis(QCPAxis::atBottom)->pixelToCoord(x); }
    const TrackPanel* panelAt(int y) const;
    const TrackPanel* panelOf(const QString& trackId) const;
    const std::deque<TrackPanel>& panels() const { return m_panels; }
    bool bandsCover(int y) const { return y <= m_bands->rect().bottom(); }

private:
    void paintCrosshairTime(QPainter& painter, const QRect& area) const;

    QCustomPlot& m_plot;
    int m_rowHeight;
    TimelineState m_state;
    PaintedRow* m_bands;
    PaintedRow* m_markers;
    QCPLayoutGrid* m_rows;
    QCPAxisRect* m_ruler;
    double m_smallestShare = 1;
    std::deque<TrackPanel> m_panels;
};

} // namespace jetbench
