#include "gui/plots/distribution_figure.h"

#include "shared/base/text.h"

namespace jetbench {
namespace {

constexpr double ridgeHeight = 0.78; // Of a row.

QString numbersOf(const CaseResult& result)
{
    const auto part = [](const std::string& before, std::optional<double> value, const std::string& after) {
        return value ? before + formatNumber(*value) + after : std::string();
    };
    return QString::fromStdString(joinNonEmpty(
        {joinNonEmpty({part("p50 ", result.latencyMs.p50, " ms"), part("", result.speedupOverCpu, "× CPU")}, " · "),
         joinNonEmpty({part("p99 ", result.latencyMs.p99, " ms"), std::to_string(result.steps) + " steps"}, " · ")},
        "\n"));
}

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

void DistributionFigure::show(const Results& results, const Theme& theme)
{
    m_plot.clearPlottables();
    m_plot.setBackground(theme.surface);
    Ticks labels;
    Ticks numbers;
    std::vector<double> edgesMs;
    double baseline = 0;
    for (std::size_t index = 0; index < results.cases.size(); ++index) {
        const auto& result = results.cases[index];
        if (result.density.empty()) {
            continue;
        }
        baseline -= 1;
        addRow(result, baseline, theme.caseColor(index));
        labels.insert(baseline + (ridgeHeight / 2), QString::fromStdString(result.label));
        numbers.insert(baseline + (ridgeHeight / 2), numbersOf(result));
        edgesMs.insert(edgesMs.end(), {result.density.front().latencyMs, result.density.back().latencyMs});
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
    if (!edgesMs.empty()) {
        const auto [low, high] = std::ranges::minmax(edgesMs);
        const double margin = std::pow(high / low, 0.03);
        m_area->axis(QCPAxis::atBottom)->setRange(low / margin, high * margin);
    }
}

void DistributionFigure::setShowsLabels(bool showsLabels)
{
    m_area->axis(QCPAxis::atLeft)->setTickLabels(showsLabels);
}

void DistributionFigure::addRow(const CaseResult& result, double baseline, const QColor& color)
{
    QVector<double> latenciesMs;
    QVector<double> heights;
    for (const auto& point : result.density) {
        latenciesMs.append(point.latencyMs);
        heights.append(baseline + (ridgeHeight * point.height));
    }
    auto* floor = addGraph({latenciesMs.first(), latenciesMs.last()}, {baseline, baseline}, QPen(color));
    auto* ridge = addGraph(latenciesMs, heights, QPen(color, 1.4));
    ridge->setBrush(withAlpha(color, 0.3F));
    ridge->setChannelFillGraph(floor);
    const double medianMs = result.latencyMs.p50.value_or(0);
    addGraph({medianMs, medianMs}, {baseline - 0.07, baseline + ridgeHeight}, QPen(color, 2));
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
