#pragma once

#include "gui/state/track_scales.h"

#include <QSize>
#include <QStringList>

#include <array>
#include <optional>

namespace jetbench {

struct FigureSize {
    enum class Unit : std::uint8_t { Pixels, Millimetres };

    double width = 0;
    double height = 0;
    Unit unit = Unit::Pixels;

    /// "85x60mm", "1600x900", or a preset's name. Throws a bad-input Failure.
    static FigureSize parse(const QString& text);
    /// Readable on paper, and on a slide from the back of the room.
    double usualFontPt() const;
    bool operator==(const FigureSize&) const = default;
};

struct SizePreset {
    const char* name;
    const char* label;
    FigureSize size;
};

inline constexpr std::array<SizePreset, 3> sizePresets{
    {{"column", "One column", {85, 60, FigureSize::Unit::Millimetres}},
     {"two-columns", "Two columns", {180, 100, FigureSize::Unit::Millimetres}},
     {"slide", "Slide", {1920, 1080}}}};

/// How a saved plot looks.
struct FigureStyle {
    static constexpr int usualWidth = 1100;
    static constexpr double smallestFontPt = 4;
    static constexpr double largestFontPt = 72;
    static constexpr int lowestDpi = 72;
    static constexpr int highestDpi = 1200;

    std::optional<FigureSize> size; ///< Unset is `usualWidth` times `scale`, and as high as the plot needs.
    double scale = 2;
    int dpi = 300;                ///< Of a PNG whose size is in millimetres.
    std::optional<double> fontPt; ///< Of ticks and legends.
    std::optional<QString> title; ///< In place of the usual heading. Empty leaves none.
    QStringList tracks;           ///< Of a timeline. Empty means the usual ones, as many as fit.
    TrackScales scales;
    bool isDark = false;
};

/// A figure is laid out in units in which its text always has the same size, and is then scaled as a whole.
struct FigureGeometry {
    /// Throws a bad-input Failure for a value out of range.
    explicit FigureGeometry(const FigureStyle& style);

    int width = 0;
    std::optional<int> height;

    /// Given the size in units.
    QSize pixels(QSize laidOut) const;
    QSizeF millimetres(QSize laidOut) const;

private:
    std::optional<FigureSize> m_size;
    double m_pixelsPerInch = 0;
};

} // namespace jetbench
