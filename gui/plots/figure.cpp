#include "gui/plots/figure.h"

#include "gui/library/output_file.h"
#include "gui/plots/distribution_figure.h"
#include "gui/plots/sweep_figure.h"
#include "gui/plots/timeline_figure.h"
#include "shared/base/text.h"
#include "shared/report/findings_text.h"
#include "shared/report/report_text.h"

#include <QPdfWriter>
#include <QSvgGenerator>

namespace jetbench {
namespace {

constexpr int titleHeight = 62;
constexpr int textMargin = 18;
constexpr int pixelsPerInch = 96;

int measuredCaseCount(const Snapshot& snapshot)
{
    return static_cast<int>(std::ranges::count_if(snapshot.results->cases,
                                                  [](const CaseResult& result) { return !result.density.empty(); }));
}

void requireValid(const Figure& figure)
{
    std::vector<std::string> ids;
    for (const auto& choice : availablePlots(*figure.snapshot)) {
        ids.push_back(choice.id.toStdString());
    }
    if (std::ranges::count(ids, figure.plot.toStdString()) == 0) {
        throw badInput({.what = "This recording has no plot named " + inQuotes(figure.plot.toStdString()) + ".",
                        .remedy = "It has " + listInWords(ids) + "."});
    }
    if (!(figure.scale >= smallestFigureScale && figure.scale <= largestFigureScale)) {
        throw badInput({.what = "The scale must be from 0.5 to 8."});
    }
}

/// For the answer, the plot that shows it, or the timeline if too little ran for that one.
QString plotToDraw(const Figure& figure)
{
    if (figure.plot != answerPlot) {
        return figure.plot;
    }
    const auto wanted = QString::fromStdString(figure.snapshot->results->conclusion.value_or(Conclusion()).plot);
    return std::ranges::count(availablePlots(*figure.snapshot), wanted, &PlotChoice::id) > 0 ? wanted : timelinePlot;
}

/// What stands between title and plot.
QString statementOf(const Figure& figure)
{
    const auto& results = *figure.snapshot->results;
    if (figure.plot == answerPlot && results.conclusion) {
        return QString::fromStdString(answerText(*results.conclusion));
    }
    return QString::fromStdString(figure.plot == comparisonPlot ? results.verdict : "");
}

/// A plot that is never shown, laid out for one figure.
class Sheet {
public:
    explicit Sheet(const Figure& figure) : m_snapshot(*figure.snapshot), m_statement(statementOf(figure))
    {
        auto font = m_plot.font();
        font.setPixelSize(14);
        m_plot.setFont(font);
        prepareEmptyPlot(m_plot);
        const auto plot = plotToDraw(figure);
        const QRect textArea(0, 0, figureWidth - timelineLeftMargin - timelineRightMargin, 0);
        const int headHeight =
            titleHeight +
            (m_statement.isEmpty()
                 ? 0
                 : 12 + QFontMetrics(font).boundingRect(textArea, Qt::TextWordWrap, m_statement).height());
        m_plot.plotLayout()->addElement(
            0, 0, new PaintedRow(m_plot, headHeight, [this](QPainter& painter, const QRect& area) {
                paintTitle(painter,
                           area.adjusted(m_timeline ? timelineLeftMargin : textMargin, 10, -timelineRightMargin, 0));
            }));

        if (plot == comparisonPlot) {
            m_distributions.emplace(m_plot, true).show(*m_snapshot.results, m_theme);
            const int rows = measuredCaseCount(m_snapshot);
            m_size.setHeight(headHeight + 60 + (rows * std::clamp(300 / rows, 40, 130)));
            return;
        }
        if (plot == sweepPlot) {
            m_sweeps.emplace(m_plot).show(*m_snapshot.results, m_theme);
            m_size.setHeight(headHeight + (400 * static_cast<int>(m_snapshot.results->sweeps.size())));
            return;
        }

        const bool isWhole = plot == timelinePlot;
        const double startS = m_snapshot.recording.subjectStartS();
        const auto range =
            figure.range.value_or(TimeRange{startS, std::max(m_snapshot.recording.durationS, startS + 0.1)});
        m_timeline.emplace(m_plot, isWhole ? QString() : plot).show({figure.snapshot, m_theme, range}, figureWidth);
        const auto filledTracks = std::ranges::count_if(
            m_timeline->panels(), [](const TrackPanel& panel) { return !panel.track().entries.empty(); });
        m_size.setHeight(headHeight - titleHeight + (isWhole ? 260 + (115 * static_cast<int>(filledTracks)) : 420));
    }

    QSize size() const { return m_size; }
    QString title() const { return QString::fromStdString(m_snapshot.recording.title()); }

    void paint(QPaintDevice& device, double scale, bool isVector)
    {
        QCPPainter painter(&device);
        painter.setMode(QCPPainter::pmVectorized, isVector);
        painter.setMode(QCPPainter::pmNonCosmetic);
        painter.scale(scale, scale);
        m_plot.toPainter(&painter, m_size.width(), m_size.height());
    }

private:
    void paintTitle(QPainter& painter, const QRect& area) const
    {
        const QRect line(area.left(), area.top(), area.width(), 22);
        drawLine(painter, line, title(), scaledFont(m_plot.font(), 1.25, QFont::DemiBold), m_theme.text);
        drawLine(painter, line.translated(0, 22), QString::fromStdString(provenance(m_snapshot.recording)),
                 scaledFont(m_plot.font(), 0.92), m_theme.mutedText);
        painter.setFont(m_plot.font());
        painter.setPen(m_theme.text);
        painter.drawText(area.adjusted(0, 50, 0, 0), Qt::TextWordWrap, m_statement);
    }

    const Snapshot& m_snapshot;
    QString m_statement;
    Theme m_theme = Theme::light();
    QSize m_size{figureWidth, 0};
    std::optional<TimelineFigure> m_timeline;
    std::optional<DistributionFigure> m_distributions;
    std::optional<SweepFigure> m_sweeps;
    QCustomPlot m_plot; // Last, so that it goes before the figures into which its parts point.
};

} // namespace

std::optional<ImageFormat> imageFormatOf(const QString& path)
{
    static const QMap<QString, ImageFormat> formats{
        {"png", ImageFormat::Png}, {"svg", ImageFormat::Svg}, {"pdf", ImageFormat::Pdf}};
    const auto found = formats.find(QFileInfo(path).suffix().toLower());
    return found == formats.end() ? std::nullopt : std::optional(*found);
}

QList<PlotChoice> availablePlots(const Snapshot& snapshot)
{
    QList<PlotChoice> choices{{timelinePlot, "Whole timeline"}};
    if (snapshot.results->conclusion) {
        choices.prepend(PlotChoice{answerPlot, "The answer, with its plot"});
    }
    if (measuredCaseCount(snapshot) > 0) {
        choices.append(PlotChoice{comparisonPlot, "Comparison of the cases"});
    }
    if (!snapshot.results->sweeps.empty()) {
        choices.append(PlotChoice{sweepPlot, "Sweep"});
    }
    for (const auto& track : tracksOf(snapshot.recording, {})) {
        if (!track.entries.empty()) {
            choices.append({track.id, track.title + " track"});
        }
    }
    return choices;
}

QString suggestedFileStem(const Figure& figure)
{
    static const QRegularExpression unsafe("[^a-z0-9]+");
    const auto& recording = figure.snapshot->recording;
    return QString::fromStdString(
               joinNonEmpty({recording.title(), figure.plot.toStdString(), dateLabel(recording)}, " "))
        .toLower()
        .remove(':')
        .replace(unsafe, "-");
}

void RenderedFigure::save(const QString& path) const
{
    saveFile(path, [&](QIODevice& file) {
        if (image.isNull()) {
            file.write(document);
        } else if (!image.save(&file, "PNG")) {
            throw failed(cannotWrite(path, file.errorString()));
        }
    });
}

RenderedFigure renderFigure(const Figure& figure, ImageFormat format)
{
    requireValid(figure);
    Sheet sheet(figure);
    RenderedFigure rendered;
    QBuffer buffer(&rendered.document);
    buffer.open(QIODevice::WriteOnly);
    if (format == ImageFormat::Png) {
        rendered.image = QImage(sheet.size() * figure.scale, QImage::Format_RGB32);
        rendered.image.fill(Qt::white);
        sheet.paint(rendered.image, figure.scale, false);
        const int dotsPerMetre = qRound(figure.scale * pixelsPerInch / 0.0254);
        rendered.image.setDotsPerMeterX(dotsPerMetre);
        rendered.image.setDotsPerMeterY(dotsPerMetre);
        rendered.image.setText("Title", sheet.title());
        rendered.image.setText("Description", QString::fromStdString(provenance(figure.snapshot->recording)));
    } else if (format == ImageFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(pixelsPerInch);
        svg.setSize(sheet.size());
        svg.setViewBox(QRect({}, sheet.size()));
        svg.setTitle("JetBench"); // Qt 6.4 writes these two unescaped, so they get no text from the recording.
        svg.setDescription("A plot saved by JetBench");
        sheet.paint(svg, 1, true);
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setTitle(sheet.title());
        pdf.setCreator("JetBench " JETBENCH_VERSION);
        pdf.setResolution(pixelsPerInch);
        pdf.setPageSize(QPageSize(QSizeF(sheet.size()) / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        sheet.paint(pdf, 1, true);
    }
    buffer.close();
    return rendered;
}

} // namespace jetbench
