#include "gui/plots/track_handles.h"

#include "gui/plots/timeline_figure.h"
#include <cmath>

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

void TrackHandles::resize(const QString& id, int direction)
{
    m_arrangement.stretch({{id, std::pow(1.3, direction)}});
    m_arrangement.save();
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
    return mouse != nullptr && (takeMouseAtEdge(*mouse) || takeMouse(*mouse));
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
    const bool isOnHandle = panel != nullptr && !panel->track().id.isEmpty() && panel->handle().contains(position);
    m_view.setCursor(isOnHandle ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (isOnHandle && event.button() == Qt::LeftButton && event.type() != QEvent::MouseButtonRelease) {
        m_pressY = position.y();
        hold(panel->track().id);
        return true;
    }
    return false;
}

bool TrackHandles::takeMouseAtEdge(const QMouseEvent& event)
{
    constexpr int reach = 3;
    const int y = event.position().toPoint().y();
    if (!m_resizedId.isEmpty()) {
        dragEdgeTo(y);
        if (event.type() == QEvent::MouseButtonRelease) {
            m_resizedId.clear();
            m_arrangement.save();
        }
        return true;
    }
    const auto* panel = m_figure.panelAt(y - reach);
    const bool isPress = event.type() == QEvent::MouseButtonPress && event.button() == Qt::LeftButton &&
                         event.modifiers() == Qt::NoModifier;
    const bool isHover = event.type() == QEvent::MouseMove && event.buttons() == Qt::NoButton;
    if ((!isPress && !isHover) || panel == nullptr || !panel->isResizable() ||
        std::abs(y - panel->area().bottom()) > reach || resizableBelow(*panel) == nullptr) {
        return false;
    }
    m_view.setCursor(Qt::SizeVerCursor);
    m_resizedId = isPress ? panel->track().id : QString();
    return true;
}

const TrackPanel* TrackHandles::resizableBelow(const TrackPanel& panel) const
{
    const auto found = std::ranges::find_if(m_figure.panels(), [&](const TrackPanel& other) {
        return other.isResizable() && other.area().top() > panel.area().top();
    });
    return found == m_figure.panels().end() ? nullptr : &*found;
}

void TrackHandles::dragEdgeTo(int y)
{
    constexpr int leastHeight = 16;
    const auto* upper = m_figure.panelOf(m_resizedId);
    const auto* lower = upper != nullptr ? resizableBelow(*upper) : nullptr;
    if (lower == nullptr) {
        return;
    }
    // The two trade their room, so that the other tracks hold still.
    const auto heightOf = [](const TrackPanel& panel) {
        return panel.area().bottom() - panel.curvesArea().top() + 1.0;
    };
    const double gain = std::clamp<double>(y - upper->area().bottom(), std::min(leastHeight - heightOf(*upper), 0.0),
                                           std::max(heightOf(*lower) - leastHeight, 0.0));
    m_arrangement.stretch(
        {{m_resizedId, 1 + (gain / heightOf(*upper))}, {lower->track().id, 1 - (gain / heightOf(*lower))}});
}

bool TrackHandles::takeKey(const QKeyEvent& event)
{
    if (event.key() == Qt::Key_Delete && !m_heldId.isEmpty()) {
        m_arrangement.setShown(std::exchange(m_heldId, {}), false);
        return true;
    }
    if ((event.key() == Qt::Key_Up || event.key() == Qt::Key_Down) && event.modifiers().testFlag(Qt::ShiftModifier) &&
        !m_heldId.isEmpty()) {
        resize(m_heldId, event.key() == Qt::Key_Up ? 1 : -1);
        return true;
    }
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
