#include "gui/plots/timeline_figure.h"

#include "gui/plots/band_strip.h"
#include "gui/plots/timeline_marks.h"
#include "shared/recording/user_marker.h"
#include <numeric>

namespace jetbench {
namespace {

/// Latency gets close to half of the room, however many sensors there are.
double weightOf(const Track& track, std::ptrdiff_t plottedTracks)
{
    const double ofLatency = std::max(2.5, 0.85 * static_cast<double>(plottedTracks - 1));
    const double ofRows = std::clamp(static_cast<double>(track.entries.size()) / 2, 1.0, 4.0);
    const double ofSensors = track.scale == Track::Scale::Rows ? ofRows : 1;
    return track.heightFactor * (track.isLatency() ? ofLatency : ofSensors);
}

} // namespace

TimelineFigure::TimelineFigure(QCustomPlot& plot)
    : m_plot(plot),
      m_rowHeight(plot.fontMetrics().height() + 9),
      m_state{.snapshot = snapshotOf({})},
      m_bands(new PaintedRow(plot, 0,
                             [this](QPainter& painter, const QRect& area) {
                                 paintBands(painter, area, m_state.snapshot->recording,
                                            *m_ruler->axis(QCPAxis::atBottom), m_state.theme);
                             })),
      m_markers(new PaintedRow(plot, 0,
                               [this](QPainter& painter, const QRect& area) {
                                   paintMarkerNames(painter, area, *m_ruler->axis(QCPAxis::atBottom), m_state);
                               })),
      m_rows(new QCPLayoutGrid),
      m_ruler(makeAxisRect(plot))
{
    auto& layout = *plot.plotLayout();
    for (auto* row : {m_bands, m_markers}) {
        row->setMargins({timelineLeftMargin, 0, timelineRightMargin, 0});
        layout.addElement(layout.rowCount(), 0, row);
    }
    layout.addElement(layout.rowCount(), 0, m_rows);
    m_rows->setRowSpacing(0);

    m_ruler->setMaximumSize(QWIDGETSIZE_MAX, 0);
    m_ruler->setMargins({timelineLeftMargin, 0, timelineRightMargin, 0});
    m_ruler->axis(QCPAxis::atLeft)->setVisible(false);
    layout.addElement(layout.rowCount(), 0, m_ruler);
    // The ruler's labels hang into this last row, and the crosshair's time covers them.
    auto* timeRow = new PaintedRow(plot, m_rowHeight,
                                   [this](QPainter& painter, const QRect& area) { paintCrosshairTime(painter, area); });
    timeRow->setLayer("overlay");
    layout.addElement(layout.rowCount(), 0, timeRow);

    QObject::connect(&plot, &QCustomPlot::afterLayout, m_ruler, [this] {
        std::ranges::for_each(m_panels, &TrackPanel::placeTicks);
        m_plot.plotLayout()->update(QCPLayoutElement::upPreparation);
    });
}

void TimelineFigure::show(TimelineState state, std::vector<Track> tracks)
{
    m_state = std::move(state);
    const auto first = std::ranges::find_if(
        tracks, [](const Track& track) { return track.hasPlot() && track.scale != Track::Scale::Rows; });
    m_state.namesShadesOn = first == tracks.end() ? QString() : first->id;
    const auto& recording = m_state.snapshot->recording;
    const auto ticks = timeTicks(m_state.visible.startS, m_state.visible.endS, m_state.plotWidth() / 70);
    m_plot.setBackground(m_state.theme.surface);

    // In a column of a paper, the latency's legend has to name the cases.
    const bool hasBands = !recording.plan().cases.empty() && (m_state.hasHandles || !m_state.isNarrow());
    m_bands->setVisible(hasBands);
    m_bands->setHeight(hasBands ? 2 * (m_rowHeight - 5) : 0);
    m_markers->setHeight(userMarkersOf(recording).empty() ? 0 : m_rowHeight - 5);

    auto& time = *m_ruler->axis(QCPAxis::atBottom);
    styleAxis(time, m_state.theme);
    time.setBasePen(Qt::NoPen);
    time.setRange(m_state.visible.startS, m_state.visible.endS);
    setTicks(time, ticks);

    while (m_panels.size() < std::max<std::size_t>(tracks.size(), 1)) {
        m_panels.emplace_back(*m_rows, m_state, m_rowHeight);
    }
    const auto plotted = std::ranges::count_if(tracks, &Track::hasPlot);
    tracks.resize(m_panels.size(), {.isHidden = true});
    std::vector<double> weights;
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        const double weight = weightOf(tracks[index], plotted);
        if (tracks[index].hasPlot()) {
            weights.push_back(weight);
        }
        m_panels[index].show(std::move(tracks[index]), ticks, weight);
    }
    m_smallestShare = weights.empty() ? 1 : std::ranges::min(weights) / std::reduce(weights.begin(), weights.end());
}

int TimelineFigure::fixedHeight() const
{
    int height = m_bands->minimumSize().height() + m_markers->minimumSize().height() + m_rowHeight;
    for (const auto& panel : m_panels) {
        height += panel.heading().height();
    }
    return height;
}

const TrackPanel* TimelineFigure::panelAt(int y) const
{
    const auto found = std::ranges::find_if(m_panels, [y](const TrackPanel& panel) { return panel.covers(y); });
    return found == m_panels.end() ? nullptr : &*found;
}

const TrackPanel* TimelineFigure::panelOf(const QString& trackId) const
{
    const auto found =
        std::ranges::find_if(m_panels, [&](const TrackPanel& panel) { return panel.track().id == trackId; });
    return found == m_panels.end() ? nullptr : &*found;
}

void TimelineFigure::paintCrosshairTime(QPainter& painter, const QRect& area) const
{
    if (!m_state.crosshairS) {
        return;
    }
    const auto font = scaledFont(m_plot.font(), 0.9, QFont::DemiBold);
    const auto text = timeLabel(*m_state.crosshairS, m_state.visible.lengthS() / 500, m_state.visible.endS > 180);
    QRect tag(0, area.top() + 2, QFontMetrics(font).horizontalAdvance(text) + 12, area.height() - 5);
    const int x = qRound(m_ruler->axis(QCPAxis::atBottom)->coordToPixel(*m_state.crosshairS));
    tag.moveLeft(std::min(x - (tag.width() / 2), area.right() - tag.width()));
    painter.fillRect(tag.adjusted(-10, 0, 10, 0), m_state.theme.surface);
    painter.fillRect(tag, m_state.theme.text);
    drawLine(painter, tag.adjusted(6, 0, 0, 0), text, font, m_state.theme.surface);
}

} // namespace jetbench
