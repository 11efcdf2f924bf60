#include "gui/cli/commands.h"

#include "gui/cli/board_run.h"
#include "gui/cli/several_boards.h"
#include "gui/cli/terminal.h"
#include "gui/files/file_names.h"
#include "gui/files/output_file.h"
#include "gui/files/users_file.h"
#include "gui/library/log_import.h"
#include "gui/library/marking.h"
#include "gui/library/plan_file.h"
#include "gui/link/model_inspection.h"
#include "shared/analysis/findings/paired_test.h"
#include "shared/analysis/plot_names.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/plan_json.h"
#include "shared/protocol/plan/plan_text.h"
#include "shared/recording/recording_file.h"
#include "shared/report/inspection_text.h"
#include "shared/report/report_json.h"
#include "shared/report/report_text.h"

#include <QFileInfo>

namespace jetbench::cli {
namespace {

ExitStatus reportRun(const Arguments& arguments, const Snapshot& snapshot)
{
    const auto gate = gateOfRun(arguments, snapshot);
    printResult(arguments.printsJson ? reportJson(snapshot.recording, *snapshot.results, gate)
                                     : reportText(snapshot.recording, *snapshot.results));
    if (gate) {
        printNote((arguments.printsJson ? "" : "\n") + safeForTerminal(gate->text()));
    }
    return exitStatusOfRun(arguments, snapshot);
}

ExitStatus recordAndReport(const Arguments& arguments, const Plan& plan)
{
    if (arguments.boards.size() > 1) {
        return recordOnSeveralBoards(arguments, plan);
    }
    return reportRun(arguments, *record(arguments, plan, checkedOutput(arguments)));
}

/// The recording may be anyone's.
void requireConsentTo(const Plan& plan, const Arguments& arguments)
{
    if (std::ranges::all_of(plan.cases, isBuiltIn)) {
        return;
    }
    printNote("From the recording, this runs:\n" + planInFull(plan));
    if (!arguments.isConfirmed && !(canAsk() && isAnsweredYes("Run it?"))) {
        throw badInput({.what = "Nothing was run.", .remedy = "If you trust the above, add --yes."});
    }
}

Plan planOf(RunRequest request)
{
    recogniseModels(request);
    return request.plan();
}

/// The flags go before what a plan says.
std::optional<Pairing> pairingOf(const Arguments& arguments, std::optional<Pairing> pairing)
{
    if (arguments.isPaired || arguments.settles) {
        pairing = pairing.value_or(Pairing());
        pairing->onlyIfClose = arguments.settles;
    }
    if ((arguments.gate.hasAny() || arguments.gate.failsIfUndecided) && (!pairing || pairing->onlyIfClose)) {
        throw badInput({.what = "A gate in a run goes with --paired.",
                        .remedy = "Add that, or give two recordings to jetbench compare."});
    }
    if (!pairing && (arguments.marginPercent || arguments.timeLimitS)) {
        throw badInput({.what = "--margin and --time-limit go with --paired or --settle."});
    }
    if (pairing) {
        pairing->marginPercent = arguments.marginPercent.value_or(pairing->marginPercent);
        pairing->timeLimitS = arguments.timeLimitS ? arguments.timeLimitS : pairing->timeLimitS;
        arguments.gate.applyTo(*pairing);
    }
    return pairing;
}

Plan planToRun(const Arguments& arguments)
{
    if (arguments.planFile) {
        auto plan = openPlan(*arguments.planFile);
        plan.pairing = pairingOf(arguments, plan.pairing);
        return plan;
    }
    auto request = arguments.request;
    request.pairing = pairingOf(arguments, std::nullopt);
    return planOf(request);
}

Plan checkedPlanToRun(const Arguments& arguments)
{
    auto plan = atChosenRate(arguments, planToRun(arguments));
    requireLocalFiles(plan);
    if (const auto warning = warningOfPickles(plan); arguments.planFile && !warning.empty()) {
        printNote(warning);
    }
    if (plan.cases.empty()) {
        throw badInput(
            {.what = "The plan has no cases.", .remedy = "To record the sensors alone, use jetbench watch."});
    }
    if (arguments.planToSave) {
        const auto path = checkedOutput(arguments, pathFromBytes(*arguments.planToSave));
        checkedOutputs(arguments);
        savePlan(plan, path);
    }
    return plan;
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
    return exitStatusOfEarlyEnd(snapshot->recording).value_or(ExitStatus::Done);
}

ExitStatus inspect(const Arguments& arguments)
{
    const auto plan = planOf(arguments.request);
    requireLocalFiles(plan);
    auto board = connectToOneBoard(arguments);
    const auto inspections = inspectModels(board.link, board.jobFor(plan), wasInterrupted);
    printResult((arguments.printsJson ? inspectionsJson : inspectionsText)(inspections));
    return std::ranges::all_of(inspections, [](const auto& each) { return each.firstUsable() != nullptr; })
               ? ExitStatus::Done
               : ExitStatus::Failed;
}

Plan planOfCommand(const Arguments& arguments)
{
    if (arguments.subcommand == Subcommand::Watch) {
        const bool attaches = arguments.attachment != Attachment();
        return atChosenRate(arguments,
                            watchPlan(arguments.watchS, attaches ? std::optional(arguments.attachment) : std::nullopt));
    }
    if (arguments.subcommand == Subcommand::Study) {
        auto model = arguments.request;
        if (!model.model.empty()) {
            recogniseModels(model);
        }
        auto plan = studyPlan(arguments.study, model.model.empty() ? std::nullopt : std::optional(model));
        requireLocalFiles(plan);
        for (auto& benchmark : plan.cases) {
            benchmark.durationS = arguments.request.durationS.value_or(benchmark.durationS);
        }
        return atChosenRate(arguments, plan);
    }
    return arguments.subcommand == Subcommand::Check ? checkPlan() : checkedPlanToRun(arguments);
}

ExitStatus recordPlan(const Arguments& arguments)
{
    const auto plan = planOfCommand(arguments);
    if (arguments.subcommand == Subcommand::Study) {
        checkedOutput(exportOfAnswer(arguments));
    }
    return recordAndReport(arguments, plan);
}

ExitStatus tune(const Arguments& arguments)
{
    auto request = arguments.request;
    recogniseModels(request);
    if (!arguments.namesTargets) {
        request.addInt8IfItCanBeRight(arguments.search);
    }
    const auto plan = request.searchPlan(arguments.search);
    requireLocalFiles(plan);
    return recordAndReport(arguments, plan);
}

ExitStatus runTest(const Arguments& arguments)
{
    const auto plan = testOf(analyse(loadRecording(arguments.files.front())).findings, arguments.finding);
    requireRootFor(plan, arguments.login.allowsRoot);
    requireConsentTo(plan, arguments);
    requireLocalFiles(plan);
    printNote(describeTest(plan));
    return recordAndReport(arguments, plan);
}

ExitStatus collect(const Arguments& arguments)
{
    const auto path = pathFromBytes(arguments.output);
    requireWritable(path, IfExists::Replace);
    auto link = connectToOneBoard(arguments).link;
    ProgressLine progress;
    return reportRun(arguments, *collectRun(link, path, arguments.runId, observerOn(progress)));
}

ExitStatus clean(const Arguments& arguments)
{
    auto link = connectToOneBoard(arguments).link;
    if (arguments.isConfirmed) {
        link.endHungRuns();
    }
    const auto runs = link.runs();
    if (!runs.empty() && !arguments.isConfirmed && std::ranges::none_of(runs, &RunOnBoard::isLive)) {
        throw failed({.what = "The board has a run that nobody has collected.",
                      .remedy = "Fetch it with jetbench collect, or add --force to lose it."});
    }
    link.removeEverything();
    printNote("JetBench's files are gone from the board.");
    return ExitStatus::Done;
}

ExitStatus importLog(const Arguments& arguments)
{
    const auto log = pathFromBytes(arguments.files.front());
    const auto output = checkedOutput(arguments);
    if (std::error_code ignored; std::filesystem::equivalent(nativePath(output), nativePath(log), ignored)) {
        throw badInput({.what = "The output would replace the log itself.", .remedy = "Choose another name."});
    }
    LogImport{log == "-" ? "standard input" : QFileInfo(log).fileName(), arguments.logIntervalMs}.fromFile(log, output);
    const auto recording = loadRecording(arguments.output);
    printResult(reportText(recording, analyse(recording)));
    return ExitStatus::Done;
}

ExitStatus mark(const Arguments& arguments)
{
    auto recording = loadRecording(arguments.files.front());
    addMarker(recording, pathFromBytes(arguments.files.front()), arguments.marker);
    return ExitStatus::Done;
}

std::optional<TimeRange> intervalOf(const Arguments& arguments, const Recording& recording)
{
    if (!arguments.fromS && !arguments.toS) {
        return std::nullopt;
    }
    const TimeRange interval{arguments.fromS.value_or(0),
                             std::min(arguments.toS.value_or(INFINITY), recording.durationS)};
    if (!(interval.startS >= 0 && interval.lengthS() > 0)) {
        throw badInput({.what = "--from and --to leave nothing of the recording, which is " +
                                formatShort(recording.durationS) + " s long."});
    }
    return interval;
}

ExitStatus report(const Arguments& arguments)
{
    const auto recording = loadRecording(arguments.files.front());
    const auto interval = intervalOf(arguments, recording);
    const auto results = interval ? focusedOn(*interval, recording, analyse(recording)) : analyse(recording);
    if (arguments.printsJson) {
        printResult(reportJson(recording, results));
    } else {
        printResult(interval ? intervalText(*interval, results) : reportText(recording, results));
    }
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

} // namespace jetbench::cli
