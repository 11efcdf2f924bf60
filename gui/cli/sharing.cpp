#include "gui/cli/sharing.h"

#include "gui/cli/board_run.h"
#include "gui/cli/commands.h"
#include "gui/cli/terminal.h"
#include "gui/export/html_report.h"
#include "gui/files/file_names.h"
#include "gui/files/output_file.h"
#include "gui/plots/figure.h"
#include "shared/base/text.h"
#include "shared/recording/recording_file.h"
#include "shared/report/comparison_json.h"
#include "shared/report/markdown.h"
#include "shared/report/plain_text.h"
#include "shared/report/report_text.h"

#include <QFileInfo>

namespace jetbench::cli {
namespace {

QString endingOf(const Arguments& arguments)
{
    return QFileInfo(QString::fromStdString(arguments.output)).suffix().toLower();
}

bool isTrace(const Arguments& arguments)
{
    return lowerCase(arguments.output).ends_with("trace.json");
}

/// Before the recordings are read, which can take long.
void requireOutput(const Arguments& arguments)
{
    if (!imageFormatOf(QString::fromStdString(arguments.output)) &&
        !QStringList{"csv", "md", "html", "htm"}.contains(endingOf(arguments)) && !isTrace(arguments)) {
        throw badInput({.what = "The output file's extension is not a known format.",
                        .remedy = "End it in .png, .svg, .pdf, .html, .md, .csv or .trace.json."});
    }
    const auto& style = arguments.figure;
    const bool isStyled = style.size || style.fontPt || style.title || !style.tracks.isEmpty() || style.isDark ||
                          style.scales != TrackScales();
    if ((isStyled || arguments.fromS || arguments.toS) && !imageFormatOf(QString::fromStdString(arguments.output))) {
        throw badInput({.what = std::string(isStyled ? "The options of a figure, such as --size," : "--from and --to") +
                                " go with a plot: .png, .svg or .pdf."});
    }
    static_cast<void>(FigureGeometry(style));
    checkedOutput(arguments);
}

ExportSubject load(const Arguments& arguments)
{
    std::vector<SnapshotPtr> snapshots;
    for (const auto& file : arguments.files) {
        snapshots.push_back(snapshotOf(loadRecording(file)));
        if (const auto& damage = snapshots.back()->recording.damage) {
            printNote((arguments.files.size() > 1 ? file + ": " : "") + damage->text());
        }
    }
    const auto subject = snapshots.size() > 1 ? ExportSubject{.comparison = compareRecordings(snapshots)}
                                              : ExportSubject{snapshots.front()};
    return arguments.isAnonymous ? subject.anonymous() : subject;
}

void save(const ExportSubject& subject, const Arguments& arguments)
{
    const auto path = pathFromBytes(arguments.output);
    if (const auto format = imageFormatOf(path)) {
        const bool isOverTime =
            !subject.comparison || !arguments.figure.tracks.isEmpty() || arguments.fromS || arguments.toS;
        Figure figure{.subject = subject,
                      .plot =
                          QString::fromStdString(arguments.plot.value_or(isOverTime ? timelinePlot : comparisonPlot)),
                      .style = arguments.figure};
        figure.range = intervalOf(arguments, figure.trackSource().snapshot->recording);
        const auto rendered = renderFigure(figure, *format);
        rendered.save(path);
        if (!rendered.note.isEmpty()) {
            printNote(rendered.note.toStdString());
        }
    } else if (isTrace(arguments)) {
        subject.saveTrace(path);
    } else if (endingOf(arguments) == "csv") {
        subject.saveCsv(path);
    } else if (endingOf(arguments) == "md") {
        saveFile(path, markdownOf(subject.document(ReportLength::Post)));
    } else {
        HtmlReport(subject).save(path);
    }
}

} // namespace

ExitStatus exportRecording(const Arguments& arguments)
{
    requireOutput(arguments);
    save(load(arguments), arguments);
    return ExitStatus::Done;
}

ExitStatus compare(const Arguments& arguments)
{
    requireSideCount(arguments.files.size());
    if (arguments.gate.hasAny() && arguments.files.size() != 2) {
        throw badInput(
            {.what = "A gate such as --fail-if-slower takes two recordings: the baseline, and the new one."});
    }
    if (arguments.gate.failsIfUndecided && !arguments.gate.hasAny()) {
        throw badInput(
            {.what = "--fail-if-inconclusive needs a limit.", .remedy = "Add one, such as --fail-if-slower 5."});
    }
    if (!arguments.output.empty()) {
        requireOutput(arguments);
    }
    const auto subject = load(arguments);
    const auto gate =
        arguments.gate.hasAny() ? std::optional(gateOn(*subject.comparison, arguments.gate)) : std::nullopt;
    if (!arguments.output.empty()) {
        save(subject, arguments);
    }
    printResult(arguments.printsJson ? comparisonJson(*subject.comparison, gate)
                                     : safeForTerminal(plainText(subject.document(ReportLength::Post))));
    if (gate) {
        printNote((arguments.printsJson ? "" : "\n") + safeForTerminal(gate->text()));
    }
    return gate ? gate->exitStatus() : ExitStatus::Done;
}

} // namespace jetbench::cli
