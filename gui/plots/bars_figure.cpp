#include "gui/plots/results_figure.h"
#include "gui/plots/short_label.h"
#include "shared/base/text.h"
#include "shared/stats/latency_interval.h"

namespace jetbench {
namespace {

struct Bar {
    QString label;
    QColor color;
    double medianMs = 0;
    LatencyInterval interval;
};

void paintBars(QPainter& painter, const QCPAxisRect& area, const std::vector<Bar>& bars, const Theme& theme)
{
    const auto& across = *area.axis(QCPAxis::atBottom);
    const double rowHeight = static_cast<double>(area.height()) / static_cast<double>(bars.size());
    const double half = std::min(0.33 * rowHeight, 22.0);
    const auto font = scaledFont(area.parentPlot()->font(), 0.9);
    double y = area.top() + (rowHeight / 2);
    for (const auto& [label, color, medianMs, interval] : bars) {
        const double low = across.coordToPixel(interval.lowMs);
        const double high = across.coordToPixel(interval.highMs);
        painter.fillRect(QRectF(QPointF(area.left(), y - half), QPointF(across.coordToPixel(medianMs), y + half)),
                         withAlpha(color, 0.8F));
        painter.setPen(QPen(theme.text, 1.2));
        painter.drawLines({QLineF(low, y, high, y), QLineF(low, y - (half / 2), low, y + (half / 2)),
                           QLineF(high, y - (half / 2), high, y + (half / 2))});
        // Beyond a long whisker, the number would be taken for the whisker's.
        const double barEnd = across.coordToPixel(medianMs);
        const bool isAboveWhisker = high - barEnd > 45 && half >= 12;
        const QPoint corner =
            isAboveWhisker ? QPointF(barEnd + 4, y - 19).toPoint() : QPointF(high + 6, y - 10).toPoint();
        drawLine(painter, QRect(corner, QSize(80, 20)), QString::fromStdString(formatNumber(medianMs)), font,
                 theme.text);
        y += rowHeight;
    }
}

/// The median step of each case. With enough repeats everywhere, the whiskers are its confidence interval.
class BarsFigure final : public ResultsFigure {
public:
    BarsFigure(QCustomPlot& plot, std::vector<DistributionRow> rows)
        : ResultsFigure(plot), m_distributions(std::move(rows))
    {
    }

protected:
    void fill(const Results& /*results*/, const Theme& theme) override
    {
        const bool hasRepeats = std::ranges::all_of(m_distributions, [](const DistributionRow& row) {
            return std::ranges::all_of(
                row.ridges, [](const auto& ridge) { return ridge.repeatP50sMs.size() >= repeatsForInterval; });
        });
        std::vector<Bar> bars;
        QStringList labels;
        double highestMs = 1e-6;
        for (const auto& row : m_distributions) {
            for (const auto& ridge : row.ridges) {
                const auto interval = hasRepeats ? confidenceOfMedian(ridge.medianMs, ridge.repeatP50sMs)
                                                 : spreadOfSteps(ridge.cumulative);
                bars.push_back({labels.emplaceBack(row.labelOf(ridge)), ridge.color, ridge.medianMs, interval});
                highestMs = std::max(highestMs, interval.highMs);
            }
        }
        const auto count = static_cast<int>(bars.size());
        auto& area = addPanel(addRow(55 + (15 * count), 60 + (count * std::clamp(300 / count, 26, 60))), theme);

        auto& across = *area.axis(QCPAxis::atBottom);
        across.setRange(0, highestMs * (1 + (110.0 / width()))); // Room for the number.
        across.setLabel(hasRepeats ? "Median step, ms, with 95% CI" : "Median step, ms, with p5 to p95");
        setTicks(across, linearTicks(0, across.range().upper, width() / 110));
        Ticks names;
        for (int index = 0; index < count; ++index) {
            names.insert(-index - 0.5,
                         axisLabel(labels[index], labels, QFontMetrics(scaledFont(font(), 0.9)), width()));
        }
        auto& upward = *area.axis(QCPAxis::atLeft);
        upward.setRange(-count, 0);
        upward.grid()->setVisible(false);
        upward.setTickLabelColor(theme.text);
        setTicks(upward, names);
        const auto paint = [&area, bars, theme](QPainter& painter, const QRect& /*rect*/) {
            paintBars(painter, area, bars, theme);
        };
        (new PaintedLayer(area, "main", paint))->setParent(&area);
    }

private:
    std::vector<DistributionRow> m_distributions;
};

} // namespace

std::unique_ptr<ResultsFigure> makeBarsFigure(QCustomPlot& plot, std::vector<DistributionRow> rows)
{
    return std::make_unique<BarsFigure>(plot, std::move(rows));
}

} // namespace jetbench
