#include "gui/plots/results_figure.h"

namespace jetbench {
namespace {

/// Every measured setting by latency and throughput, or energy, with a line through the frontier.
class FrontierFigure final : public ResultsFigure {
public:
    using ResultsFigure::ResultsFigure;

protected:
    void fill(const Results& results, const Theme& theme) override
    {
        if (!results.tuning || results.tuning->frontier.empty()) {
            return;
        }
        const auto& tuning = *results.tuning;

        Legend legend;
        for (const auto index : tuning.frontier) {
            if (index == tuning.best) {
                legend.emplace(legend.begin(), "Best: " + results.cases[index].label, index);
            } else {
                legend.emplace_back(results.cases[index].label, index);
            }
        }

        addLegend(legend, theme);
        draw(addPanel(addRow(), theme), results.cases, tuning, theme);
    }

private:
    static void draw(QCPAxisRect& area, const std::vector<CaseResult>& cases, const Tuning& tuning, const Theme& theme)
    {
        auto& across = *area.axis(QCPAxis::atBottom);
        auto& upward = *area.axis(QCPAxis::atLeft);
        const auto pointOf = [&](std::size_t index) {
            return QPointF(cases[index].latencyMs.p50.value_or(1),
                           tuning.secondFigureOf(cases[index]).value_or(qQNaN()));
        };
        const auto mark = [&](std::size_t index, const QCPScatterStyle& style) {
            auto* graph = area.parentPlot()->addGraph(&across, &upward);
            graph->setScatterStyle(style);
            graph->addData(pointOf(index).x(), pointOf(index).y());
        };
        auto* line = area.parentPlot()->addGraph(&across, &upward);
        line->setPen(theme.mutedText);
        for (const auto index : tuning.frontier) {
            line->addData(pointOf(index).x(), pointOf(index).y());
        }

        const double firstMs = pointOf(tuning.frontier.front()).x();
        QCPRange latencyMs(firstMs, firstMs);
        double highest = 0;
        bool hasBreaches = false;
        for (const auto& [index, badEnds] : tuning.badEnds) {
            const bool isOnFrontier = std::ranges::count(tuning.frontier, index) > 0;
            const auto color = isOnFrontier ? theme.caseColor(index) : withAlpha(theme.mutedText, 0.55F);
            const double size = isOnFrontier ? 10 : 7;
            mark(index, tuning.meetsLimits(index)
                            ? QCPScatterStyle(QCPScatterStyle::ssCircle, color, color, size)
                            : QCPScatterStyle(QCPScatterStyle::ssCross, QPen(color, 2), Qt::NoBrush, size));
            hasBreaches = hasBreaches || !tuning.meetsLimits(index);
            latencyMs.expand(pointOf(index).x());
            highest = std::max(highest, pointOf(index).y());
        }
        if (tuning.best) {
            mark(*tuning.best, {QCPScatterStyle::ssCircle, QPen(theme.text, 2), Qt::NoBrush, 20});
        }

        across.setScaleType(QCPAxis::stLogarithmic);
        across.setRange(latencyMs.lower / 1.3, latencyMs.upper * 1.3);
        across.setLabel(QString("Step time, p50, ms (log scale)") +
                        (hasBreaches ? ". × marks a setting that may break one of your limits" : ""));
        setTicks(across, logarithmicTicks(across.range().lower, across.range().upper, 10));
        upward.setRange(0, 1.12 * highest);
        upward.setLabel(tuning.search.goal == goal::energy ? "Energy per sample, mJ" : "Samples per second");
        setTicks(upward, linearTicks(0, upward.range().upper, 6));
    }
};

} // namespace

std::unique_ptr<ResultsFigure> makeFrontierFigure(QCustomPlot& plot)
{
    return std::make_unique<FrontierFigure>(plot);
}

} // namespace jetbench
