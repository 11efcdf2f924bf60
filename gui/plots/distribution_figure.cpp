#include "gui/plots/distribution_figure.h"
#include "gui/plots/short_label.h"

namespace jetbench {
namespace {

constexpr double ridgeHeight = 0.78; // Of a row.

} // namespace

DistributionFigure::DistributionFigure(QCustomPlot& plot, bool showsNumbers) : m_plot(plot), m_area(makeAxisRect(plot))
{
    plot.setPlottingHint(QCP::phFastPolylines, false);
    plot.plotLayout()->addElement(plot.plotLayout()->rowCount(), 0, m_area);
    m_area->setAutoMargins(QCP::msAll);
    m_area->setMinimumMargins({10, 4, 18, 4});
    m_area->axis(QCPAxis::atRight)->setVisible(showsNumbers);
    m_area->axis(QCPAxis::atRight)->setPadding(18);
    m_area->axis(QCPAxis::atLeft)->setPadding(showsNumbers ? 18 : 4);
    m_area->axis(QCPAxis::atLeft)->grid()->setVisible(false);
    m_area->axis(QCPAxis::atBottom)->setScaleType(QCPAxis::stLogarithmic);
    m_area->axis(QCPAxis::atBottom)->setLabel("Step time, ms (log scale)");
    m_area->axis(QCPAxis::atBottom)->setLabelPadding(2);
    m_area->axis(QCPAxis::atBottom)->setPadding(2);

    QObject::connect(&plot, &QCustomPlot::afterLayout, m_area, [this] {
        auto& latency = *m_area->axis(QCPAxis::atBottom);
        setTicks(latency, logarithmicTicks(latency.range().lower, latency.range().upper, m_area->width() / 50));
        m_area->update(QCPLayoutElement::upPreparation);
    });
}

void DistributionFigure::show(const std::vector<DistributionRow>& rows, const Theme& theme, int width)
{
    m_plot.clearPlottables();
    m_plot.setBackground(theme.surface);
    Ticks labels;
    Ticks numbers;
    std::vector<double> edgesMs;
    double baseline = 0;
    QStringList all;
    std::ranges::transform(rows, std::back_inserter(all), &DistributionRow::label);
    for (const auto& row : rows) {
        baseline -= 1;
        labels.insert(baseline + (ridgeHeight / 2),
                      axisLabel(row.label, all, QFontMetrics(scaledFont(m_plot.font(), 0.9)), width));
        numbers.insert(baseline + (ridgeHeight / 2), row.numbers);
        for (const auto& ridge : row.ridges) {
            addRidge(ridge, baseline);
            addOutliers(ridge, baseline);
            edgesMs.insert(edgesMs.end(), {ridge.density.front().latencyMs, ridge.density.back().latencyMs,
                                           ridge.cumulative.front().latencyMs, ridge.cumulative.back().latencyMs});
        }
    }
    for (const auto side : {QCPAxis::atBottom, QCPAxis::atLeft, QCPAxis::atRight}) {
        styleAxis(*m_area->axis(side), theme);
    }
    for (const auto& [side, ticks] : {std::pair(QCPAxis::atLeft, labels), {QCPAxis::atRight, numbers}}) {
        m_area->axis(side)->setRange(std::min(baseline, -1.0) - 0.12, -0.1);
        m_area->axis(side)->setTickLabelColor(theme.text);
        setTicks(*m_area->axis(side), ticks);
    }
    m_area->axis(QCPAxis::atRight)->setTickLabelPadding(12);
    std::erase_if(edgesMs, [](double edgeMs) { return edgeMs <= 0; });
    if (!edgesMs.empty()) {
        const auto [low, high] = std::ranges::minmax(edgesMs);
        const double margin = std::pow(high / low, 0.03);
        m_area->axis(QCPAxis::atBottom)->setRange(low / margin, high * margin);
        // The layout leaves room for tick labels only if there are some, and comes before the real ones.
        setTicks(*m_area->axis(QCPAxis::atBottom), {{low, "1"}});
    }
}

void DistributionFigure::addRidge(const DistributionRow::Ridge& ridge, double baseline)
{
    const auto& density = ridge.density;
    const auto& color = ridge.color;
    QVector<double> latenciesMs;
    QVector<double> heights;
    for (const auto& point : density) {
        latenciesMs.append(point.latencyMs);
        heights.append(baseline + (ridgeHeight * point.height));
    }
    auto* floor = addGraph({latenciesMs.first(), latenciesMs.last()}, {baseline, baseline}, QPen(color));
    auto* curve = addGraph(latenciesMs, heights, QPen(color, 1.4));
    curve->setBrush(withAlpha(color, 0.3F));
    curve->setChannelFillGraph(floor);
    addGraph({ridge.medianMs, ridge.medianMs}, {baseline - 0.07, baseline + ridgeHeight}, QPen(color, 2));
}

void DistributionFigure::addOutliers(const DistributionRow::Ridge& ridge, double baseline)
{
    constexpr double leastVisibleHeight = 0.02;
    QVector<double> outliersMs;
    for (const auto [latencyMs, share] : ridge.cumulative) {
        const auto near = std::ranges::lower_bound(ridge.density, latencyMs, {}, &DensityPoint::latencyMs);
        const bool isUnderCurve =
            near != ridge.density.end() && near != ridge.density.begin() && near->height >= leastVisibleHeight;
        if (!isUnderCurve && (outliersMs.isEmpty() || latencyMs > 1.002 * outliersMs.last())) {
            outliersMs.append(latencyMs);
        }
    }
    auto* marks = addGraph(outliersMs, QVector<double>(outliersMs.size(), baseline), QPen(ridge.color));
    marks->setLineStyle(QCPGraph::lsNone);
    marks->setScatterStyle({QCPScatterStyle::ssDisc, ridge.color, 3});
}

QCPGraph* DistributionFigure::addGraph(const QVector<double>& latenciesMs, const QVector<double>& heights,
                                       const QPen& pen)
{
    auto* graph = m_plot.addGraph(m_area->axis(QCPAxis::atBottom), m_area->axis(QCPAxis::atLeft));
    graph->setData(latenciesMs, heights, true);
    graph->setAdaptiveSampling(false);
    graph->setPen(pen);
    return graph;
}

} // namespace jetbench
