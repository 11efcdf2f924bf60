#pragma once

#include "gui/state/track_arrangement.h"

#include <QWidget>

class QKeyEvent;
class QMouseEvent;

namespace jetbench {

class TimelineFigure;
class TrackPanel;

/// Lets the user collapse, reorder, resize and hide a timeline's tracks, by their titles and edges or by keys. It takes
/// those events before the view gets them.
class TrackHandles : public QObject {
    Q_OBJECT

public:
    TrackHandles(QWidget& view, const TimelineFigure& figure, TrackArrangement& arrangement);

    /// The track that is being dragged, or that the keys act on; empty for none.
    const QString& heldId() const { return m_heldId; }
    /// Past the next track on view: -1 is up and 1 is down.
    void shift(const QString& id, int direction);

    /// By a step: -1 is shorter and 1 is taller.
    void resize(const QString& id, int direction);

    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void heldChanged();

private:
    bool takeMouse(const QMouseEvent& event);
    bool takeKey(const QKeyEvent& event);
    bool takeMouseAtEdge(const QMouseEvent& event);
    /// The next one whose height can give way; null if there is none.
    const TrackPanel* resizableBelow(const TrackPanel& panel) const;
    void dragTo(int y);
    void dragEdgeTo(int y);
    QStringList ids(bool withHidden) const;
    void hold(const QString& id);

    QWidget& m_view;
    const TimelineFigure& m_figure;
    TrackArrangement& m_arrangement;
    QString m_heldId;
    std::optional<int> m_pressY;
    bool m_isDragging = false;
    QString m_resizedId; ///< Of the track whose lower edge is being dragged.
};

} // namespace jetbench
