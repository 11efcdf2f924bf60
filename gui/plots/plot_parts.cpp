#include "gui/plots/plot_parts.h"

namespace jetbench {

PaintedRow::PaintedRow(QCustomPlot& plot, int height, Paint paint) : QCPLayoutElement(&plot), m_paint(std::move(paint))
{
    setAutoMargins(QCP::msNone);
    setHeight(height);
}

void PaintedRow::setHeight(int height)
{
    setMinimumSize(0, height);
    setMaximumSize(QWIDGETSIZE_MAX, height);
}

void PaintedRow::draw(QCPPainter* painter)
{
    painter->setAntialiasing(false);
    m_paint(*painter, rect());
}

PaintedLayer::PaintedLayer(QCPAxisRect& area, const QString& layer, Paint paint)
    : QCPLayerable(area.parentPlot(), layer, &area), m_area(area), m_paint(std::move(paint))
{
}

void PaintedLayer::draw(QCPPainter* painter)
{
    m_paint(*painter, m_area.rect());
}

void prepareEmptyPlot(QCustomPlot& plot)
{
    plot.plotLayout()->clear();
    plot.plotLayout()->setRowSpacing(0);
    plot.setAutoAddPlottableToLegend(false);
    // Qt takes a hundred times longer over a noisy polyline with a pen wider than a pixel than over its segments.
    plot.setPlottingHint(QCP::phFastPolylines);
}

QCPAxisRect* makeAxisRect(QCustomPlot& plot)
{
    auto* area = new QCPAxisRect(&plot);
    area->setAutoMargins(QCP::msNone);
    area->setMinimumSize(0, 0);
    for (auto* axis : area->axes()) {
        axis->setLayer("axes");
        axis->grid()->setLayer("grid");
        axis->setTicker(QSharedPointer<QCPAxisTickerText>::create());
    }
    return area;
}

void styleAxis(QCPAxis& axis, const Theme& theme)
{
    axis.setBasePen(axis.orientation() == Qt::Horizontal ? QPen(theme.border) : Qt::NoPen);
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.setTickLabelColor(theme.mutedText);
    axis.setTickLabelFont(scaledFont(axis.parentPlot()->font(), 0.9));
    axis.setLabelColor(theme.mutedText);
    axis.setLabelFont(axis.tickLabelFont());
    axis.grid()->setPen(QPen(theme.grid));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

void setTicks(QCPAxis& axis, const Ticks& ticks)
{
    axis.ticker().staticCast<QCPAxisTickerText>()->setTicks(ticks);
}

QFont scaledFont(QFont font, double factor, QFont::Weight weight)
{
    // In pixels, text keeps its place in the layout whatever resolution an SVG or a PDF declares.
    font.setPixelSize(qRound(QFontInfo(font).pixelSize() * factor));
    font.setWeight(weight);
    return font;
}

int drawLine(QPainter& painter, const QRect& area, const QString& text, const QFont& font, const QColor& color)
{
    if (text.isEmpty()) {
        return 0;
    }
    const QFontMetrics metrics(font);
    const auto shown = metrics.elidedText(text, Qt::ElideRight, area.width());
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, shown);
    return metrics.horizontalAdvance(shown);
}

void fillRects(QPainter& painter, const QList<QRect>& rects, const QBrush& brush)
{
    if (!rects.isEmpty()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(brush);
        painter.drawRects(rects);
        painter.setBrush(Qt::NoBrush);
    }
}

} // namespace jetbench
