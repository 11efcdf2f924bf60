#include "gui/cli/commands.h"

#include "gui/cli/terminal.h"
#include "gui/library/csv_file.h"
#include "gui/library/log_import.h"
#include "gui/library/output_file.h"
#include "gui/library/plan_file.h"
#include "gui/library/settings.h"
#include "gui/library/study_plan.h"
#include "gui/library/users_file.h"
#include "gui/link/recorder.h"
#include "gui/plots/figure.h"
#include "shared/base/text.h"
#include "shared/findings/paired_test.h"
#include "shared/plan/plan_json.h"
#include "shared/recording/recording_file.h"
#include "shared/report/report_json.h"
#include "shared/report/report_text.h"

#include <QFileInfo>

namespace jetbench::cli {
namespace {

QString checkedOutput(const Arguments& arguments)
{
    auto path = QString::fromStdString(arguments.output);
    requireWritable(path, arguments.replacesOutput ? IfExists::Replace : IfExists::Refuse);
    return path;
}

Plan atChosenRate(const Arguments& arguments, Plan plan)
{
    plan.sampleHz = arguments.sampleHz.value_or(plan.sampleHz);
    plan.validate();
    return plan;
}

SnapshotPtr record(const Arguments& arguments, const Plan& plan, const QString& outputPath)
{
    Job job{.plan = atChosenRate(arguments, plan),
            .python = arguments.python,
            .container = arguments.container,
            .sysroot = arguments.sysroot,
            .listsEnvironments = arguments.subcommand == Subcommand::Check};
    if (!job.python && !job.container) {
        settings::board(QString::fromStdString(arguments.login.board)).setEnvironmentOf(job);
    }
    job.container = job.container == "" ? std::nullopt : job.container;
    auto login = arguments.login;
    if (arguments.readsSudoPassword) {
        login.sudoPassword = readPasswordLine();
    }
    auto link = connectAsking(login, arguments.sysroot);
    ProgressLine progress;
    std::size_t linesShown = 0;
    const bool showsOutput = std::ranges::any_of(plan.cases, &Case::isCommand);
    const auto onSnapshot = [&](const SnapshotPtr& snapshot) {
        for (const auto& log = snapshot->recording.log; showsOutput && linesShown < log.size(); ++linesShown) {
            progress.printAbove(*log[linesShown]);
        }
        progress.show(plan.cases.empty() ? "Recording the sensors" : snapshot->recording.activity());
    };
    return recordRun(link, job, outputPath,
                     {catchInterrupt(), onSnapshot, [&](const std::string& text) { progress.show(text); }});
}

bool wasStopped(const Snapshot& snapshot)
{
    return snapshot.recording.end && snapshot.recording.end->wasStopped;
}

ExitStatus recordAndReport(const Arguments& arguments, const Plan& plan)
{
    const auto snapshot = record(arguments, plan, checkedOutput(arguments));
    printResult((arguments.printsJson ? reportJson : reportText)(snapshot->recording, *snapshot->results));
    if (wasStopped(*snapshot)) {
        return ExitStatus::Interrupted;
    }
    const auto any = [&](std::string_view status) {
        return std::ranges::count(snapshot->results->cases, status, &CaseResult::status) > 0;
    };
    // For a study or a test, a case that fails is part of the answer.
    const bool fellShort = snapshot->recording.end.value_or(EndRecord()).leftBoardChanged ||
                           (any(status::failed) && !snapshot->results->conclusion) ||
                           (!plan.cases.empty() && !any(status::ok)) ||
                           (arguments.namesTargets && any(status::unavailable));
    return fellShort ? ExitStatus::Failed : ExitStatus::Done;
}

void requireLocalFiles(const Plan& plan)
{
    for (const auto& benchmark : plan.cases) {
        for (const auto& file : benchmark.localFiles()) {
            const UsersFile opens(file); // Before any login.
        }
    }
}

Plan testOf(const Findings& findings, const std::optional<std::string>& id)
{
    std::vector<std::string> testable;
    for (const auto& finding : findings.ranked) {
        if (finding.test && (!id || finding.id == *id)) {
            return *finding.test;
        }
        if (finding.test) {
            testable.emplace_back(finding.id);
        }
    }
    throw badInput(
        {.what = "The recording has no finding " + (id ? inQuotes(*id) + ' ' : "") + "that a paired run could test.",
         .remedy = testable.empty() ? "" : "It has " + listInWords(testable) + '.'});
}

} // namespace

ExitStatus check(const Arguments& arguments)
{
    const auto snapshot = record(arguments, checkPlan(), {});
    printResult((arguments.printsJson ? checkJson : checkText)(snapshot->recording, *snapshot->results));
    return wasStopped(*snapshot) ? ExitStatus::Interrupted : ExitStatus::Done;
}

ExitStatus watch(const Arguments& arguments)
{
    return recordAndReport(arguments, watchPlan(arguments.watchS));
}

ExitStatus run(const Arguments& arguments)
{
    auto comparison = arguments.comparison;
    prefillInputs(comparison);
    const auto plan = atChosenRate(arguments, arguments.planFile ? loadPlan(*arguments.planFile) : comparison.plan());
    requireLocalFiles(plan);
    if (plan.cases.empty()) {
        throw badInput(
            {.what = "The plan has no cases.", .remedy = "To record the sensors alone, use jetbench watch."});
    }
    if (arguments.planToSave) {
        const auto path = QString::fromStdString(*arguments.planToSave);
        requireWritable(path, arguments.replacesOutput ? IfExists::Replace : IfExists::Refuse);
        checkedOutput(arguments);
        savePlan(plan, path);
    }
    return recordAndReport(arguments, plan);
}

ExitStatus runStudy(const Arguments& arguments)
{
    auto plan = studyPlan(arguments.study);
    for (auto& benchmark : plan.cases) {
        benchmark.durationS = arguments.comparison.durationS.value_or(benchmark.durationS);
    }
    checkedOutput(exportOfAnswer(arguments));
    return recordAndReport(arguments, plan);
}

ExitStatus runTest(const Arguments& arguments)
{
    const auto plan = testOf(analyse(loadRecording(arguments.files.front())).findings, arguments.finding);
    requireRootFor(plan, arguments.login.allowsRoot);
    requireLocalFiles(plan);
    printNote(describeTest(plan));
    return recordAndReport(arguments, plan);
}

ExitStatus importLog(const Arguments& arguments)
{
    const auto log = QString::fromStdString(arguments.files.front());
    const auto output = checkedOutput(arguments);
    if (QFileInfo::exists(output) && QFileInfo(output) == QFileInfo(log)) {
        throw badInput({.what = "The output would replace the log itself.", .remedy = "Choose another name."});
    }
    LogImport{log == "-" ? "standard input" : QFileInfo(log).fileName(), arguments.logIntervalMs}.fromFile(log, output);
    const auto recording = loadRecording(arguments.output);
    printResult(reportText(recording, analyse(recording)));
    return ExitStatus::Done;
}

ExitStatus report(const Arguments& arguments)
{
    const auto recording = loadRecording(arguments.files.front());
    printResult((arguments.printsJson ? reportJson : reportText)(recording, analyse(recording)));
    return ExitStatus::Done;
}

Arguments exportOfAnswer(const Arguments& study)
{
    constexpr std::string_view ending = ".jbench";
    const auto stem =
        study.output.substr(0, study.output.size() - (study.output.ends_with(ending) ? ending.size() : 0));
    return {
        .files = {study.output}, .output = stem + ".png", .replacesOutput = study.replacesOutput, .plot = answerPlot};
}

ExitStatus exportRecording(const Arguments& arguments)
{
    const QFileInfo output(QString::fromStdString(arguments.output));
    const bool isCsv = output.suffix().toLower() == "csv";
    const auto format = imageFormatOf(output.filePath());
    if (!isCsv && !format) {
        throw badInput({.what = "The output's name does not say which format to write.",
                        .remedy = "End it in .png, .svg, .pdf or .csv."});
    }
    const auto path = checkedOutput(arguments);
    const auto snapshot = snapshotOf(loadRecording(arguments.files.front()));
    if (const auto& damage = snapshot->recording.damage) {
        printNote(damage->text());
    }
    if (format) {
        const Figure figure{
            .snapshot = snapshot, .plot = QString::fromStdString(arguments.plot), .scale = arguments.scale};
        renderFigure(figure, *format).save(path);
    } else {
        saveCsv(snapshot->recording, path);
    }
    return ExitStatus::Done;
}

} // namespace jetbench::cli
