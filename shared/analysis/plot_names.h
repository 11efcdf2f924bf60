#pragma once

// The plots that are no single track. The names are a public promise.

namespace jetbench {

inline constexpr auto answerPlot = "answer"; ///< Of a study or a test: its answer above the plot that shows it.
inline constexpr auto timelinePlot = "timeline";
inline constexpr auto comparisonPlot = "comparison";
inline constexpr auto cdfPlot = "cdf";
inline constexpr auto barsPlot = "bars";
inline constexpr auto sweepPlot = "sweep";
inline constexpr auto contextPlot = "context";
inline constexpr auto accuracyPlot = "accuracy";
inline constexpr auto ceilingsPlot = "ceilings";
inline constexpr auto rooflinePlot = "roofline";
inline constexpr auto flamePlot = "flame";
inline constexpr auto pairsPlot = "pairs";
inline constexpr auto frontierPlot = "frontier";

} // namespace jetbench
