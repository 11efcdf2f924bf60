#pragma once

#include "gui/plots/figure_style.h"
#include "gui/plots/track_source.h"
#include "gui/state/export_subject.h"
#include "shared/analysis/plot_names.h"

#include <QImage>

namespace jetbench {

enum class ImageFormat : std::uint8_t { Png, Svg, Pdf };

/// By the file name's ending.
std::optional<ImageFormat> imageFormatOf(const QString& path);

/// A plot to save.
struct Figure {
    ExportSubject subject;
    QString plot = timelinePlot;      ///< The id of one of `availablePlots`.
    std::optional<TimeRange> range;   ///< Unset means the whole recording.
    std::optional<std::size_t> match; ///< What a comparison's timelines are aligned on; unset for the whole runs.
    FigureStyle style;

    /// Takes the tracks and the scales that the window shows.
    void arrangeLike(const TrackArrangement& arrangement);

    TrackSource trackSource() const;
    /// For the answer, the plot that shows it, or the timeline if too little ran for that one.
    QString plotToDraw() const;
    /// The timeline, or one of its tracks.
    bool isOverTime() const;
    bool takesRange() const { return isOverTime() || plot == flamePlot; }
};

struct PlotChoice {
    QString id;
    QString label;
};

/// The answer if there is one, the timeline, and each other plot and track that has data.
QList<PlotChoice> availablePlots(const ExportSubject& subject);

/// Pixels for a PNG, and the finished file for the others.
struct RenderedFigure {
    QImage image;
    QByteArray document;
    QString note; ///< Which tracks had no room; empty if all had.

    /// Compresses and writes, in any thread. Throws a Failure.
    void save(const QString& path) const;
};

/// Throws a Failure.
QByteArray pngOf(const QImage& image);

/// In the GUI thread. Throws a bad-input Failure for a plot that the recording lacks, a style out of range, or too
/// little room.
RenderedFigure renderFigure(const Figure& figure, ImageFormat format);
/// The same as a picture that fits into that many pixels.
RenderedFigure renderPreview(const Figure& figure, QSize mostPixels);

} // namespace jetbench
