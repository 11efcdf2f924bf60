#pragma once

#include "gui/plots/theme.h"
#include "shared/analysis/compare/comparison.h"

namespace jetbench {

/// One row of a plot of distributions: a case's, or those of matching cases over each other.
struct DistributionRow {
    struct Ridge {
        std::vector<DensityPoint> density;
        double medianMs = 0;
        QColor color;
        QString side; ///< Its letter, in a comparison.
        std::vector<CumulativePoint> cumulative;
        std::vector<double> repeatP50sMs;
    };

    QString label;
    QString numbers;
    std::vector<Ridge> ridges;

    /// Among the ridges of all rows.
    QString labelOf(const Ridge& ridge) const { return ridge.side.isEmpty() ? label : ridge.side + ": " + label; }
};

// What has no measured step has no row.
std::vector<DistributionRow> distributionRows(const Results& results, const Theme& theme);
std::vector<DistributionRow> distributionRows(const Comparison& comparison, const Theme& theme);

} // namespace jetbench
