#include "gui/cli/board_run.h"

#include "gui/cli/terminal_login.h"
#include "gui/files/file_names.h"
#include "gui/files/output_file.h"
#include "gui/library/settings.h"
#include "shared/analysis/readiness/forecast.h"
#include "shared/base/text.h"

namespace jetbench::cli {

QString checkedOutput(const Arguments& arguments, const QString& path)
{
    requireWritable(path, arguments.replacesOutput ? IfExists::Replace : IfExists::Refuse);
    return path;
}

QString checkedOutput(const Arguments& arguments)
{
    return checkedOutput(arguments, pathFromBytes(arguments.output));
}

Plan atChosenRate(const Arguments& arguments, Plan plan)
{
    plan.sampleHz = arguments.sampleHz.value_or(plan.sampleHz);
    plan.validate();
    return plan;
}

std::vector<FleetMember> membersOf(const Arguments& arguments)
{
    FleetMember usual{.login = arguments.login,
                      .job = {.python = arguments.python,
                              .container = arguments.container,
                              .sysroot = arguments.sysroot,
                              .listsEnvironments = arguments.subcommand == Subcommand::Check,
                              .waitsIfBusy = arguments.waitsIfBusy}};
    if (arguments.readsSudoPassword) {
        usual.login.sudoPassword = readPasswordLine();
    }
    if (arguments.boards.size() == 1 && arguments.hostKeys.size() == 1) {
        usual.login.answers.trustedFingerprint = arguments.hostKeys.front(); // Then no other will do, even a known one.
    }
    auto members = arguments.boards.empty() ? arguments.inventory.read(usual, {}) : std::vector<FleetMember>();
    for (const auto& board : arguments.boards) {
        if (std::ranges::count(members, board, &FleetMember::name) > 0) {
            throw badInput({.what = "The board " + inQuotes(board) + " is named twice."});
        }
        auto& member = members.emplace_back(usual);
        member.name = member.login.board = board;
        if (!usual.job.python && !usual.job.container) {
            settings::board(QString::fromStdString(board)).setEnvironmentOf(member.job);
        }
    }
    for (auto& [name, login, job, problem] : members) {
        job.usesCleanEnvironment = job.usesCleanEnvironment || arguments.usesCleanEnvironment;
        job.container = job.container == "" ? std::nullopt : job.container;
    }
    return members;
}

Job ConnectedBoard::jobFor(const Plan& plan) const
{
    auto whole = job;
    whole.plan = plan;
    return whole;
}

RunObserver observerFor(ReportProgress showProgress, ReportProgress showLine)
{
    auto onSnapshot = [showProgress, showLine = std::move(showLine),
                       linesShown = std::size_t{0}](const SnapshotPtr& snapshot) mutable {
        const auto& recording = snapshot->recording;
        // Commands in turns would print the same lines in every round.
        const bool showsOutput =
            std::ranges::any_of(recording.plan().cases, &Case::isCommand) && recording.pairings.empty();
        for (; showsOutput && linesShown < recording.log.size(); ++linesShown) {
            showLine(*recording.log[linesShown]);
        }
        showProgress(recording.plan().cases.empty() ? "Recording the sensors" : recording.activity());
    };
    return {wasInterrupted, std::move(onSnapshot), std::move(showProgress), wasHungUp};
}

RunObserver observerOn(ProgressLine& progress)
{
    catchSignals();
    return observerFor([&](const std::string& text) { progress.show(text); },
                       [&](const std::string& line) { progress.printAbove(line); });
}

ConnectedBoard connectToOneBoard(const Arguments& arguments)
{
    const auto members = membersOf(arguments);
    if (members.size() != 1) {
        throw badInput(
            {.what = "This command takes one board, but the inventory has " + std::to_string(members.size()) + ".",
             .remedy = "Name one with --limit."});
    }
    if (const auto& problem = members.front().problem) {
        throw badInput(*problem);
    }
    return {connectAsking(members.front(), arguments), members.front().job};
}

SnapshotPtr record(const Arguments& arguments, const Plan& plan, const QString& outputPath)
{
    const auto checked = atChosenRate(arguments, plan); // Before any login.
    auto board = connectToOneBoard(arguments);
    return recordOn(board, arguments, checked, outputPath);
}

SnapshotPtr recordOn(ConnectedBoard& board, const Arguments& arguments, const Plan& plan, const QString& outputPath)
{
    ProgressLine progress;
    auto observer = observerOn(progress);
    if (outputPath.isEmpty()) { // Nobody would come for such a run.
        observer.shouldStop = [] { return wasInterrupted() || wasHungUp(); };
        observer.shouldLeave = {};
    } else if (arguments.subcommand == Subcommand::Study) {
        observer.onSnapshot = [&, show = observer.onSnapshot, hasTold = false](const SnapshotPtr& snapshot) mutable {
            // The first samples tell whether there is a GPU.
            if (snapshot->recording.durationS > 0.5 && !std::exchange(hasTold, true)) {
                progress.printAbove(Forecast(plan, &snapshot->recording, arguments.login.allowsRoot).text());
            }
            show(snapshot);
        };
    } else if (arguments.subcommand == Subcommand::Watch && canAsk()) {
        printNote("To add a marker, type its name and press Enter. Ctrl+C ends the recording.");
        observer.takeMarkers = [count = 0](double nowS) mutable {
            const auto typed = typedLine();
            if (!typed) {
                return std::vector<UserMarker>();
            }
            const auto name = QString::fromStdString(*typed).left(UserMarker::longestName).toStdString();
            ++count;
            return std::vector<UserMarker>{{name.empty() ? "Marker " + std::to_string(count) : name, nowS}};
        };
    }
    return recordRun(board.link, board.jobFor(plan), outputPath, observer);
}

std::optional<ExitStatus> exitStatusOfEarlyEnd(const Recording& recording)
{
    const auto end = recording.end.value_or(EndRecord());
    if (end.wasAborted) {
        return ExitStatus::Failed;
    }
    return end.wasStopped ? std::optional(ExitStatus::Interrupted) : std::nullopt;
}

std::optional<Gate> gateOfRun(const Arguments& arguments, const Snapshot& snapshot)
{
    const auto& limits = arguments.gate;
    return limits.hasAny() || limits.failsIfUndecided ? std::optional(gateOn(snapshot, limits)) : std::nullopt;
}

ExitStatus exitStatusOfRun(const Arguments& arguments, const Snapshot& snapshot)
{
    if (const auto early = exitStatusOfEarlyEnd(snapshot.recording)) {
        return *early;
    }
    const auto& results = *snapshot.results;
    const bool lacksNamedTarget = arguments.namesTargets && !results.tuning &&
                                  std::ranges::count(results.cases, status::unavailable, &CaseResult::status) > 0;
    const auto byGate = gateOfRun(arguments, snapshot).value_or(Gate()).exitStatus();
    const bool hasFailed = lacksNamedTarget || fellShort(snapshot.recording, results);
    return hasFailed && byGate != ExitStatus::Slower ? ExitStatus::Failed : byGate;
}

} // namespace jetbench::cli
