#pragma once

#include "gui/plots/time_view.h"
#include "gui/plots/timeline_state.h"
#include "gui/plots/track_source.h"

#include <QTimer>
#include <QWidget>

class QCustomPlot;
class QMenu;

namespace jetbench {

class TimelineFigure;
class TrackArrangement;
class TrackHandles;

/// The timeline that the user works with: crosshair, selection, zoom, pan and following.
class TimelineView : public QWidget {
    Q_OBJECT

public:
    explicit TimelineView(TrackArrangement& arrangement, QWidget* parent = nullptr);
    ~TimelineView() override;

    /// The view starts afresh for another recording, and holds for a later snapshot of the same one.
    void setSnapshot(SnapshotPtr snapshot);
    /// In place of a snapshot.
    void setOverlay(const Overlay& overlay);
    void setTheme(const Theme& theme);

    TimeRange visibleRange() const { return m_view.visible(); }
    /// Nothing while all of the recording is on view.
    std::optional<TimeRange> zoomedRange() const
    {
        return m_view.showsWhole() ? std::nullopt : std::optional(visibleRange());
    }
    bool isFollowing() const { return m_view.isFollowing(); }
    void setFollowing(bool follows);
    void showWhole();

    /// Brings it into view and marks it, in place of what the user had picked.
    void showInterval(TimeRange range);
    void clearSelection();
    std::optional<TimeRange> selection() const { return m_selection; }
    std::optional<double> crosshairS() const;
    /// How many points the track with that id had when it was last drawn.
    int drawnPointCount(const QString& trackId) const;
    /// Where its title was last drawn; empty for a track that is not on view.
    QRect handleOf(const QString& trackId) const;
    /// Likewise, its curves.
    QRect curvesAreaOf(const QString& trackId) const;
    QStringList legendOf(const QString& trackId) const;

    /// With the entries to show, hide and scale its tracks.
    void fillTrackMenu(QMenu& menu) const;

signals:
    void viewChanged();
    /// By a click or a drag; without a range when that is dropped.
    void picked(std::optional<jetbench::TimeRange> range);
    /// For entries before the view's own. The id is empty outside the tracks that have curves.
    void contextMenuOpening(QMenu& menu, const QString& trackId);

protected:
    bool event(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void moveCrosshair(std::optional<double> x);
    void pickAround(double timeS);
    /// Within the view.
    double timeAt(double x) const;
    double secondsPerPixel() const;
    QString toolTipAt(QPoint position) const;
    void viewMoved();
    void scheduleRedraw();
    void redraw();

    TrackArrangement& m_arrangement;
    QCustomPlot* m_plot;
    std::unique_ptr<TimelineFigure> m_figure;
    TrackHandles* m_handles;
    TrackSource m_source;
    std::optional<std::vector<Track>> m_tracks; ///< Kept while only the view moves.
    Theme m_theme = Theme::light();
    TimeView m_view;
    std::optional<double> m_pointerX;
    enum class Drag : std::uint8_t { None, Click, Select, Pan };
    Drag m_drag = Drag::None;
    double m_dragX = 0;
    double m_dragStartS = 0;
    std::optional<TimeRange> m_selection;
    QTimer m_redrawTimer;
};

} // namespace jetbench
