#include "gui/plots/results_figure.h"

namespace jetbench {
namespace {

void drawSweep(QCPAxisRect& area, const Sweep& sweep, double SweepPoint::* figure, const QString& label,
               const Theme& theme)
{
    auto& across = *area.axis(QCPAxis::atBottom);
    auto& upward = *area.axis(QCPAxis::atLeft);
    Ticks values;
    std::vector<double> heights;
    for (const auto& curve : sweep.curves) {
        const auto color = theme.caseColor(curve.firstCase);
        auto* graph = area.parentPlot()->addGraph(&across, &upward);
        graph->setPen(QPen(color, 1.6));
        graph->setScatterStyle({QCPScatterStyle::ssCircle, color, color, 6});
        for (const auto& point : curve.points) {
            graph->addData(point.value, heights.emplace_back(point.*figure));
            values.insert(point.value, QString::number(point.value));
        }
    }
    across.setScaleType(QCPAxis::stLogarithmic);
    upward.setScaleType(QCPAxis::stLogarithmic);

    const double sideMargin = std::pow(values.lastKey() / values.firstKey(), 0.04);
    across.setRange(values.firstKey() / sideMargin, values.lastKey() * sideMargin);
    const auto* batchLabel = sweep.isOfTokens ? "Concurrent requests" : "Batch size";
    across.setLabel(QString(sweep.setting == "batch" ? batchLabel : "Threads") + " (log scale)");
    setTicks(across, values);

    const auto [low, high] = std::ranges::minmax(heights);
    upward.setRange(low / 1.2, high * 1.2);
    upward.setLabel(label);
    setTicks(upward, logarithmicTicks(upward.range().lower, upward.range().upper, 7));
}

/// Step time and throughput against the swept setting, with a row for each sweep.
class SweepFigure final : public ResultsFigure {
public:
    using ResultsFigure::ResultsFigure;

protected:
    void fill(const Results& results, const Theme& theme) override
    {
        for (const auto& sweep : results.sweeps) {
            Legend legend;
            for (const auto& curve : sweep.curves) {
                legend.emplace_back(curve.label, curve.firstCase);
            }
            addLegend(legend, theme);
            auto& row = addRow();
            drawSweep(addPanel(row, theme), sweep, &SweepPoint::p50Ms,
                      QString(sweep.isOfTokens ? "Token" : "Step") + " p50, ms (log scale)", theme);
            drawSweep(addPanel(row, theme), sweep, &SweepPoint::samplesPerS,
                      QString(sweep.isOfTokens ? "Tokens" : "Samples") + "/s (log scale)", theme);
        }
    }
};

} // namespace

std::unique_ptr<ResultsFigure> makeSweepFigure(QCustomPlot& plot)
{
    return std::make_unique<SweepFigure>(plot);
}

} // namespace jetbench
