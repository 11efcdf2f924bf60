#include "gui/plots/distribution_view.h"

#include "gui/plots/distribution_figure.h"

namespace jetbench {

DistributionView::DistributionView(QWidget* parent) : QWidget(parent), m_plot(new QCustomPlot(this))
{
    setAccessibleName(tr("Latency distributions"));
    setToolTip(tr("How the measured steps are spread. The upright line marks the median."));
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
    m_figure->show(rows, theme);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void DistributionView::resizeEvent(QResizeEvent* /*event*/)
{
    m_figure->setShowsLabels(width() >= 340); // Otherwise the colours in the table beside it must do.
    m_plot->setGeometry(rect());
}

} // namespace jetbench
