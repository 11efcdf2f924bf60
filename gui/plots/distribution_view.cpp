#include "gui/plots/distribution_view.h"

#include "gui/plots/distribution_figure.h"

namespace jetbench {

DistributionView::DistributionView(QWidget* parent) : QWidget(parent), m_plot(new QCustomPlot(this))
{
    setAccessibleName(tr("Latency distributions"));
    setToolTip(tr("The distribution of the step times. The vertical line is the median, and dots are outliers."));
    setMinimumSize(220, 110);
    m_plot->setFocusPolicy(Qt::NoFocus);
    prepareEmptyPlot(*m_plot);
    m_figure = std::make_unique<DistributionFigure>(*m_plot, false);
}

DistributionView::~DistributionView()
{
    delete m_plot; // Before the figure, into which its parts point.
}

void DistributionView::setRows(const std::vector<DistributionRow>& rows, const Theme& theme)
{
    m_rows = rows;
    m_theme = theme;
    redraw();
}

void DistributionView::resizeEvent(QResizeEvent* /*event*/)
{
    m_plot->setGeometry(rect());
    redraw();
}

void DistributionView::redraw()
{
    m_figure->setShowsLabels(width() >= 340 && height() >= 50 + (fontMetrics().height() * std::ssize(m_rows)));
    m_figure->show(m_rows, m_theme, width());
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace jetbench
