#include "gui/cli/fleet_commands.h"

#include "gui/cli/board_run.h"
#include "gui/cli/commands.h"
#include "gui/cli/terminal_login.h"
#include "gui/export/fleet_export.h"
#include "gui/files/file_names.h"
#include "gui/state/fleet_run.h"
#include "shared/analysis/compare/comparison.h"
#include "shared/report/fleet/fleet_report.h"
#include "shared/report/plain_text.h"
#include "shared/report/report_text.h"

namespace jetbench::cli {
namespace {

QStringList summaryPaths(const Arguments& arguments)
{
    const auto output = pathFromBytes(arguments.output);
    if (output.isEmpty()) {
        return {};
    }
    if (arguments.subcommand == Subcommand::Fleet) {
        return {output};
    }
    QStringList paths;
    for (const auto* ending : FleetExport::endings) {
        paths.append(output + "/summary." + ending);
    }
    return paths;
}

/// A line for each board that ends or starts to wait, above a count of them all.
class FleetProgress {
public:
    explicit FleetProgress(std::size_t count) : m_count(count) {}

    void take(std::size_t member, const FleetBoard& board)
    {
        if (board.status != board_status::running) {
            ++m_endedCount;
            m_line.printAbove(board.name + ": " + board.status);
        } else if (board.activity.starts_with("Waiting for the board") && m_waiting.insert(member).second) {
            m_line.printAbove(board.name + ": " + board.activity);
        }
        if (isErrorTerminal()) {
            m_line.show(std::to_string(m_endedCount) + " of " + std::to_string(m_count) + " boards have finished. " +
                        board.name + ": " + board.activity);
        }
    }

private:
    std::size_t m_count;
    std::size_t m_endedCount = 0;
    std::set<std::size_t> m_waiting;
    ProgressLine m_line;
};

void judgeByArguments(const Arguments& arguments, FleetBoard& board, const Snapshot& snapshot)
{
    if (const auto status = exitStatusOfRun(arguments, snapshot);
        status != ExitStatus::Done && arguments.subcommand != Subcommand::Check) {
        board.fail(status,
                   {.what = status == ExitStatus::Failed ? "A case that --on names is unavailable."
                                                         : gateOfRun(arguments, snapshot).value_or(Gate()).text()});
    }
}

} // namespace

bool isForFleet(const Arguments& arguments)
{
    using enum Subcommand;
    const bool takesFleet = std::ranges::count(std::array{Check, Verify, Watch, Run, Study}, arguments.subcommand) > 0;
    return arguments.subcommand == Fleet ||
           (takesFleet && (!arguments.inventory.path.empty() ||
                           arguments.boards.size() > (arguments.printsJson ? 1 : Comparison::mostSides)));
}

Fleet runOnFleet(const Arguments& arguments)
{
    if (arguments.subcommand == Subcommand::Fleet) {
        for (const auto& path : summaryPaths(arguments)) {
            FleetExport::requireEnding(checkedOutput(arguments, path));
        }
        QStringList paths(std::ssize(arguments.files));
        std::ranges::transform(arguments.files, paths.begin(), pathFromBytes);
        return fleetOfRecordings(paths, {});
    }
    FleetRun run{.plan = arguments.subcommand == Subcommand::Verify ? std::nullopt
                                                                    : std::optional(planOfCommand(arguments)),
                 .folder = pathFromBytes(arguments.output),
                 .ifExists = arguments.replacesOutput ? IfExists::Replace : IfExists::Refuse,
                 .trusts = [&](const LoginQuestion& question) { return isTrustedByArguments(question, arguments); },
                 .judge = std::bind_front(judgeByArguments, std::cref(arguments)),
                 .shouldStop = wasInterrupted,
                 .shouldLeave = wasHungUp};
    for (const auto& path : pathExists(run.folder) ? summaryPaths(arguments) : QStringList()) {
        checkedOutput(arguments, path);
    }
    const auto members = membersOf(arguments);
    FleetProgress progress(members.size());
    run.onChange = std::bind_front(&FleetProgress::take, &progress);
    catchSignals();
    return run.runOn(members);
}

ExitStatus reportFleet(const Arguments& arguments, const Fleet& fleet)
{
    const auto paths = summaryPaths(arguments);
    if (!paths.isEmpty()) {
        const FleetExport summary(fleet);
        for (const auto& path : paths) {
            summary.save(path);
        }
    }
    printResult(arguments.printsJson ? fleetJson(fleet) : safeForTerminal(plainText(fleetDocument(fleet))));
    if (paths.size() > 1) {
        printNote("The summary is in " + paths.first().toStdString() +
                  ". CSV, JSON and JUnit XML versions are in the same folder.");
    }
    return fleet.exitStatus();
}

} // namespace jetbench::cli
