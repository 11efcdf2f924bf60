#include "gui/plots/results_figure.h"

namespace jetbench {
namespace {

/// The share of the steps that took at most each time, with a curve for each case.
class CdfFigure final : public ResultsFigure {
public:
    CdfFigure(QCustomPlot& plot, std::vector<DistributionRow> rows, TrackScales scales)
        : ResultsFigure(plot), m_distributions(std::move(rows)), m_isLinear(scales.isLatencyLinear)
    {
    }

protected:
    void fill(const Results& /*results*/, const Theme& theme) override
    {
        QList<std::pair<QString, QColor>> legend;
        std::vector<const DistributionRow::Ridge*> curves;
        for (const auto& row : m_distributions) {
            for (const auto& ridge : row.ridges) {
                // A side's colour would come again with each of its cases.
                legend.emplaceBack(row.labelOf(ridge),
                                   ridge.side.isEmpty() ? ridge.color : theme.caseColor(curves.size()));
                curves.push_back(&ridge);
            }
        }
        addLegend(legend, theme);

        auto& area = addPanel(addRow(), theme);
        QCPRange rangeMs(curves.front()->medianMs, curves.front()->medianMs);
        for (qsizetype index = 0; index < legend.size(); ++index) {
            const auto& points = curves[index]->cumulative;
            addCurve(area, points, legend[index].second, 40'000 / curves.size());
            rangeMs.expand(QCPRange(points.front().latencyMs, points.back().latencyMs));
        }
        labelAxes(area, rangeMs);
    }

private:
    static void addCurve(QCPAxisRect& area, const std::vector<CumulativePoint>& points, const QColor& color,
                         std::size_t mostCorners)
    {
        QVector<double> latenciesMs{points.front().latencyMs};
        QVector<double> percents{0};
        for (std::size_t index = 0, stride = 1 + (2 * points.size() / mostCorners); index < points.size(); ++index) {
            if (index % stride == 0 || index + 1 == points.size()) {
                latenciesMs.append(points[index].latencyMs);
                percents.append(100 * points[index].share);
            }
        }
        auto* graph = area.parentPlot()->addGraph(area.axis(QCPAxis::atBottom), area.axis(QCPAxis::atLeft));
        graph->setData(latenciesMs, percents, true);
        graph->setLineStyle(QCPGraph::lsStepLeft);
        graph->setAdaptiveSampling(false);
        graph->setPen(QPen(color, 1.6));
    }

    void labelAxes(QCPAxisRect& area, QCPRange rangeMs) const
    {
        auto& across = *area.axis(QCPAxis::atBottom);
        if (m_isLinear || rangeMs.lower <= 0) {
            across.setRange(0, 1.04 * rangeMs.upper);
            across.setLabel("Step time, ms");
            setTicks(across, linearTicks(0, across.range().upper, width() / 80));
        } else {
            const double margin = std::max(std::pow(rangeMs.upper / rangeMs.lower, 0.04), 1.01);
            across.setScaleType(QCPAxis::stLogarithmic);
            across.setRange(rangeMs.lower / margin, rangeMs.upper * margin);
            across.setLabel("Step time, ms (log scale)");
            setTicks(across, logarithmicTicks(across.range().lower, across.range().upper, width() / 60));
        }
        auto& upward = *area.axis(QCPAxis::atLeft);
        upward.setRange(0, 103);
        upward.setLabel("Steps, cumulative %");
        setTicks(upward, linearTicks(0, 100, 5));
    }

    std::vector<DistributionRow> m_distributions;
    bool m_isLinear;
};

} // namespace

std::unique_ptr<ResultsFigure> makeCdfFigure(QCustomPlot& plot, std::vector<DistributionRow> rows, TrackScales scales)
{
    return std::make_unique<CdfFigure>(plot, std::move(rows), scales);
}

} // namespace jetbench
