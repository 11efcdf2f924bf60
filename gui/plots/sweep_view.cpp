#include "gui/plots/sweep_view.h"

#include "gui/plots/sweep_figure.h"

#include <QBoxLayout>

namespace jetbench {

SweepView::SweepView(QWidget* parent) : QWidget(parent), m_plot(new QCustomPlot)
{
    setAccessibleName(tr("Sweep"));
    m_plot->setFocusPolicy(Qt::NoFocus);
    prepareEmptyPlot(*m_plot);
    m_figure = std::make_unique<SweepFigure>(*m_plot);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_plot);
}

SweepView::~SweepView()
{
    delete m_plot; // Before the figure, into which its parts point.
}

void SweepView::setResults(const Results& results, const Theme& theme)
{
    m_figure->show(results, theme);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace jetbench
