#pragma once

#include "gui/plots/results_plots.h"
#include "gui/plots/theme.h"
#include "shared/analysis/results.h"

#include <QWidget>

class QCustomPlot;

namespace jetbench {

class ResultsFigure;

/// A `ResultsFigure` in the window.
class ResultsView : public QWidget {
    Q_OBJECT
public:
    explicit ResultsView(const ResultsPlot& plot, QWidget* parent = nullptr);
    ~ResultsView() override;

    void setResults(std::shared_ptr<const Results> results, const Theme& theme);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void redraw();

    std::shared_ptr<const Results> m_results;
    Theme m_theme;
    QCustomPlot* m_plot;
    std::unique_ptr<ResultsFigure> m_figure;
};

} // namespace jetbench
