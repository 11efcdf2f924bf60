#include "gui/plots/results_plots.h"

#include "gui/plots/results_figure.h"
#include "shared/analysis/plot_names.h"
#include "shared/stats/accuracy.h"

namespace jetbench {

std::span<const ResultsPlot> resultsPlots()
{
    using Of = const Results&;
    static constexpr std::array<ResultsPlot, 8> plots{
        {{frontierPlot, "Frontier", "Best settings (Pareto frontier)",
          [](Of results) { return results.tuning && !results.tuning->frontier.empty(); }, makeFrontierFigure},
         {pairsPlot, "Pairs", "Confidence intervals of the paired run",
          [](Of results) { return !results.pairs.empty(); }, makePairsFigure},
         {sweepPlot, "Sweep", "Sweep", [](Of results) { return !results.sweeps.empty(); }, makeSweepFigure},
         {contextPlot, "Context", "Decode rate against context length",
          [](Of results) {
              return std::ranges::any_of(
                  results.cases, [](const auto& each) { return each.tokens && !each.tokens->byContext.empty(); });
          },
          makeContextFigure},
         {accuracyPlot, "Accuracy", "Speed against accuracy",
          [](Of results) { return !accuracyMeasuresOf(results.cases).empty(); }, makeAccuracyFigure},
         {ceilingsPlot, "Ceilings", "Measured figures beside their limits",
          [](Of results) { return !results.ceilings.empty(); }, makeCeilingsFigure},
         {rooflinePlot, "Roofline", "Roofline", [](Of results) { return !results.rooflines.empty(); },
          makeRooflineFigure},
         {flamePlot, "Hotspots", "Flame graph of the Python code",
          [](Of results) {
              return std::ranges::any_of(results.cases,
                                         [](const auto& each) { return each.pipeline.profile.samples > 0; });
          },
          makeFlameFigure}}};
    return plots;
}

const ResultsPlot* findResultsPlot(std::string_view id)
{
    const auto found = std::ranges::find(resultsPlots(), id, &ResultsPlot::id);
    return found == resultsPlots().end() ? nullptr : &*found;
}

} // namespace jetbench
