#pragma once

#include "gui/plots/axis_ticks.h"
#include "gui/plots/theme.h"

#include <qcustomplot.h>

namespace jetbench {

using Paint = std::function<void(QCPPainter& painter, const QRect& area)>;

/// Takes a row of a plot's layout and paints it with a function.
class PaintedRow : public QCPLayoutElement {
public:
    PaintedRow(QCustomPlot& plot, int height, Paint paint);

    void setHeight(int height);

protected:
    void draw(QCPPainter* painter) override;

private:
    Paint m_paint;
};

/// Paints with a function on one of the plot's layers, within an axis rect.
class PaintedLayer : public QCPLayerable {
public:
    PaintedLayer(QCPAxisRect& area, const QString& layer, Paint paint);

protected:
    QRect clipRect() const override { return m_area.rect(); }
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    void draw(QCPPainter* painter) override;

private:
    QCPAxisRect& m_area;
    Paint m_paint;
};

/// Removes the default axes and sets what all of JetBench's plots share.
void prepareEmptyPlot(QCustomPlot& plot);
/// With its grid below the curves, and no axis shown yet.
QCPAxisRect* makeAxisRect(QCustomPlot& plot);
void styleAxis(QCPAxis& axis, const Theme& theme);
void setTicks(QCPAxis& axis, const Ticks& ticks);

/// A size relative to the plot's font.
QFont scaledFont(QFont font, double factor, QFont::Weight weight = QFont::Normal);

/// Draws one line at the left of `area`, shortened if need be, and returns the width that it took.
int drawLine(QPainter& painter, const QRect& area, const QString& text, const QFont& font, const QColor& color);

/// In one call, since an SVG describes the brush anew for each.
void fillRects(QPainter& painter, const QList<QRect>& rects, const QBrush& brush);

} // namespace jetbench
