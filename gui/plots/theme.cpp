#include "gui/plots/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <cmath>

namespace jetbench {

Theme Theme::light()
{
    return {.isDark = false,
            .window = 0xf3f4f6,
            .surface = 0xffffff,
            .text = 0x1b1f24,
            .mutedText = 0x5c6570,
            .border = 0xd3d7dd,
            .grid = 0xebedf0,
            .accent = 0x0b63ce,
            .danger = 0xc2362b,
            .warningSurface = 0xfff4dc};
}

Theme Theme::dark()
{
    return {.isDark = true,
            .window = 0x20242a,
            .surface = 0x16191d,
            .text = 0xe7eaee,
            .mutedText = 0x9aa4b0,
            .border = 0x3a414a,
            .grid = 0x272c33,
            .accent = 0x2b76dd,
            .danger = 0xd24a3f,
            .warningSurface = 0x3d3319};
}

QColor Theme::caseColor(std::size_t caseIndex) const
{
    static constexpr std::array<QRgb, 7> onLight{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x333333};
    static constexpr std::array<QRgb, 7> onDark{0x56b4e9, 0xf07f2e, 0x1fc496, 0xdb8fba, 0xf0e442, 0x3a8fd9, 0xdddddd};
    if (caseIndex < onLight.size()) {
        return (isDark ? onDark : onLight).at(caseIndex);
    }
    // Steps of the golden angle never come back to a hue, and three levels of lightness part those that come near.
    const auto step = static_cast<float>(caseIndex - onLight.size());
    const float lightness = (isDark ? 0.55F : 0.3F) + (0.11F * std::fmod(step + 1, 3.0F));
    return QColor::fromHslF(std::fmod(0.75F + (0.381966F * step), 1.0F), 0.62F, lightness).toRgb();
}

QColor Theme::sideColor(std::size_t side) const
{
    static constexpr std::array<QRgb, 8> onLight{0x332288, 0xee7733, 0x009988, 0xee3377,
                                                 0x33bbee, 0x999933, 0x882255, 0x777777};
    static constexpr std::array<QRgb, 8> onDark{0x77aadd, 0xee8866, 0x44bb99, 0xffaabb,
                                                0xeedd88, 0x99ddff, 0xaaaa00, 0xdddddd};
    return (isDark ? onDark : onLight).at(side % onLight.size());
}

QColor Theme::color(ColorRole ink) const
{
    switch (ink) {
    case ColorRole::Gpu: return isDark ? 0xb79cff : 0x7442c8;
    case ColorRole::Swap: return isDark ? 0xff8a9b : 0xb0233f;
    case ColorRole::Case: return isDark ? 0xe3c35a : 0xa67c00;
    case ColorRole::CaseGpu:
    case ColorRole::Emc: return isDark ? 0x7fd8e0 : 0x14808c;
    case ColorRole::Other: return isDark ? 0x5d6672 : 0xb3bac4;
    default: return isDark ? 0xb4becb : 0x46515f;
    }
}

QColor Theme::slowShade() const
{
    return withAlpha(0xf0b400, isDark ? 0.17F : 0.22F);
}

QColor Theme::throttledShade() const
{
    return withAlpha(danger, 0.5F);
}

void Theme::apply() const
{
    QPalette palette(window, window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, withAlpha(mutedText, 0.7F));
    }
    for (const auto role : {QPalette::Base, QPalette::ToolTipBase}) {
        palette.setColor(role, surface);
    }
    palette.setColor(QPalette::Button, isDark ? window.lighter(135) : surface);
    palette.setColor(QPalette::PlaceholderText, mutedText);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::Link, isDark ? accent.lighter(150) : accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);

    QFile file(":/window.qss");
    auto sheet = QString::fromUtf8(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray());
    for (const auto& [name, value] : {std::pair("@window", window),
                                      {"@surface", surface},
                                      {"@text", text},
                                      {"@muted", mutedText},
                                      {"@border", border},
                                      {"@accent", accent},
                                      {"@link", isDark ? accent.lighter(150) : accent},
                                      {"@danger", danger},
                                      {"@warning", warningSurface},
                                      {"@tint", withAlpha(accent, isDark ? 0.28F : 0.12F)}}) {
        sheet.replace(name, value.name(QColor::HexArgb));
    }
    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    qApp->setStyleSheet(sheet);
}

QColor withAlpha(QColor color, float alpha)
{
    color.setAlphaF(alpha);
    return color;
}

} // namespace jetbench
