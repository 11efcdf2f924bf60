#pragma once

#include "gui/plots/distribution_rows.h"
#include "gui/plots/plot_parts.h"

namespace jetbench {

/// Rows of latency distributions on one logarithmic axis.
class DistributionFigure {
public:
    /// Adds itself below whatever the plot's layout holds. `showsNumbers` is for figures without a table beside them.
    DistributionFigure(QCustomPlot& plot, bool showsNumbers);

    /// The caller then has the plot drawn.
    void show(const std::vector<DistributionRow>& rows, const Theme& theme, int width);

    /// Where a table beside it has the colours, they can do in place of the labels.
    void setShowsLabels(bool showsLabels) { m_area->axis(QCPAxis::atLeft)->setTickLabels(showsLabels); }

private:
    void addRidge(const DistributionRow::Ridge& ridge, double baseline);
    /// A mark for each step, or bin of steps, that is too rare for the curve to show.
    void addOutliers(const DistributionRow::Ridge& ridge, double baseline);
    QCPGraph* addGraph(const QVector<double>& latenciesMs, const QVector<double>& heights, const QPen& pen);

    QCustomPlot& m_plot;
    QCPAxisRect* m_area;
};

} // namespace jetbench
