#include "gui/plots/band_strip.h"

#include "gui/plots/short_label.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

/// The part of `row` that the range covers; empty if it is out of view.
QRect areaOf(TimeRange range, const QCPAxis& time, const QRect& row)
{
    const auto pixel = [&](double timeS) {
        return qRound(std::clamp<double>(time.coordToPixel(timeS), row.left(), row.right() + 1));
    };
    return {pixel(range.startS), row.top(), pixel(range.endS) - pixel(range.startS), row.height()};
}

/// `rivals` are the labels that it must not be taken for.
void paintBand(QPainter& painter, QRect band, const QColor& fill, const std::string& label, const QFont& font,
               const QColor& ink, const QStringList& rivals = {})
{
    constexpr int narrowestLabel = 24;
    if (band.isEmpty()) {
        return;
    }
    painter.fillRect(band.adjusted(0, 0, band.width() > 2 ? -1 : 0, -1), fill);
    band.adjust(5, 0, -3, -1);
    if (band.width() >= narrowestLabel) {
        drawLine(painter, band, distinctLabel(QString::fromStdString(label), rivals, QFontMetrics(font), band.width()),
                 font, ink);
    }
}

bool isInRound(const CaseRun& run)
{
    return run.turns.size() > 1;
}

std::string runLabel(const Recording& recording, const CaseRun& run)
{
    const bool repeats = recording.plan().cases[run.caseIndex].repeats > 1;
    return recording.plan().caseLabel(run.caseIndex) + (repeats ? " #" + std::to_string(run.repeat + 1LL) : "");
}

QStringList runLabelsOf(const Recording& recording)
{
    QStringList labels;
    for (const auto& run : recording.runs) {
        labels.append(isInRound(run) ? QString() : QString::fromStdString(runLabel(recording, run)));
    }
    return labels;
}

} // namespace

void paintBands(QPainter& painter, const QRect& area, const Recording& recording, const QCPAxis& time,
                const Theme& theme)
{
    const auto labels = runLabelsOf(recording);
    auto rivals = labels;
    rivals.removeAll("");
    const auto font = scaledFont(time.parentPlot()->font(), 0.9);
    const auto boldFont = scaledFont(time.parentPlot()->font(), 0.9, QFont::DemiBold);
    const QRect upper(area.left(), area.top(), area.width(), area.height() / 2);
    const QRect lower = upper.translated(0, upper.height());
    for (const auto& stage : recording.stages) {
        paintBand(painter, areaOf(stage.range, time, upper), theme.grid, phaseLabel(stage.record.stage), font,
                  theme.mutedText);
    }
    for (const auto& run : recording.runs) {
        const auto band = areaOf(run.range, time, upper);
        if (band.isEmpty()) {
            continue;
        }
        const auto color = theme.caseColor(run.caseIndex);
        if (isInRound(run)) { // The runs of a round lie over each other, so only their turns show.
            QList<QRect> turns;
            for (const auto turn : run.turns) {
                turns.append(areaOf(turn, time, upper).adjusted(0, 0, 0, -1));
            }
            turns.removeIf([](const QRect& turn) { return turn.isEmpty(); });
            fillRects(painter, turns, color);
            continue;
        }
        paintBand(painter, band, color, labels[&run - recording.runs.data()].toStdString(), boldFont, theme.surface,
                  rivals);
        for (const auto& span : run.phases) {
            paintBand(painter, areaOf(span.range, time, lower),
                      withAlpha(color, span.name == phase::measured ? 0.34F : 0.16F), phaseLabel(span.name), font,
                      theme.text);
        }
    }
}

void paintCaseTints(QPainter& painter, const QRect& area, const Recording& recording, const QCPAxis& time,
                    const Theme& theme)
{
    for (const auto& run : recording.runs) {
        if (isInRound(run)) {
            continue;
        }
        const auto tint = withAlpha(theme.caseColor(run.caseIndex), 0.035F);
        painter.fillRect(areaOf(run.range, time, area), tint);
        if (!run.phases.empty() && run.phases.back().name == phase::measured) {
            painter.fillRect(areaOf(run.phases.back().range, time, area), tint);
        }
    }
}

void paintShades(QPainter& painter, const QRect& area, const Findings& findings, const QCPAxis& time,
                 const Theme& theme)
{
    const auto paint = [&](const Ranges& ranges, const QBrush& brush) {
        int paintedTo = area.left();
        QList<QRect> shades;
        for (auto range = std::ranges::lower_bound(ranges, time.range().lower, {}, &TimeRange::endS);
             range != ranges.end() && range->startS < time.range().upper; ++range) {
            auto shade = areaOf(*range, time, area);
            shade.setWidth(std::max(shade.width(), 2));
            shade.setLeft(std::max(shade.left(), paintedTo)); // Twice over, it would be darker.
            if (!shade.isEmpty()) {
                const bool continues = !shades.isEmpty() && shade.left() == paintedTo;
                continues ? shades.last().setRight(shade.right()) : shades.append(shade);
                paintedTo = shade.right() + 1;
            }
        }
        fillRects(painter, shades, brush);
    };
    paint(findings.slowIntervals, theme.slowShade());
    paint(findings.throttledIntervals, throttledBrush(theme));
}

QBrush throttledBrush(const Theme& theme)
{
    return {theme.throttledShade(), Qt::BDiagPattern};
}

void paintSelection(QPainter& painter, const QRect& area, TimeRange selection, const QCPAxis& time, const Theme& theme)
{
    if (selection.endS < time.range().lower || selection.startS > time.range().upper) {
        return;
    }
    const auto picked = areaOf(selection, time, area);
    painter.fillRect(picked, withAlpha(theme.accent, 0.1F));
    for (const int x : {picked.left() - 1, picked.right() + 1}) {
        painter.fillRect(x, area.top(), 1, area.height(), theme.accent);
    }
}

QString describeBandAt(const Recording& recording, double timeS)
{
    const auto describe = [](const std::string& name, TimeRange range) {
        return QString::fromStdString(name + ", " + formatNumber(range.lengthS()) + " s");
    };
    for (const auto& run : recording.runs) {
        for (const auto turn : run.turns) {
            if (turn.contains(timeS)) {
                return describe(runLabel(recording, run) + " · Turn", turn);
            }
        }
        for (const auto& span : run.phases) {
            if (span.range.contains(timeS) && !isInRound(run)) {
                return describe(runLabel(recording, run) + " · " + phaseLabel(span.name), span.range);
            }
        }
    }
    for (const auto& stage : recording.stages) {
        if (stage.range.contains(timeS)) {
            return describe(phaseLabel(stage.record.stage), stage.range);
        }
    }
    return {};
}

} // namespace jetbench
