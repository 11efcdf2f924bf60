#include "gui/plots/figure.h"

#include "gui/files/output_file.h"
#include "gui/plots/figure_layout.h"
#include "gui/plots/overlay.h"
#include "gui/plots/results_plots.h"
#include "gui/state/track_arrangement.h"
#include "shared/base/text.h"

#include <QPdfWriter>
#include <QSvgGenerator>

namespace jetbench {
namespace {

Failure tooLargeForMemory()
{
    return failed({.what = "There is not enough memory for a picture of this size.",
                   .remedy = "Choose a smaller size, or save it as SVG or PDF."});
}

void requireValid(const Figure& figure)
{
    std::vector<std::string> ids;
    for (const auto& choice : availablePlots(figure.subject)) {
        ids.push_back(choice.id.toStdString());
    }
    if (std::ranges::count(ids, figure.plot.toStdString()) == 0) {
        throw badInput({.what = "There is no plot named " + inQuotes(figure.plot.toStdString()) + ".",
                        .remedy = "Choose " + listInWords(ids, "or") + "."});
    }
    if (!figure.style.tracks.isEmpty() && figure.plotToDraw() != timelinePlot) {
        throw badInput({.what = "Only the timeline has tracks to choose.", .remedy = "Leave out --tracks, or --plot."});
    }
}

QImage imageOf(FigureLayout& sheet, QSize pixels)
{
    QImage image(pixels, QImage::Format_RGB32);
    if (image.isNull()) {
        throw tooLargeForMemory();
    }
    image.fill(sheet.background());
    sheet.paint(image, pixels, false);
    return image;
}

void writeSvg(FigureLayout& sheet, QSizeF millimetres, QIODevice& output)
{
    constexpr int stepsPerMm = 100; // Qt takes the size as a whole number of them.
    QSvgGenerator svg;
    svg.setOutputDevice(&output);
    svg.setResolution(qRound(25.4 * stepsPerMm));
    svg.setSize((millimetres * stepsPerMm).toSize());
    svg.setViewBox(QRect({}, sheet.size()));
    svg.setTitle("JetBench"); // Qt 6.4 writes these two unescaped, so they get no text from the recording.
    svg.setDescription("A plot saved by JetBench");
    sheet.paint(svg, sheet.size(), true);
}

void writePdf(FigureLayout& sheet, QSizeF millimetres, QIODevice& output)
{
    QPdfWriter pdf(&output);
    pdf.setTitle(sheet.title());
    pdf.setCreator("JetBench " JETBENCH_VERSION);
    pdf.setPageSize(QPageSize(millimetres, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    pdf.setResolution(qRound(sheet.size().width() / millimetres.width() * 25.4));
    sheet.paint(pdf, {pdf.width(), pdf.height()}, true);
}

} // namespace

void Figure::arrangeLike(const TrackArrangement& arrangement)
{
    style.scales = arrangement.scales();
    for (const auto& track : trackSource().arranged(arrangement, {})) {
        if (track.hasPlot() && !arrangement.showsUsualTracks()) {
            style.tracks.append(track.id);
        }
    }
}

TrackSource Figure::trackSource() const
{
    const Overlay overlay{subject.comparison, match};
    return {subject.comparison ? overlay.frame() : subject.snapshot, overlay};
}

QString Figure::plotToDraw() const
{
    if (plot != answerPlot || !subject.snapshot) {
        return plot;
    }
    const auto wanted = QString::fromStdString(subject.snapshot->results->conclusion.value_or(Conclusion()).plot);
    return std::ranges::count(availablePlots(subject), wanted, &PlotChoice::id) > 0 ? wanted : timelinePlot;
}

bool Figure::isOverTime() const
{
    const auto drawn = plotToDraw();
    return !QStringList{comparisonPlot, cdfPlot, barsPlot}.contains(drawn) &&
           findResultsPlot(drawn.toStdString()) == nullptr;
}

std::optional<ImageFormat> imageFormatOf(const QString& path)
{
    static const QMap<QString, ImageFormat> formats{
        {"png", ImageFormat::Png}, {"svg", ImageFormat::Svg}, {"pdf", ImageFormat::Pdf}};
    const auto found = formats.find(QFileInfo(path).suffix().toLower());
    return found == formats.end() ? std::nullopt : std::optional(*found);
}

QList<PlotChoice> availablePlots(const ExportSubject& subject)
{
    const auto& [snapshot, comparison] = subject;
    QList<PlotChoice> choices{{timelinePlot, comparison ? "Timelines, overlaid" : "Timeline"}};
    if (!comparison && snapshot->results->conclusion) {
        choices.prepend(PlotChoice{answerPlot, "The answer, with its plot"});
    }
    if (!(comparison ? distributionRows(*comparison, {}) : distributionRows(*snapshot->results, {})).empty()) {
        choices.append(PlotChoice{comparisonPlot, "Latency distributions"});
        choices.append(PlotChoice{cdfPlot, "Latency CDF"});
        choices.append(PlotChoice{barsPlot, "Bars with intervals"});
    }
    for (const auto& plot : comparison ? std::span<const ResultsPlot>() : resultsPlots()) {
        if (plot.hasContent(*snapshot->results)) {
            choices.append(PlotChoice{plot.id, plot.title});
        }
    }
    for (const auto& track : comparison ? Overlay{comparison}.tracks({}) : tracksOf(snapshot->recording, {})) {
        if (!track.entries.empty()) {
            choices.append({track.id, track.title + " track"});
        }
    }
    return choices;
}

void RenderedFigure::save(const QString& path) const
{
    const auto bytes = image.isNull() ? document : pngOf(image);
    saveFile(path, std::string_view(bytes.begin(), bytes.end()));
}

QByteArray pngOf(const QImage& image)
{
    QBuffer png;
    if (!image.save(&png, "PNG")) {
        throw tooLargeForMemory();
    }
    return png.data();
}

RenderedFigure renderFigure(const Figure& figure, ImageFormat format)
{
    requireValid(figure);
    const FigureGeometry geometry(figure.style);
    FigureLayout sheet(figure, geometry);
    const auto millimetres = geometry.millimetres(sheet.size());
    RenderedFigure rendered{.note = sheet.note()};
    if (format == ImageFormat::Png) {
        rendered.image = imageOf(sheet, geometry.pixels(sheet.size()));
        const int dotsPerMetre = qRound(1000 * rendered.image.width() / millimetres.width());
        rendered.image.setDotsPerMeterX(dotsPerMetre);
        rendered.image.setDotsPerMeterY(dotsPerMetre);
        rendered.image.setText("Title", sheet.title());
        rendered.image.setText("Description", sheet.sources().join('\n'));
    } else {
        QBuffer buffer(&rendered.document);
        buffer.open(QIODevice::WriteOnly);
        (format == ImageFormat::Svg ? writeSvg : writePdf)(sheet, millimetres, buffer);
    }
    return rendered;
}

RenderedFigure renderPreview(const Figure& figure, QSize mostPixels)
{
    requireValid(figure);
    FigureLayout sheet(figure, FigureGeometry(figure.style));
    // Drawn larger and then reduced, or thin lines would come out uneven.
    const auto pixels = sheet.size().scaled(mostPixels, Qt::KeepAspectRatio);
    return {.image = imageOf(sheet, pixels * 2).scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation),
            .note = sheet.note()};
}

} // namespace jetbench
