#pragma once

#include "gui/plots/plot_parts.h"
#include "shared/statistics/results.h"

namespace jetbench {

/// The measured cases' latency distributions, one row each, on one logarithmic axis.
class DistributionFigure {
public:
    /// Adds itself below whatever the plot's layout holds. `showsNumbers` is for figures without a table beside them.
    DistributionFigure(QCustomPlot& plot, bool showsNumbers);

    /// The caller then has the plot drawn.
    void show(const Results& results, const Theme& theme);
    void setShowsLabels(bool showsLabels);

private:
    void addRow(const CaseResult& result, double baseline, const QColor& color);
    QCPGraph* addGraph(const QVector<double>& latenciesMs, const QVector<double>& heights, const QPen& pen);

    QCustomPlot& m_plot;
    QCPAxisRect* m_area;
};

} // namespace jetbench
