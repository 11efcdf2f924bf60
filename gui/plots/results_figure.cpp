#include "gui/plots/results_figure.h"
#include "gui/plots/short_label.h"
#include "gui/plots/timeline_state.h"

namespace jetbench {

ResultsFigure::ResultsFigure(QCustomPlot& plot) : m_plot(plot), m_rows(new QCPLayoutGrid)
{
    plot.setPlottingHint(QCP::phFastPolylines, false);
    plot.plotLayout()->addElement(plot.plotLayout()->rowCount(), 0, m_rows);
    m_rows->setRowSpacing(0);
}

int ResultsFigure::show(const Results& results, const Theme& theme, int width)
{
    m_plot.clearPlottables();
    m_rows->clear();
    m_plot.setBackground(theme.surface);
    m_width = width;
    m_height = m_leastHeight = 0;
    fill(results, theme);
    return m_height;
}

void ResultsFigure::addLegend(const Legend& legend, const Theme& theme)
{
    QList<std::pair<QString, QColor>> colored;
    for (const auto& [label, caseIndex] : legend) {
        colored.emplaceBack(QString::fromStdString(label), theme.caseColor(caseIndex));
    }
    addLegend(colored, theme);
}

void ResultsFigure::addLegend(const QList<std::pair<QString, QColor>>& legend, const Theme& theme)
{
    constexpr int margin = 18;
    constexpr int dotWidth = 14;
    const auto font = scaledFont(m_plot.font(), 0.92);
    const QFontMetrics metrics(font);
    QStringList labels;
    std::ranges::transform(legend, std::back_inserter(labels), [](const auto& entry) { return entry.first; });

    QList<std::tuple<QString, QColor, QRect>> placed;
    QRect place(margin, 2, 0, metrics.height() + 4);
    for (const auto& [label, color] : legend) {
        const int room = m_width - (2 * margin) - dotWidth;
        const auto shorter = distinctLabel(label, labels, metrics, room);
        const int width = std::min(metrics.horizontalAdvance(shorter.isEmpty() ? label : shorter) + 1, room) + dotWidth;
        if (place.left() > margin && place.left() + width > m_width - margin) {
            place.moveTo(margin, place.bottom() + 1);
        }
        place.setWidth(width);
        placed.emplaceBack(shorter.isEmpty() ? label : shorter, color, place);
        place.translate(width + 14, 0);
    }
    addPaintedRow(place.bottom() + 3, [placed, font, theme](QPainter& painter, const QRect& area) {
        for (const auto& [label, color, within] : placed) {
            const auto entry = within.translated(area.topLeft());
            drawLine(painter, entry, "●", font, color);
            drawLine(painter, entry.adjusted(dotWidth, 0, 0, 0), label, font, theme.text);
        }
    });
}

void ResultsFigure::addPaintedRow(int height, Paint paint)
{
    m_rows->addElement(m_rows->rowCount(), 0, new PaintedRow(m_plot, height, std::move(paint)));
    m_height += height;
    m_leastHeight += height;
}

QCPLayoutGrid& ResultsFigure::addRow(int leastHeight, int suitableHeight)
{
    auto* row = new QCPLayoutGrid;
    m_rows->addElement(m_rows->rowCount(), 0, row);
    m_height += suitableHeight;
    m_leastHeight += leastHeight;
    return *row;
}

QCPAxisRect& ResultsFigure::addPanel(QCPLayoutGrid& row, const Theme& theme)
{
    auto* area = makeAxisRect(m_plot);
    area->setAutoMargins(QCP::msAll);
    area->setMinimumMargins({10, 6, 18, 4});
    styleAxis(*area->axis(QCPAxis::atBottom), theme);
    styleAxis(*area->axis(QCPAxis::atLeft), theme);
    area->axis(QCPAxis::atLeft)->setPadding(m_width < narrowWidth ? 4 : 14);
    row.addElement(0, row.elementCount(), area);
    return *area;
}

} // namespace jetbench
