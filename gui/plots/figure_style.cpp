#include "gui/plots/figure_style.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"

#include <QRegularExpression>
#include <cmath>

namespace jetbench {
namespace {

constexpr double mmPerInch = 25.4;
constexpr double screenPixelsPerInch = 96;
constexpr double pointsPerInch = 72;
constexpr double fontUnits = 13;
constexpr double screenFontPt = fontUnits * pointsPerInch / screenPixelsPerInch;

void requireWithin(double value, double low, double high, const std::string& name, const std::string& unit = {})
{
    if (std::isnan(value) || value < low || value > high) {
        throw badInput({.what = name + " must be from " + formatShort(low) + " to " + formatShort(high) + unit + "."});
    }
}

double inchesOf(double length, FigureSize::Unit unit)
{
    return length / (unit == FigureSize::Unit::Millimetres ? mmPerInch : screenPixelsPerInch);
}

} // namespace

FigureSize FigureSize::parse(const QString& text)
{
    static const QRegularExpression form(
        R"(^\s*(\d+(?:[.,]\d+)?)\s*(mm|px)?\s*[x×]\s*(\d+(?:[.,]\d+)?)\s*(mm|px)?\s*$)");
    const auto typed = text.toLower();
    for (const auto& preset : sizePresets) {
        if (typed == preset.name) {
            return preset.size;
        }
    }
    const auto match = form.match(typed);
    if (!match.hasMatch() || (match.hasCaptured(2) && match.captured(2) != match.captured(4))) {
        throw badInput(
            {.what = inQuotes(text.toStdString()) + " is not a size.",
             .remedy =
                 "Write 85x60mm for millimetres or 1600x900 for pixels, or choose column, two-columns or slide."});
    }
    const auto number = [&](int group) { return match.captured(group).replace(',', '.').toDouble(); };
    return {number(1), number(3), match.captured(4) == "mm" ? Unit::Millimetres : Unit::Pixels};
}

double FigureSize::usualFontPt() const
{
    const double leastPt = unit == Unit::Millimetres ? 8 : screenFontPt;
    const double inStepWithSize =
        std::min(inchesOf(width, unit) / FigureStyle::usualWidth, inchesOf(height, unit) / 620) * pointsPerInch *
        fontUnits;
    return std::max(leastPt, std::round(inStepWithSize));
}

FigureGeometry::FigureGeometry(const FigureStyle& style) : m_size(style.size)
{
    constexpr int mostPixels = 10'000;
    constexpr int narrowestUnits = 260;
    requireWithin(style.scale, 0.5, 8, "The scale");
    requireWithin(style.dpi, FigureStyle::lowestDpi, FigureStyle::highestDpi, "The resolution", " dpi");
    const auto size = m_size.value_or(FigureSize{FigureStyle::usualWidth, 620});
    const bool isPrinted = size.unit == FigureSize::Unit::Millimetres;
    for (const double length : {size.width, size.height}) {
        requireWithin(length, isPrinted ? 20 : 100, isPrinted ? 800 : 8000, "The width and the height",
                      isPrinted ? " mm" : " pixels");
    }
    const double fontPt = style.fontPt.value_or(size.usualFontPt());
    requireWithin(fontPt, FigureStyle::smallestFontPt, FigureStyle::largestFontPt, "The font size", " pt");

    const double forScreens = screenPixelsPerInch * (m_size ? 1 : style.scale);
    m_pixelsPerInch = isPrinted ? style.dpi : forScreens;
    if (inchesOf(std::max(size.width, size.height), size.unit) * m_pixelsPerInch > mostPixels) {
        throw badInput({.what = "At that resolution the picture would have more than 10000 pixels on a side.",
                        .remedy = "Choose a lower resolution or a smaller size."});
    }
    const auto unitsOf = [&](double length) {
        return qRound(inchesOf(length, size.unit) * pointsPerInch * fontUnits / fontPt);
    };
    width = unitsOf(size.width);
    height = m_size ? std::optional(unitsOf(size.height)) : std::nullopt;
    if (width < narrowestUnits) {
        throw badInput({.what = "The figure is too narrow for text of " + formatShort(fontPt) + " pt.",
                        .remedy = "Make it wider, or choose a smaller font."});
    }
}

QSize FigureGeometry::pixels(QSize laidOut) const
{
    return (millimetres(laidOut) / mmPerInch * m_pixelsPerInch).toSize();
}

QSizeF FigureGeometry::millimetres(QSize laidOut) const
{
    constexpr double usualWidth = FigureStyle::usualWidth;
    const auto size = m_size.value_or(FigureSize{usualWidth, usualWidth * laidOut.height() / laidOut.width()});
    return QSizeF(inchesOf(size.width, size.unit), inchesOf(size.height, size.unit)) * mmPerInch;
}

} // namespace jetbench
