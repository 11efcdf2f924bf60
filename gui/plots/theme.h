#pragma once

#include "shared/recording/channel_types.h"

#include <QColor>

#include <cstdint>

namespace jetbench {

struct Theme {
    bool isDark = false;
    QColor window;
    QColor surface; ///< Under plots, tables and fields.
    QColor text;
    QColor mutedText;
    QColor border;
    QColor grid;
    QColor accent;
    QColor danger;
    QColor warningSurface;

    static Theme light();
    static Theme dark();

    /// The first seven are from Okabe and Ito's palette, which colour-blind people can read. None repeats.
    QColor caseColor(std::size_t caseIndex) const;
    /// Of the runs in a comparison. From Paul Tol's palettes, so that a run is not taken for a case.
    QColor sideColor(std::size_t side) const;
    QColor color(ColorRole ink) const;
    /// Both lie behind the curves.
    QColor slowShade() const;
    QColor throttledShade() const;

    /// Sets the application's style, palette and style sheet.
    void apply() const;
};

QColor withAlpha(QColor color, float alpha);

} // namespace jetbench
