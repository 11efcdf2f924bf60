#include "gui/plots/results_figure.h"
#include "shared/stats/accuracy.h"

namespace jetbench {
namespace {

void drawAccuracy(QCPAxisRect& area, const std::vector<CaseResult>& cases, const AccuracyMeasure& measure,
                  const Theme& theme)
{
    auto& across = *area.axis(QCPAxis::atBottom);
    auto& upward = *area.axis(QCPAxis::atLeft);
    double fastest = 0;
    std::vector<double> heights;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const auto& result = cases[index];
        if (const auto value = measure.of(result); value && result.isComparable()) {
            const auto color = theme.caseColor(index);
            const bool isWrong = !warningOfWrongAnswers(result, cases).empty();
            auto* graph = area.parentPlot()->addGraph(&across, &upward);
            graph->setScatterStyle(isWrong ? QCPScatterStyle(QCPScatterStyle::ssCross, QPen(color, 3), Qt::NoBrush, 11)
                                           : QCPScatterStyle(QCPScatterStyle::ssCircle, color, color, 11));
            graph->addData(result.samplesPerS.value_or(0), heights.emplace_back(*value));
            fastest = std::max(fastest, result.samplesPerS.value_or(0));
        }
    }
    across.setRange(0, 1.1 * fastest);
    across.setLabel("Samples per second");
    setTicks(across, linearTicks(0, across.range().upper, 6));

    // A difference of a few samples must not fill the plot.
    const auto [low, high] = std::ranges::minmax(heights);
    const bool isPercent = measure.value != &AccuracyRecord::metric;
    const double margin = std::max(0.12 * (high - low), isPercent ? 1 : std::max(0.01 * std::abs(high), 1e-6));
    upward.setRange(low - margin, high + margin);
    upward.setLabel(measure.title);
    setTicks(upward, linearTicks(isPercent ? std::max(low - margin, 0.0) : low - margin,
                                 isPercent ? std::min(high + margin, 100.0) : high + margin, 6));
}

/// Speed against accuracy, with a point for each case. One that the verdict warns of is a cross.
class AccuracyFigure final : public ResultsFigure {
public:
    using ResultsFigure::ResultsFigure;

protected:
    void fill(const Results& results, const Theme& theme) override
    {
        Legend legend;
        for (std::size_t index = 0; index < results.cases.size(); ++index) {
            if (const auto& result = results.cases[index]; result.accuracy && result.isComparable()) {
                legend.emplace_back(
                    result.label + (warningOfWrongAnswers(result, results.cases).empty() ? "" : " (× worse answers)"),
                    index);
            }
        }
        addLegend(legend, theme);
        auto& row = addRow();
        for (const auto& measure : accuracyMeasuresOf(results.cases)) {
            drawAccuracy(addPanel(row, theme), results.cases, measure, theme);
        }
    }
};

} // namespace

std::unique_ptr<ResultsFigure> makeAccuracyFigure(QCustomPlot& plot)
{
    return std::make_unique<AccuracyFigure>(plot);
}

} // namespace jetbench
