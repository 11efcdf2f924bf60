#include "gui/plots/track_panel.h"

#include "gui/plots/band_strip.h"
#include "gui/plots/dense_line.h"
#include "gui/plots/shaded_rows.h"
#include "gui/plots/timeline_marks.h"

#include <cmath>

namespace jetbench {
namespace {

bool isVector(const QPainter& painter)
{
    return static_cast<const QCPPainter&>(painter).modes().testFlag(
        QCPPainter::pmVectorized); // NOLINT(*-static-cast-downcast): a plot has no other
}

/// In pixels, it leaves a dense curve to its track, which draws all of them at once.
class CurveGraph : public QCPGraph {
public:
    using QCPGraph::QCPGraph;

protected:
    void draw(QCPPainter* painter) override
    {
        if (antialiased() || isVector(*painter)) {
            QCPGraph::draw(painter);
        }
    }
};

DenseLine denseLineOf(const QCPGraph& graph)
{
    // An axis takes several times longer over each point.
    const auto linearMap = [](const QCPAxis& axis) {
        const auto range = axis.range();
        const double start = axis.coordToPixel(range.lower);
        const double slope = (axis.coordToPixel(range.upper) - start) / range.size();
        return [=](double value) { return start + ((value - range.lower) * slope); };
    };
    const auto& valueAxis = *graph.valueAxis();
    const bool isLinear = valueAxis.scaleType() == QCPAxis::stLinear;
    const auto xOf = linearMap(*graph.keyAxis());
    const auto yOf = linearMap(valueAxis);
    DenseLine line{.color = graph.pen().color()};
    line.points.reserve(graph.dataCount());
    for (const auto& point : *graph.data()) {
        line.points.emplace_back(xOf(point.key), isLinear ? yOf(point.value) : valueAxis.coordToPixel(point.value));
    }
    return line;
}

/// A level line needs only its ends. That matters in a file of vectors, as most clocks and memory hold still.
void dropRepeats(std::vector<Point>& points)
{
    std::size_t kept = std::min<std::size_t>(points.size(), 1);
    for (std::size_t index = 1; index < points.size(); ++index) {
        const float value = points[index].value;
        if (index + 1 == points.size() || value != points[kept - 1].value || value != points[index + 1].value) {
            points[kept++] = points[index];
        }
    }
    points.resize(kept);
}

bool areSamePoints(const std::vector<Point>& ones, const std::vector<Point>& others)
{
    return std::ranges::equal(
        ones, others, [](Point one, Point other) { return one.timeS == other.timeS && one.value == other.value; });
}

void include(std::optional<Extent>& extent, const std::vector<Point>& points)
{
    auto [low, high] = extent.value_or(Extent{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()});
    for (const auto& point : points) { // As the second argument, a missing value is passed over.
        low = std::min(low, point.value);
        high = std::max(high, point.value);
    }
    extent = low <= high ? std::optional(Extent{low, high}) : std::nullopt;
}

} // namespace

TrackPanel::TrackPanel(QCPLayoutGrid& rows, const TimelineState& state, int rowHeight)
    : m_rows(rows),
      m_plot(*rows.parentPlot()),
      m_state(state),
      m_rowHeight(rowHeight),
      m_headingRow(
          new PaintedRow(m_plot, 0, [this](QPainter& painter, const QRect& area) { m_heading->paint(painter, area); })),
      m_area(makeAxisRect(m_plot)),
      m_areaRow(rows.rowCount() + 1)
{
    m_headingRow->setLayer("overlay"); // Its values follow the crosshair without the curves being drawn again.
    rows.addElement(rows.rowCount(), 0, m_headingRow);
    rows.addElement(rows.rowCount(), 0, m_area);
    m_area->axis(QCPAxis::atBottom)->setTickLabels(false);
    addLayers();
}

void TrackPanel::show(Track track, const Ticks& timeTicks, double weight)
{
    m_track = std::move(track);
    m_heading = std::make_unique<TrackHeading>(m_track, m_state, m_plot.font(), m_rowHeight);
    m_rows.setRowStretchFactor(m_areaRow, weight);
    m_headingRow->setVisible(!m_track.isHidden);
    m_headingRow->setHeight(m_heading->height());
    limitHeight();

    auto& time = *m_area->axis(QCPAxis::atBottom);
    auto& value = *m_area->axis(QCPAxis::atLeft);
    styleAxis(time, m_state.theme);
    styleAxis(value, m_state.theme);
    value.setVisible(!m_track.lanes);
    value.grid()->setVisible(m_track.scale != Track::Scale::Rows);
    time.setRange(m_state.visible.startS, m_state.visible.endS);
    setTicks(time, m_track.hasPlot() ? timeTicks : Ticks());

    auto extent = drawCurves();
    if (m_track.deadlineFps) {
        include(extent, {{.value = static_cast<float>(1000 / *m_track.deadlineFps)}});
    }
    for (const auto& limit : m_track.limits) {
        include(extent, {{.value = static_cast<float>(limit.value)}});
    }
    fitValues(extent);
}

QString TrackPanel::describeStageAt(QPoint position) const
{
    const auto rect = m_area->rect();
    return m_track.lanes && rect.contains(position)
               ? m_track.lanes->describeAt(m_area->axis(QCPAxis::atBottom)->pixelToCoord(position.x()),
                                           static_cast<double>(position.y() - rect.top()) / rect.height())
               : QString();
}

void TrackPanel::placeTicks()
{
    auto& axis = *m_area->axis(QCPAxis::atLeft);
    if (!m_track.hasPlot()) {
        setTicks(axis, {});
        return;
    }
    if (m_track.scale == Track::Scale::Rows) {
        const auto rows = static_cast<int>(m_track.entries.size());
        Ticks cores;
        for (int row = 0; row < rows; row += 1 + (rows * (m_rowHeight - 10) / std::max(m_area->height(), 1))) {
            cores.insert(-row - 0.5, m_track.entries[row].label);
        }
        setTicks(axis, cores);
        return;
    }
    const int room = std::min(m_area->height() / m_rowHeight, 6) + 1;
    const auto ticksOf = m_track.scale == Track::Scale::Logarithmic ? logarithmicTicks : linearTicks;
    const double low = m_track.scale == Track::Scale::Fitted ? axis.range().lower : std::max(axis.range().lower, 0.0);
    auto ticks = ticksOf(low, axis.range().upper, room);
    if (ticks.size() < 2 && m_area->height() >= m_rowHeight - 6) { // One tick alone gives no scale.
        const auto finer = ticksOf(low, axis.range().upper, room + 4);
        ticks = finer.isEmpty() ? ticks : Ticks{{finer.firstKey(), finer.first()}, {finer.lastKey(), finer.last()}};
    }
    setTicks(axis, ticks);
}

int TrackPanel::pointCount() const
{
    return std::accumulate(m_graphs.begin(), m_graphs.end(), 0,
                           [](int sum, const QCPGraph* graph) { return sum + graph->dataCount(); });
}

void TrackPanel::addLayers()
{
    const auto& time = *m_area->axis(QCPAxis::atBottom);
    new PaintedLayer(*m_area, "background", [this, &time](QPainter& painter, const QRect& area) {
        paintCaseTints(painter, area, m_state.snapshot->recording, time, m_state.theme);
        paintShades(painter, area, m_state.snapshot->results->findings, time, m_state.theme);
    });
    new PaintedLayer(*m_area, "main", [this](QPainter& painter, const QRect& area) {
        std::vector<DenseLine> lines;
        for (const auto* graph : m_graphs) {
            if (!graph->antialiased() && !isVector(painter)) {
                lines.push_back(denseLineOf(*graph));
            }
        }
        drawDenseLines(painter, lines, area);
    });
    new PaintedLayer(*m_area, "axes", [this, &time](QPainter& painter, const QRect& area) {
        if (m_track.lanes) {
            m_track.lanes->paint(painter, area, m_state.visible, scaledFont(m_plot.font(), 0.85));
        }
        if (m_track.scale == Track::Scale::Rows) {
            paintShadedRows(painter, area, m_track, m_state);
        }
        if (m_track.deadlineFps) {
            paintDeadline(painter, *m_area, *m_track.deadlineFps, m_state);
        }
        for (const auto& limit : m_track.limits) {
            paintLimit(painter, *m_area, limit, m_state.theme);
        }
        paintMarkerLines(painter, area, time, m_state);
    });
    new PaintedLayer(*m_area, "overlay", [this, &time](QPainter& painter, const QRect& area) {
        if (m_state.selection) {
            paintSelection(painter, area, *m_state.selection, time, m_state.theme);
        }
        if (m_state.crosshairS) {
            painter.fillRect(qRound(time.coordToPixel(*m_state.crosshairS)), area.top(), 1, area.height(),
                             withAlpha(m_state.theme.text, 0.55F));
        }
    });
}

void TrackPanel::limitHeight()
{
    const bool hasPlot = m_track.hasPlot();
    const int lanes = m_track.lanes && hasPlot ? m_track.lanes->count() : 0;
    const int mostHeight = lanes > 0 && m_state.hasHandles ? (lanes + 1) * m_rowHeight : QWIDGETSIZE_MAX;
    m_area->setVisible(hasPlot);
    m_area->setMargins({timelineLeftMargin, 0, timelineRightMargin, hasPlot ? 2 : 0});
    m_area->setMinimumSize(1, std::clamp(lanes * (m_rowHeight - 6), 1, 4 * m_rowHeight));
    m_area->setMaximumSize(QWIDGETSIZE_MAX, hasPlot ? mostHeight : 0);
}

std::optional<Extent> TrackPanel::drawCurves()
{
    std::optional<Extent> extent;
    std::size_t graphsUsed = 0;
    const bool hasCurves = m_track.hasPlot() && m_track.scale != Track::Scale::Rows;
    for (const auto& entry : hasCurves ? std::span(m_track.entries) : std::span<LegendEntry>()) {
        std::vector<Point> previous;
        for (const auto& curve : entry.curves) {
            auto points = visiblePoints(curve);
            if (points.empty() || areSamePoints(points, previous)) { // The cores of a cluster share their clock.
                continue;
            }
            include(extent, points);
            if (graphsUsed == m_graphs.size()) {
                m_graphs.push_back(new CurveGraph(m_area->axis(QCPAxis::atBottom), m_area->axis(QCPAxis::atLeft)));
            }
            drawCurve(*m_graphs[graphsUsed++], points, entry, curve.isFaint);
            previous = std::move(points);
        }
    }
    for (; m_graphs.size() > graphsUsed; m_graphs.pop_back()) {
        m_plot.removeGraph(m_graphs.back());
    }
    return extent;
}

void TrackPanel::drawCurve(QCPGraph& graph, std::vector<Point> points, const LegendEntry& entry, bool isFaint) const
{
    // Opaque even when faint: segments are drawn one by one, and their ends overlap.
    const auto surface = m_state.theme.surface;
    const auto color = entry.color;
    const QColor ink = !isFaint ? color
                                : QColor((color.red() + surface.red()) / 2, (color.green() + surface.green()) / 2,
                                         (color.blue() + surface.blue()) / 2);
    const double pixels = m_state.plotWidth();
    const double pixelsCovered = (points.back().timeS - points.front().timeS) / m_state.visible.lengthS() * pixels;
    const double pixelsPerPoint = points.size() < 2 ? pixels : pixelsCovered / static_cast<double>(points.size() - 1);
    // Wide and smooth lines are slow, and help neither a bundle of cores nor a dense band.
    const bool isBundle = !m_track.isLatency() && entry.curves.size() > 2;
    const double thin = m_state.pixelRatio > 1 ? 1.01 : 1; // QCustomPlot takes exactly 1 for one pixel of the screen.
    graph.setPen(QPen(ink, pixelsPerPoint >= (isBundle ? 30 : 4) ? 1.5 : thin, Qt::SolidLine, Qt::SquareCap));
    graph.setAntialiased(pixelsPerPoint >= (isBundle && m_state.hasHandles ? 4 : 1));
    const bool marksPoints = pixelsPerPoint >= (m_track.isLatency() ? 5 : 60);
    graph.setScatterStyle(marksPoints ? QCPScatterStyle(QCPScatterStyle::ssDisc, ink, 3) : QCPScatterStyle());

    if (!marksPoints) {
        dropRepeats(points);
    }
    QVector<QCPGraphData> data(std::ssize(points));
    std::ranges::transform(points, data.begin(), [](Point point) { return QCPGraphData(point.timeS, point.value); });
    graph.data()->set(data, true);
    graph.setAdaptiveSampling(false); // The points are thinned already.
}

std::vector<Point> TrackPanel::visiblePoints(const Curve& curve) const
{
    const TimeRange visible{m_state.visible.startS - curve.offsetS, m_state.visible.endS - curve.offsetS};
    if (curve.begin == curve.end || curve.series.timesS[curve.begin] > visible.endS ||
        curve.series.timesS[curve.end - 1] < visible.startS) {
        return {};
    }
    const int columns = std::max(qRound(m_state.plotWidth() * m_state.pixelRatio), 1);
    auto points = curve.series.forPixels(visible, columns, curve.begin, curve.end);
    for (auto& point : points) {
        point.timeS += curve.offsetS;
    }
    return points;
}

void TrackPanel::fitValues(std::optional<Extent> extent)
{
    auto& axis = *m_area->axis(QCPAxis::atLeft);
    axis.setScaleType(m_track.scale == Track::Scale::Logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    const auto [low, high] = extent.value_or(Extent{1, 1});
    if (m_track.scale == Track::Scale::Rows) {
        axis.setRange(-std::max(static_cast<double>(m_track.entries.size()), 1.0), 0);
    } else if (m_track.scale == Track::Scale::Logarithmic) {
        const double margin = std::max(std::pow(high / low, 0.08), 1.05);
        axis.setRange(low / margin, high * margin);
    } else if (m_track.scale == Track::Scale::Fitted) {
        const double margin = std::max(0.1 * (high - low), 1.0);
        axis.setRange(low - margin, high + margin);
    } else {
        const float leastTop = m_track.isLatency() ? 1e-6F : 1.0F;
        const double top = 1.08 * (m_track.scale == Track::Scale::Percent ? 100 : std::max(high, leastTop));
        axis.setRange(-0.03 * top, top); // A little below zero, or a line at zero would hide under the axis.
    }
}

} // namespace jetbench
