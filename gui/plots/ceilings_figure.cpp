#include "gui/plots/plot_parts.h"
#include "gui/plots/results_figure.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

QString ceilingCaption(const Ceiling& ceiling)
{
    const auto part = [](const char* name, std::optional<double> value) {
        return value ? name + formatNumber(*value) : "";
    };
    return QString::fromStdString(joinNonEmpty(
        {ceiling.measured ? part("", ceiling.measured) + ' ' + ceiling.unit : "Not measured",
         part("sustained ", ceiling.sustained), part("mode allows ", ceiling.modeLimit), part("rated ", ceiling.rated)},
        " · "));
}

/// A bar for each figure, on a track that is as long as its rating.
class CeilingsFigure final : public ResultsFigure {
public:
    using ResultsFigure::ResultsFigure;

protected:
    void fill(const Results& results, const Theme& theme) override
    {
        const bool hasRatings =
            std::ranges::any_of(results.ceilings, [](const Ceiling& each) { return each.rated.has_value(); });
        addPaintedRow(28, [this, theme, hasRatings](QPainter& painter, const QRect& area) {
            auto rest = area.adjusted(18, 0, -18, 0);
            const auto small = scaledFont(font(), 0.92);
            if (!hasRatings) {
                drawLine(painter, rest, "This board has no rating to compare with.", small, theme.mutedText);
                return;
            }
            for (const auto& [text, color] : {std::pair("Measured", theme.accent),
                                              {"Power mode limit", withAlpha(theme.accent, 0.3F)},
                                              {"Rated", theme.border}}) {
                painter.fillRect(rest.left(), rest.center().y() - 4, 14, 10, color);
                rest.setLeft(rest.left() + 19);
                rest.setLeft(rest.left() + 16 + drawLine(painter, rest, text, small, theme.text));
            }
        });
        auto measuredFirst = results.ceilings;
        std::ranges::stable_partition(measuredFirst, [](const Ceiling& each) { return each.measured.has_value(); });
        for (const auto& ceiling : measuredFirst) {
            addPaintedRow(30, [this, ceiling, theme, hasRatings](QPainter& painter, const QRect& area) {
                paintRow(painter, area.adjusted(18, 0, -18, 0), ceiling, hasRatings, theme);
            });
        }
    }

private:
    void paintRow(QPainter& painter, QRect area, const Ceiling& ceiling, bool hasBars, const Theme& theme) const
    {
        drawLine(painter, area, QString::fromStdString(ceiling.label), font(), theme.text);
        area.setLeft(area.left() + QFontMetrics(font()).horizontalAdvance("CPU, 100 threads") + 8);
        const QRectF track(area.left(), area.center().y() - 7, hasBars ? 0.4 * area.width() : 0, 16);
        const auto fillTo = [&](std::optional<double> value, const QColor& color) {
            if (value && ceiling.rated) {
                painter.fillRect(QRectF(track.topLeft(),
                                        QSizeF(track.width() * std::min(*value / *ceiling.rated, 1.0), track.height())),
                                 color);
            }
        };
        const bool isAmiss = ceiling.fallsShort() || ceiling.sags();
        fillTo(ceiling.rated, theme.border);
        fillTo(ceiling.modeLimit, theme.surface);
        fillTo(ceiling.modeLimit, withAlpha(theme.accent, 0.3F));
        fillTo(ceiling.measured, ceiling.fallsShort() ? theme.danger : theme.accent);
        area.setLeft(qRound(track.right()) + 12);
        const auto usual = ceiling.measured ? theme.text : theme.mutedText;
        drawLine(painter, area, ceilingCaption(ceiling), scaledFont(font(), 0.92), isAmiss ? theme.danger : usual);
    }
};

} // namespace

std::unique_ptr<ResultsFigure> makeCeilingsFigure(QCustomPlot& plot)
{
    return std::make_unique<CeilingsFigure>(plot);
}

} // namespace jetbench
