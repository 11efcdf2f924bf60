#include "gui/plots/results_view.h"

#include "gui/plots/results_figure.h"

#include <QBoxLayout>

namespace jetbench {

ResultsView::ResultsView(const ResultsPlot& plot, QWidget* parent) : QWidget(parent), m_plot(new QCustomPlot)
{
    setAccessibleName(plot.title);
    m_plot->setFocusPolicy(Qt::NoFocus);
    prepareEmptyPlot(*m_plot);
    m_figure = plot.makeFigure(*m_plot);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_plot);
}

ResultsView::~ResultsView()
{
    delete m_plot; // Before the figure, into which its parts point.
}

void ResultsView::setResults(std::shared_ptr<const Results> results, const Theme& theme)
{
    m_results = std::move(results);
    m_theme = theme;
    redraw();
}

void ResultsView::resizeEvent(QResizeEvent* /*event*/)
{
    redraw(); // The legend's rows depend on the width.
}

void ResultsView::redraw()
{
    if (m_results) {
        m_figure->show(*m_results, m_theme, width());
        m_plot->replot(QCustomPlot::rpQueuedReplot);
    }
}

} // namespace jetbench
