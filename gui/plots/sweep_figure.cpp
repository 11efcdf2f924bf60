#include "gui/plots/sweep_figure.h"

namespace jetbench {

SweepFigure::SweepFigure(QCustomPlot& plot) : m_plot(plot), m_rows(new QCPLayoutGrid)
{
    plot.setPlottingHint(QCP::phFastPolylines, false);
    plot.plotLayout()->addElement(plot.plotLayout()->rowCount(), 0, m_rows);
    m_rows->setRowSpacing(0);
}

void SweepFigure::show(const Results& results, const Theme& theme)
{
    m_plot.clearPlottables();
    m_rows->clear();
    m_plot.setBackground(theme.surface);
    for (const auto& sweep : results.sweeps) {
        addLegend(sweep, theme);
        auto* row = new QCPLayoutGrid;
        m_rows->addElement(m_rows->rowCount(), 0, row);
        row->addElement(0, 0, makePanel(sweep, &SweepPoint::p50Ms, "Step time, p50, ms (log scale)", theme));
        row->addElement(0, 1, makePanel(sweep, &SweepPoint::samplesPerS, "Samples a second (log scale)", theme));
    }
}

void SweepFigure::addLegend(const Sweep& sweep, const Theme& theme)
{
    const auto paint = [this, curves = sweep.curves, theme](QPainter& painter, const QRect& area) {
        auto rest = area.adjusted(18, 0, -18, 0);
        const auto font = scaledFont(m_plot.font(), 0.92);
        for (const auto& curve : curves) {
            rest.setLeft(rest.left() + drawLine(painter, rest, "● ", font, theme.caseColor(curve.firstCase)));
            rest.setLeft(rest.left() + 16 +
                         drawLine(painter, rest, QString::fromStdString(curve.label), font, theme.text));
        }
    };
    m_rows->addElement(m_rows->rowCount(), 0, new PaintedRow(m_plot, 26, paint));
}

QCPAxisRect* SweepFigure::makePanel(const Sweep& sweep, double SweepPoint::* figure, const QString& label,
                                    const Theme& theme)
{
    auto* area = makeAxisRect(m_plot);
    area->setAutoMargins(QCP::msAll);
    area->setMinimumMargins({10, 6, 18, 4});
    auto& across = *area->axis(QCPAxis::atBottom);
    auto& upward = *area->axis(QCPAxis::atLeft);

    Ticks values;
    std::vector<double> heights;
    for (const auto& curve : sweep.curves) {
        const auto color = theme.caseColor(curve.firstCase);
        auto* graph = m_plot.addGraph(&across, &upward);
        graph->setPen(QPen(color, 1.6));
        graph->setScatterStyle({QCPScatterStyle::ssCircle, color, color, 6});
        for (const auto& point : curve.points) {
            graph->addData(point.value, heights.emplace_back(point.*figure));
            values.insert(point.value, QString::number(point.value));
        }
    }
    for (auto* axis : {&across, &upward}) {
        styleAxis(*axis, theme);
        axis->setScaleType(QCPAxis::stLogarithmic);
    }
    const double sideMargin = std::pow(values.lastKey() / values.firstKey(), 0.04);
    across.setRange(values.firstKey() / sideMargin, values.lastKey() * sideMargin);
    across.setLabel(sweep.setting == "batch" ? "Batch size" : "Threads");
    setTicks(across, values);
    const auto [low, high] = std::ranges::minmax(heights);
    upward.setRange(low / 1.2, high * 1.2);
    upward.setLabel(label);
    upward.setPadding(14);
    setTicks(upward, logarithmicTicks(upward.range().lower, upward.range().upper, 7));
    return area;
}

} // namespace jetbench
