#include "gui/plots/figure_layout.h"

#include "gui/plots/results_plots.h"
#include "shared/base/text.h"
#include "shared/report/findings_text.h"

namespace jetbench {
namespace {

constexpr int textMargin = 18;

struct HeadingLine {
    QString text;
    QFont font;
    QColor color;
    QColor key; ///< Of the line before it, for a side of a comparison.
    QRect place;
};

void paintHeading(QPainter& painter, const std::vector<HeadingLine>& lines)
{
    for (const auto& [text, font, color, key, place] : lines) {
        if (key.isValid()) {
            painter.fillRect(place.left() - 17, place.top() + 7, 12, 3, key);
        }
        painter.setFont(font);
        painter.setPen(color);
        painter.drawText(place, Qt::TextWordWrap | Qt::TextDontClip, text);
    }
}

/// What stands between title and plot.
std::string statementOf(const Figure& figure)
{
    const auto& [snapshot, comparison] = figure.subject;
    if (figure.plot == answerPlot) {
        return answerText(snapshot->results->conclusion.value_or(Conclusion()));
    }
    if (figure.plot == flamePlot && figure.range) {
        return "From " + formatShort(figure.range->startS) + " to " + formatShort(figure.range->endS) + " s.";
    }
    if (!QStringList{comparisonPlot, barsPlot, accuracyPlot, pairsPlot, frontierPlot}.contains(figure.plot)) {
        return {};
    }
    return comparison ? comparison->verdict : snapshot->results->verdict;
}

QStringList sourcesOf(const ExportSubject& subject)
{
    if (!subject.comparison) {
        return {QString::fromStdString(subject.snapshot->recording.provenance())};
    }
    QStringList lines;
    for (const auto& side : subject.comparison->sides) {
        lines.append(QString::fromStdString(side.label() + ": " + side.description()));
    }
    return lines;
}

/// Fewer than one column of points for each pixel where there are very many curves, which keeps a file of vectors
/// small.
double pixelRatioFor(const std::vector<Track>& tracks, int width)
{
    constexpr double mostColumnsInAll = 18'000;
    double curves = 1;
    for (const auto& track : tracks) {
        for (const auto& entry : track.entries) {
            // The runs of a case follow each other, and so do most cases.
            curves += track.isLatency() ? 0.5 : static_cast<double>(entry.curves.size());
        }
    }
    return std::min(1.0, mostColumnsInAll / curves / width);
}

} // namespace

FigureLayout::FigureLayout(const Figure& figure, const FigureGeometry& geometry)
    : m_figure(figure),
      m_sources(sourcesOf(figure.subject)),
      m_theme(figure.style.isDark ? Theme::dark() : Theme::light()),
      m_size(geometry.width, 0)
{
    auto font = m_plot.font();
    font.setPixelSize(14);
    m_plot.setFont(font);
    prepareEmptyPlot(m_plot);

    const int headingHeight = addHeading();
    const auto room = geometry.height ? std::optional(*geometry.height - headingHeight) : std::nullopt;
    const auto plot = figure.plotToDraw();
    Heights heights;
    if (figure.isOverTime()) {
        heights = addTimeline(plot, room);
    } else {
        heights = plot == comparisonPlot ? addDistributions() : addResults(plot);
    }
    if (room && *room < heights.least) {
        throw badInput({.what = "The figure is too small for this plot.",
                        .remedy = std::string("Make it taller, choose a smaller font") +
                                  (m_timeline ? ", choose fewer tracks" : "") + ", or leave out the title."});
    }
    m_size.setHeight(headingHeight + room.value_or(heights.suitable));
    m_plot.plotLayout()->addElement(m_plot.plotLayout()->rowCount(), 0, new QCPLayoutElement(&m_plot));
    m_plot.plotLayout()->setRowStretchFactor(m_plot.plotLayout()->rowCount() - 1, 1e-6); // For what no plot can use.
}

void FigureLayout::paint(QPaintDevice& device, QSize deviceSize, bool isVector)
{
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized, isVector);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.scale(static_cast<double>(deviceSize.width()) / m_size.width(),
                  static_cast<double>(deviceSize.height()) / m_size.height());
    m_plot.toPainter(&painter, m_size.width(), m_size.height());
}

std::vector<DistributionRow> FigureLayout::rows() const
{
    const auto& [snapshot, comparison] = m_figure.subject;
    return comparison ? distributionRows(*comparison, m_theme) : distributionRows(*snapshot->results, m_theme);
}

int FigureLayout::addHeading()
{
    const auto& ownTitle = m_figure.style.title;
    const auto& comparison = m_figure.subject.comparison;
    const bool isWhole = !ownTitle && !isNarrow();
    const int besidePlot = m_figure.isOverTime() ? timelineLeftMargin : textMargin;
    const int left = isNarrow() ? 6 : besidePlot;
    int height = isNarrow() ? 2 : 8;
    std::vector<HeadingLine> lines;
    const int lineGap = isNarrow() ? 1 : 5;
    const auto add = [&](const QString& text, const QFont& font, const QColor& color, const QColor& key = {}) {
        const int indent = left + (key.isValid() ? 17 : 0);
        const QRect room(indent, height, m_size.width() - indent - std::min(left, textMargin), 0);
        if (!text.isEmpty()) {
            const int textHeight = QFontMetrics(font).boundingRect(room, Qt::TextWordWrap, text).height();
            lines.push_back({text, font, color, key, {room.topLeft(), QSize(room.width(), textHeight)}});
            height += textHeight + lineGap;
        }
    };

    add(ownTitle.value_or(title()), scaledFont(m_plot.font(), isNarrow() ? 1 : 1.25, QFont::DemiBold), m_theme.text);
    const auto small = scaledFont(m_plot.font(), 0.92);
    if (!comparison) {
        add(isWhole ? m_sources[0] : QString(), small, m_theme.mutedText);
    } else {
        // These lines are the legend of the sides. A CDF has a legend of its own, with other colours.
        for (qsizetype side = 0; side < m_sources.size(); ++side) {
            add(isWhole ? m_sources[side] : QString::fromStdString(comparison->sides[side].label()), small,
                m_theme.mutedText, m_figure.plot == cdfPlot ? QColor() : m_theme.sideColor(side));
        }
    }
    if (isWhole || (!ownTitle && m_figure.plot == answerPlot)) {
        add(QString::fromStdString(statementOf(m_figure)), m_plot.font(), m_theme.text);
    }

    const auto paint = [lines](QPainter& painter, const QRect& /*area*/) { paintHeading(painter, lines); };
    m_plot.plotLayout()->addElement(0, 0, new PaintedRow(m_plot, height, paint));
    return height;
}

FigureLayout::Heights FigureLayout::addDistributions()
{
    const auto all = rows();
    m_distributions.emplace(m_plot, !isNarrow()).show(all, m_theme, m_size.width());
    const int count = static_cast<int>(all.size());
    const int heightOfNumbers = isNarrow() ? 15 : 16 * std::max(2, static_cast<int>(m_sources.size()));
    return {50 + (count * heightOfNumbers), 60 + (count * std::max(std::min(300 / count, 130), heightOfNumbers + 8))};
}

FigureLayout::Heights FigureLayout::addResults(const QString& plot)
{
    int suitable = 0;
    if (const auto* ofResults = findResultsPlot(plot.toStdString())) {
        m_results = ofResults->makeFigure(m_plot);
        const auto& [recording, results] = *m_figure.subject.snapshot;
        const bool isFocused = plot == flamePlot && m_figure.range;
        suitable = m_results->show(isFocused ? focusedOn(*m_figure.range, recording, *results) : *results, m_theme,
                                   m_size.width());
    } else {
        m_results =
            plot == cdfPlot ? makeCdfFigure(m_plot, rows(), m_figure.style.scales) : makeBarsFigure(m_plot, rows());
        suitable = m_results->show({}, m_theme, m_size.width());
    }
    return {m_results->leastHeight(), suitable};
}

FigureLayout::Heights FigureLayout::addTimeline(const QString& plot, std::optional<int> room)
{
    const auto source = m_figure.trackSource();
    const auto ids = plot == timelinePlot ? m_figure.style.tracks : QStringList{plot};
    auto tracks = source.chosen(ids, m_figure.style.scales, m_theme);
    const auto& recording = source.snapshot->recording;
    const double startS = recording.subjectStartS();
    TimelineState state{source.snapshot, m_theme,
                        m_figure.range.value_or(TimeRange{startS, std::max(recording.durationS, startS + 0.1)})};
    state.width = m_size.width();
    const auto heightFor = [&](int trackHeight) {
        state.pixelRatio = pixelRatioFor(tracks, state.plotWidth());
        m_timeline->show(state, tracks);
        return m_timeline->fixedHeight() + qRound(trackHeight / m_timeline->smallestShare());
    };

    m_timeline.emplace(m_plot);
    std::vector<std::string> leftOut;
    for (; ids.isEmpty() && tracks.size() > 1 && room && *room < heightFor(36); tracks.pop_back()) {
        leftOut.insert(leftOut.begin(), tracks.back().title.toLower().toStdString());
    }
    if (!leftOut.empty()) {
        m_note = QString::fromStdString("At this size there is no room for " + listInWords(leftOut) +
                                        ". Choose the tracks, or a larger size.");
    }
    return {heightFor(tracks.size() == 1 ? 40 : 12),
            heightFor(std::max(280 / std::max(static_cast<int>(tracks.size()), 1), 56))};
}

} // namespace jetbench
