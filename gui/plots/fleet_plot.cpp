#include "gui/plots/fleet_plot.h"

#include "gui/plots/figure.h"
#include "gui/plots/figure_style.h"
#include "gui/plots/plot_parts.h"
#include <set>

namespace jetbench {
namespace {

constexpr int linesInStrip = 4;

} // namespace

FleetPlot::FleetPlot(const Fleet& fleet)
{
    std::set<std::string> modules;
    std::ranges::transform(fleet.boards, std::inserter(modules, modules.end()), &FleetBoard::module);
    auto figures = fleet.figures();
    if (!figures.empty() && figures.front().isJudged) {
        std::erase_if(figures, std::not_fn(&FleetFigure::isJudged));
    }
    for (const auto& module : modules) {
        for (const auto& figure : figures) {
            Strip strip{QString::fromStdString(module), QString::fromStdString(figure.label + ", " + figure.unit)};
            for (const auto& board : fleet.boards) {
                if (const auto* own = board.module == module ? board.figure(figure.name) : nullptr) {
                    strip.dots.push_back(
                        {QString::fromStdString(board.name), own->value, own->standsOut && board.isOutlier()});
                    strip.leastSpan = own->leastDifference > 0 ? 2 * own->leastDifference : 0.3 * own->value;
                }
            }
            if (!strip.dots.empty()) {
                m_strips.push_back(std::move(strip));
            }
        }
    }
}

int FleetPlot::height(const QFont& font) const
{
    return static_cast<int>(m_strips.size()) * linesInStrip * QFontMetrics(font).height();
}

void FleetPlot::paint(QPainter& painter, const QRect& area, const Theme& theme) const
{
    const auto font = painter.font();
    const int line = QFontMetrics(font).height();
    const int labelWidth = std::min(area.width() / 4, 16 * line);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int top = area.top(); const auto& strip : m_strips) {
        const auto module = strip.module + " (" + QString::number(strip.dots.size()) + ')';
        drawLine(painter, {area.left(), top + line - 4, labelWidth, line}, module, scaledFont(font, 1, QFont::DemiBold),
                 theme.text);
        drawLine(painter, {area.left(), top + (2 * line) - 4, labelWidth, line}, strip.label, font, theme.mutedText);
        painter.setFont(scaledFont(font, 0.9));
        paintStrip(painter, {area.left() + labelWidth + 24, top, area.width() - labelWidth - 48, linesInStrip * line},
                   strip, theme);
        top += linesInStrip * line;
    }
}

void FleetPlot::paintStrip(QPainter& painter, const QRect& area, const Strip& strip, const Theme& theme)
{
    const double line = area.height() / static_cast<double>(linesInStrip);
    const auto [least, most] = std::ranges::minmax(strip.dots, {}, &Dot::value);
    const double span = 1.1 * std::max(most.value - least.value, strip.leastSpan);
    const double low = std::max((least.value + most.value - span) / 2, std::min(least.value, 0.0));
    const auto xOf = [&](double value) { return area.left() + (area.width() * (value - low) / span); };
    const auto ticks = linearTicks(low, low + span, std::max(area.width() / 110, 2));
    for (const auto& [value, text] : ticks.asKeyValueRange()) {
        painter.setPen(theme.grid);
        painter.drawLine(QLineF(xOf(value), area.top() + line, xOf(value), area.top() + (2.6 * line)));
        painter.setPen(theme.mutedText);
        painter.drawText(QRectF(xOf(value) - 50, area.top() + (2.6 * line), 100, line), Qt::AlignCenter, text);
    }
    QList<QRectF> names;
    for (int index = 0; const auto& dot : strip.dots) {
        const double scatter = dot.standsOut ? 0.5 : std::fmod(0.5 + (0.618 * index++), 1);
        painter.setPen(Qt::NoPen);
        painter.setBrush(dot.standsOut ? theme.danger : withAlpha(theme.accent, 0.55F));
        const double radius = dot.standsOut ? 5.5 : 4;
        painter.drawEllipse(QPointF(xOf(dot.value), area.top() + ((1.3 + scatter) * line)), radius, radius);
        const double width = std::min(painter.fontMetrics().horizontalAdvance(dot.board) + 4, area.width());
        const QRectF name(
            std::clamp<double>(xOf(dot.value) - (width / 2), area.left(), area.left() + area.width() - width),
            area.top(), width, line);
        if (dot.standsOut && std::ranges::none_of(names, [&](const QRectF& other) { return other.intersects(name); })) {
            painter.setPen(theme.danger);
            painter.drawText(names.emplaceBack(name), Qt::AlignCenter, dot.board);
        }
    }
}

QImage FleetPlot::imageOf(const Fleet& fleet)
{
    constexpr int headHeight = 66;
    const auto theme = Theme::light();
    const FleetPlot plot(fleet);
    QFont font;
    font.setPixelSize(14);
    const QRect area(18, headHeight, FigureStyle::usualWidth - 36, plot.height(font));
    QImage image(2 * QSize(FigureStyle::usualWidth, area.bottom() + 8), QImage::Format_RGB32);
    image.fill(theme.surface);
    QPainter painter(&image);
    painter.scale(2, 2);
    drawLine(painter, {18, 10, area.width(), 24}, QString::fromStdString(fleet.title),
             scaledFont(font, 1.25, QFont::DemiBold), theme.text);
    drawLine(painter, {18, 34, area.width(), 24}, QString::fromStdString(fleet.verdict()), font, theme.text);
    plot.paint(painter, area, theme);
    return image;
}

} // namespace jetbench
