#pragma once

#include "gui/plots/distribution_rows.h"
#include "gui/plots/plot_parts.h"
#include "gui/state/track_scales.h"
#include "shared/analysis/results.h"

namespace jetbench {

/// A figure of the cases' results, in rows of panels under a legend.
class ResultsFigure {
public:
    explicit ResultsFigure(QCustomPlot& plot);
    virtual ~ResultsFigure() = default;

    /// The caller then has the plot drawn. Returns the height that suits a saved figure.
    int show(const Results& results, const Theme& theme, int width);
    int leastHeight() const { return m_leastHeight; }

protected:
    /// Labels, each with the case that lends its colour.
    using Legend = std::vector<std::pair<std::string, std::size_t>>;

    virtual void fill(const Results& results, const Theme& theme) = 0;

    void addLegend(const Legend& legend, const Theme& theme);
    /// In as many rows as it takes.
    void addLegend(const QList<std::pair<QString, QColor>>& legend, const Theme& theme);
    void addPaintedRow(int height, Paint paint);
    QFont font() const { return m_plot.font(); }
    int width() const { return m_width; }
    QCPLayoutGrid& addRow(int leastHeight = 110, int suitableHeight = 374);
    QCPAxisRect& addPanel(QCPLayoutGrid& row, const Theme& theme);

private:
    QCustomPlot& m_plot;
    QCPLayoutGrid* m_rows;
    int m_width = 0;
    int m_height = 0;
    int m_leastHeight = 0;
};

std::unique_ptr<ResultsFigure> makeCeilingsFigure(QCustomPlot& plot);
std::unique_ptr<ResultsFigure> makeRooflineFigure(QCustomPlot& plot);
std::unique_ptr<ResultsFigure> makeFlameFigure(QCustomPlot& plot);
std::unique_ptr<ResultsFigure> makeFrontierFigure(QCustomPlot& plot);
std::unique_ptr<ResultsFigure> makePairsFigure(QCustomPlot& plot);
std::unique_ptr<ResultsFigure> makeSweepFigure(QCustomPlot& plot);
std::unique_ptr<ResultsFigure> makeContextFigure(QCustomPlot& plot);
std::unique_ptr<ResultsFigure> makeAccuracyFigure(QCustomPlot& plot);

// These two draw their rows, which may be a comparison's, and not the results.
std::unique_ptr<ResultsFigure> makeCdfFigure(QCustomPlot& plot, std::vector<DistributionRow> rows, TrackScales scales);
std::unique_ptr<ResultsFigure> makeBarsFigure(QCustomPlot& plot, std::vector<DistributionRow> rows);

} // namespace jetbench
