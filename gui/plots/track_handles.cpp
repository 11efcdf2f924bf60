#include "gui/plots/track_handles.h"

#include "gui/plots/timeline_figure.h"

namespace jetbench {

TrackHandles::TrackHandles(QWidget& view, const TimelineFigure& figure, TrackArrangement& arrangement)
    : QObject(&view), m_view(view), m_figure(figure), m_arrangement(arrangement)
{
    view.installEventFilter(this);
}

void TrackHandles::shift(const QString& id, int direction)
{
    const auto onView = ids(false);
    m_arrangement.move(id, onView.value(onView.indexOf(id) + direction), ids(true));
}

bool TrackHandles::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::KeyPress) {
        return takeKey(dynamic_cast<QKeyEvent&>(*event));
    }
    if (event->type() == QEvent::FocusOut) {
        hold({});
    }
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    return mouse != nullptr && takeMouse(*mouse);
}

bool TrackHandles::takeMouse(const QMouseEvent& event)
{
    const auto position = event.position().toPoint();
    if (m_pressY && event.type() == QEvent::MouseMove) {
        m_isDragging = m_isDragging || std::abs(position.y() - *m_pressY) >= QApplication::startDragDistance();
        dragTo(position.y());
        return true;
    }
    if (m_pressY && event.type() == QEvent::MouseButtonRelease) {
        if (!std::exchange(m_isDragging, false)) {
            m_arrangement.toggleCollapsed(m_heldId);
        }
        m_pressY.reset();
        hold({});
        return true;
    }
    const auto* panel = m_figure.panelAt(position.y());
    const bool isOnHandle = panel != nullptr && panel->handle().contains(position);
    m_view.setCursor(isOnHandle ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (isOnHandle && event.button() == Qt::LeftButton && event.type() != QEvent::MouseButtonRelease) {
        m_pressY = position.y();
        hold(panel->track().id);
        return true;
    }
    return false;
}

bool TrackHandles::takeKey(const QKeyEvent& event)
{
    if (event.key() == Qt::Key_Space && !m_heldId.isEmpty()) {
        m_arrangement.toggleCollapsed(m_heldId);
        return true;
    }
    if (event.key() == Qt::Key_Escape) {
        hold({});
    }
    if (event.key() != Qt::Key_PageUp && event.key() != Qt::Key_PageDown) {
        return false;
    }
    const int direction = event.key() == Qt::Key_PageUp ? -1 : 1;
    if (event.modifiers().testFlag(Qt::ShiftModifier)) {
        shift(m_heldId, direction);
    } else {
        const auto onView = ids(false);
        hold(onView.value(std::max<qsizetype>(onView.indexOf(m_heldId) + direction, 0), m_heldId));
    }
    return true;
}

void TrackHandles::dragTo(int y)
{
    const auto* held = m_figure.panelOf(m_heldId);
    const auto* target = m_figure.panelAt(y);
    if (!m_isDragging || held == nullptr || target == nullptr || target == held) {
        return;
    }
    // Only once the pointer would be over the held track again, or a short one would jump to and fro over a tall one.
    const auto from = held->area();
    const auto to = target->area();
    if (to.top() > from.top() ? y > to.bottom() - from.height() : y < to.top() + from.height()) {
        m_arrangement.move(m_heldId, target->track().id, ids(true));
    }
}

QStringList TrackHandles::ids(bool withHidden) const
{
    QStringList found;
    for (const auto& panel : m_figure.panels()) {
        if (!panel.track().id.isEmpty() && (withHidden || !panel.track().isHidden)) {
            found.append(panel.track().id);
        }
    }
    return found;
}

void TrackHandles::hold(const QString& id)
{
    if (std::exchange(m_heldId, id) != id) {
        emit heldChanged();
    }
}

} // namespace jetbench
