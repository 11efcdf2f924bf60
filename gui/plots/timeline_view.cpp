#include "gui/plots/timeline_view.h"

#include "gui/plots/band_strip.h"
#include "gui/plots/timeline_figure.h"
#include "gui/plots/track_handles.h"
#include "gui/plots/track_menu.h"
#include "shared/analysis/findings/inspection.h"
#include "shared/analysis/readiness/latest_readings.h"

#include <QMenu>
#include <QToolTip>

namespace jetbench {
namespace {

constexpr double zoomPerNotch = 0.75;
constexpr double clickReachPixels = 4;

} // namespace

TimelineView::TimelineView(TrackArrangement& arrangement, QWidget* parent)
    : QWidget(parent), m_arrangement(arrangement), m_plot(new QCustomPlot(this)), m_source{snapshotOf({})}
{
    setAccessibleName(tr("Timeline"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumHeight(260);
    m_plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_plot->setFocusPolicy(Qt::NoFocus);
    prepareEmptyPlot(*m_plot);
    m_figure = std::make_unique<TimelineFigure>(*m_plot);
    m_handles = new TrackHandles(*this, *m_figure, arrangement);
    connect(m_handles, &TrackHandles::heldChanged, this, &TimelineView::scheduleRedraw);
    connect(&arrangement, &TrackArrangement::changed, this, [this] {
        m_tracks.reset();
        if (isVisible()) {
            redraw(); // At once, for a drag goes on.
        }
    });

    // Any number of arrivals and gestures fold into one drawing.
    m_redrawTimer.setSingleShot(true);
    m_redrawTimer.setInterval(10);
    connect(&m_redrawTimer, &QTimer::timeout, this, &TimelineView::redraw);
}

TimelineView::~TimelineView()
{
    delete m_handles;
    delete m_plot; // Before the figure, into which its parts point.
}

void TimelineView::setSnapshot(SnapshotPtr snapshot)
{
    const auto& recording = snapshot->recording;
    if (recording.header.runId != m_source.snapshot->recording.header.runId) {
        m_view.reset(recording.isLive && recording.plan().cases.empty() && !m_source.overlay.comparison);
        clearSelection();
    }
    m_view.setRecording({recording.subjectStartS(), recording.durationS}, recording.isLive);
    m_source.snapshot = std::move(snapshot);
    m_tracks.reset();
    viewMoved();
}

void TimelineView::setOverlay(const Overlay& overlay)
{
    m_source.overlay = overlay;
    setSnapshot(overlay.frame());
}

void TimelineView::setTheme(const Theme& theme)
{
    m_theme = theme;
    m_tracks.reset();
    scheduleRedraw();
}

void TimelineView::setFollowing(bool follows)
{
    m_view.setFollowing(follows);
    viewMoved();
}

void TimelineView::showWhole()
{
    m_view.showWhole();
    viewMoved();
}

void TimelineView::showInterval(TimeRange range)
{
    clearSelection();
    m_selection = range;
    m_view.frame(range);
    viewMoved();
}

void TimelineView::clearSelection()
{
    m_selection.reset();
    scheduleRedraw();
    emit picked(std::nullopt);
}

std::optional<double> TimelineView::crosshairS() const
{
    const bool isOverTracks = m_pointerX >= timelineLeftMargin && m_pointerX <= width() - timelineRightMargin;
    return m_pointerX && isOverTracks ? std::optional(timeAt(*m_pointerX)) : std::nullopt;
}

int TimelineView::drawnPointCount(const QString& trackId) const
{
    const auto* panel = m_figure->panelOf(trackId);
    return panel == nullptr ? 0 : panel->pointCount();
}

QRect TimelineView::handleOf(const QString& trackId) const
{
    const auto* panel = m_figure->panelOf(trackId);
    return panel == nullptr || panel->track().isHidden ? QRect() : panel->handle();
}

QRect TimelineView::curvesAreaOf(const QString& trackId) const
{
    const auto* panel = m_figure->panelOf(trackId);
    return panel != nullptr && panel->track().hasPlot() ? panel->curvesArea() : QRect();
}

QStringList TimelineView::legendOf(const QString& trackId) const
{
    const auto* panel = m_figure->panelOf(trackId);
    return panel != nullptr ? panel->heading().labels() : QStringList();
}

void TimelineView::fillTrackMenu(QMenu& menu) const
{
    jetbench::fillTrackMenu(menu, m_source, m_arrangement);
}

bool TimelineView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event); // NOLINT(*-static-cast-downcast): the type says so
    const auto text = toolTipAt(help->pos());
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal),
                       this);
    return true;
}

void TimelineView::contextMenuEvent(QContextMenuEvent* event)
{
    const auto* panel = event->reason() == QContextMenuEvent::Keyboard ? m_figure->panelOf(m_handles->heldId())
                                                                       : m_figure->panelAt(event->pos().y());
    const auto id = panel != nullptr ? panel->track().id : QString();
    const bool hasCurves = panel != nullptr && !panel->track().entries.empty();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    emit contextMenuOpening(*menu, hasCurves ? id : QString());
    menu->addAction(tr("Show all"), this, &TimelineView::showWhole);
    menu->addSeparator();
    menu->addAction(m_arrangement.isCollapsed(id) ? tr("Expand") : tr("Collapse"), this,
                    [this, id] { m_arrangement.toggleCollapsed(id); })
        ->setEnabled(hasCurves);
    menu->addAction(tr("Move up"), this, [this, id] { m_handles->shift(id, -1); })->setEnabled(!id.isEmpty());
    menu->addAction(tr("Move down"), this, [this, id] { m_handles->shift(id, 1); })->setEnabled(!id.isEmpty());
    menu->addAction(tr("Make taller"), this, [this, id] { m_handles->resize(id, 1); })->setEnabled(hasCurves);
    menu->addAction(tr("Make shorter"), this, [this, id] { m_handles->resize(id, -1); })->setEnabled(hasCurves);
    menu->addAction(tr("Hide"), this, [this, id] { m_arrangement.setShown(id, false); })->setEnabled(!id.isEmpty());
    menu->addSeparator();
    fillTrackMenu(*menu->addMenu(tr("Tracks")));
    menu->popup(event->globalPos());
}

void TimelineView::keyPressEvent(QKeyEvent* event)
{
    const auto visible = visibleRange();
    const double aroundS = crosshairS().value_or((visible.startS + visible.endS) / 2);
    switch (event->key()) {
    case Qt::Key_W:
    case Qt::Key_Up:
    case Qt::Key_Plus: m_view.zoom(zoomPerNotch, aroundS); break;
    case Qt::Key_S:
    case Qt::Key_Down:
    case Qt::Key_Minus: m_view.zoom(1 / zoomPerNotch, aroundS); break;
    case Qt::Key_A:
    case Qt::Key_Left: m_view.pan(-visible.lengthS() / 10); break;
    case Qt::Key_D:
    case Qt::Key_Right: m_view.pan(visible.lengthS() / 10); break;
    case Qt::Key_F:
    case Qt::Key_Home: m_view.showWhole(); break;
    case Qt::Key_Z: m_view.frame(m_selection.value_or(visible)); break;
    case Qt::Key_Return: pickAround(aroundS); break;
    case Qt::Key_Escape: clearSelection(); break;
    case Qt::Key_End: m_view.setFollowing(true); break;
    default: QWidget::keyPressEvent(event); return;
    }
    viewMoved();
}

void TimelineView::leaveEvent(QEvent* /*event*/)
{
    moveCrosshair(std::nullopt);
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    m_drag = Drag::None;
    clearSelection();
    showWhole();
}

void TimelineView::mouseMoveEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    if (m_drag == Drag::Click && std::abs(x - m_dragX) > clickReachPixels) {
        m_drag = Drag::Select;
    }
    if (m_drag == Drag::Select) {
        m_selection = {std::min(m_dragStartS, timeAt(x)), std::max(m_dragStartS, timeAt(x))};
        m_figure->setSelection(m_selection);
    } else if (m_drag == Drag::Pan) {
        m_view.pan((std::exchange(m_dragX, x) - x) * secondsPerPixel());
        viewMoved();
    }
    moveCrosshair(x);
}

void TimelineView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::RightButton) {
        m_drag = event->button() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::Click
                                                                                                      : Drag::Pan;
        m_dragX = event->position().x();
        m_dragStartS = timeAt(m_dragX);
    }
}

void TimelineView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (m_drag == Drag::Click) {
        pickAround(m_dragStartS);
    } else if (m_drag == Drag::Select) {
        emit picked(m_selection);
    }
    m_drag = Drag::None;
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/)
{
    m_plot->setGeometry(rect());
    redraw();
}

void TimelineView::showEvent(QShowEvent* /*event*/)
{
    scheduleRedraw();
}

void TimelineView::wheelEvent(QWheelEvent* event)
{
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    m_pointerX = event->position().x();
    if (std::abs(notches.x()) > std::abs(notches.y())) {
        m_view.pan(-notches.x() * visibleRange().lengthS() / 10);
    } else if (const auto aroundS = crosshairS()) {
        m_view.zoom(std::pow(zoomPerNotch, notches.y()), *aroundS);
    }
    viewMoved();
}

void TimelineView::moveCrosshair(std::optional<double> x)
{
    m_pointerX = x;
    m_figure->setCrosshair(crosshairS());
    m_plot->layer("overlay")->replot();
}

void TimelineView::pickAround(double timeS)
{
    const double reachS = clickReachPixels * secondsPerPixel();
    m_selection = spikeAround(m_source.snapshot->recording, m_source.snapshot->results->findings,
                              {std::max(timeS - reachS, 0.0), timeS + reachS});
    scheduleRedraw();
    emit picked(m_selection);
}

double TimelineView::timeAt(double x) const
{
    const auto visible = visibleRange();
    return std::clamp(visible.startS + ((x - timelineLeftMargin) * secondsPerPixel()), visible.startS, visible.endS);
}

double TimelineView::secondsPerPixel() const
{
    return visibleRange().lengthS() / std::max(width() - timelineLeftMargin - timelineRightMargin, 1);
}

QString TimelineView::toolTipAt(QPoint position) const
{
    if (m_figure->bandsCover(position.y())) {
        return describeBandAt(m_source.snapshot->recording, m_figure->timeAt(position.x()));
    }
    const auto* panel = m_figure->panelAt(position.y());
    if (panel == nullptr) {
        return {};
    }
    const auto& track = panel->track();
    if (panel->headingCovers(position.y())) {
        return track.explanation();
    }
    if (track.lanes) {
        return panel->describeStageAt(position);
    }
    QStringList lines;
    if (track.id == "load" || track.id == "memory") {
        const auto processes = m_source.snapshot->recording.processesAt(m_figure->timeAt(position.x()));
        for (const auto& [name, use] : track.id == "load" ? topByCpu(processes) : topByMemory(processes)) {
            lines.append(QString::fromStdString(name) + ": " + QString::fromStdString(use) +
                         (track.id == "load" ? tr(" of a core") : QString()));
        }
    }
    return lines.join('\n');
}

void TimelineView::viewMoved()
{
    scheduleRedraw();
    emit viewChanged();
}

void TimelineView::scheduleRedraw()
{
    if (isVisible() && !m_redrawTimer.isActive()) {
        m_redrawTimer.start();
    }
}

void TimelineView::redraw()
{
    if (!m_tracks) {
        m_tracks = m_source.arranged(m_arrangement, m_theme);
    }
    m_figure->show({.snapshot = m_source.snapshot,
                    .theme = m_theme,
                    .visible = visibleRange(),
                    .crosshairS = crosshairS(),
                    .selection = m_selection,
                    .hasHandles = true,
                    .heldTrackId = m_handles->heldId(),
                    .width = width(),
                    .pixelRatio = devicePixelRatioF()},
                   *m_tracks);
    m_plot->replot(QCustomPlot::rpQueuedRefresh);
}

} // namespace jetbench
