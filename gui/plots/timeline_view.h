#pragma once

#include "gui/plots/time_view.h"
#include "gui/plots/timeline_state.h"

#include <QTimer>
#include <QWidget>

class QCustomPlot;

namespace jetbench {

class TimelineFigure;

/// The timeline that the user works with: crosshair, zoom, pan and following.
class TimelineView : public QWidget {
    Q_OBJECT

public:
    explicit TimelineView(QWidget* parent = nullptr);
    ~TimelineView() override;

    /// The view starts afresh for another recording, and holds for a later snapshot of the same one.
    void setSnapshot(SnapshotPtr snapshot);
    void setTheme(const Theme& theme);

    TimeRange visibleRange() const { return m_view.visible(); }
    bool isFollowing() const { return m_view.isFollowing(); }
    void setFollowing(bool follows);
    void showWhole();

    std::optional<double> crosshairS() const;
    /// How many points the track with that id had when it was last drawn.
    int drawnPointCount(const QString& trackId) const;

signals:
    void viewChanged();
    /// The id is empty outside the tracks.
    void contextMenuRequested(const QString& trackId, const QPoint& globalPosition);

protected:
    bool event(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void moveCrosshair(std::optional<double> x);
    double secondsPerPixel() const;
    QString toolTipAt(QPoint position) const;
    void viewMoved();
    void scheduleRedraw();
    void redraw();

    QCustomPlot* m_plot;
    std::unique_ptr<TimelineFigure> m_figure;
    SnapshotPtr m_snapshot;
    Theme m_theme = Theme::light();
    TimeView m_view;
    std::optional<double> m_pointerX;
    double m_dragX = 0;
    QTimer m_redrawTimer;
};

} // namespace jetbench
