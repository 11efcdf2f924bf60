#include "gui/cli/several_boards.h"

#include "gui/cli/board_run.h"
#include "gui/cli/terminal_login.h"
#include "gui/files/file_names.h"
#include "gui/link/ssh/board_address.h"
#include "gui/state/fleet_run.h"
#include "shared/base/text.h"
#include "shared/report/comparison_document.h"
#include "shared/report/plain_text.h"
#include "shared/report/report_text.h"

#include <mutex>
#include <thread>

namespace jetbench::cli {
namespace {

/// What all boards are doing: on one line of a terminal, and elsewhere a line for each new step of each.
class SharedProgress {
public:
    void show(const std::string& board, const std::string& text)
    {
        const std::scoped_lock lock(m_turn);
        m_texts[board] = text.empty() ? "" : board + ": " + text;
        if (!isErrorTerminal()) {
            m_lines[board].show(m_texts[board]);
            return;
        }
        std::vector<std::string> texts(m_texts.size());
        std::ranges::transform(m_texts, texts.begin(), [](const auto& entry) { return entry.second; });
        m_lines[{}].show(joinNonEmpty(texts, " | "));
    }

    void print(const std::string& board, const std::string& line)
    {
        const std::scoped_lock lock(m_turn);
        m_lines[{}].printAbove(board + ": " + line);
    }

private:
    std::mutex m_turn;
    std::map<std::string, std::string> m_texts;
    std::map<std::string, ProgressLine> m_lines;
};

struct BoardRun {
    FleetMember member;
    QString outputPath;
    std::optional<BoardLink> link;
    SnapshotPtr snapshot; ///< The last one, also of a run that failed.
    std::optional<Problem> problem;
    ExitStatus status = ExitStatus::Done;

    void attempt(SharedProgress& progress, const std::function<void()>& action)
    {
        try {
            action();
        } catch (const Cancelled&) {
            status = ExitStatus::Interrupted;
        } catch (const std::exception& error) {
            status = exitStatusOf(error);
            problem = problemOf(error);
            progress.print(member.name, problem->text());
        }
    }
};

void follow(BoardRun& run, BoardLink& link, SharedProgress& progress)
{
    auto observer = observerFor([&](const std::string& text) { progress.show(run.member.name, text); },
                                [&](const std::string& line) { progress.print(run.member.name, line); });
    observer.onSnapshot = [&run, show = observer.onSnapshot](const SnapshotPtr& snapshot) {
        run.snapshot = snapshot;
        show(snapshot);
    };
    run.attempt(progress, [&] { run.snapshot = recordRun(link, run.member.job, run.outputPath, observer); });
    progress.show(run.member.name, {});
}

void recordAll(std::vector<BoardRun>& runs, const Arguments& arguments)
{
    // One login after the other, since any of them may ask; and all before the first run, so that these start together.
    SharedProgress progress;
    for (auto& run : runs) {
        run.attempt(progress, [&] { run.link = connectAsking(run.member, arguments); });
    }
    catchSignals();
    std::vector<std::jthread> threads;
    for (auto& run : runs) {
        if (run.link) {
            threads.emplace_back(follow, std::ref(run), std::ref(*run.link), std::ref(progress));
        }
    }
}

} // namespace

QStringList checkedOutputs(const Arguments& arguments)
{
    if (arguments.boards.size() == 1) {
        return {checkedOutput(arguments)};
    }
    const std::filesystem::path folder = arguments.output;
    QStringList paths;
    for (const auto& board : arguments.boards) {
        BoardAddress::parse(board);
        const auto name = fileNameOfBoard(board) + ".jbench";
        paths.append(pathFromBytes((folder / name.toStdString()).native()));
        if (paths.count(paths.last()) > 1) {
            throw badInput({.what = "The board " + inQuotes(board) + " is named twice."});
        }
    }
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw badInput({.what = "Cannot create the folder " + inQuotes(arguments.output) + ".",
                        .because = "With several boards, -o names a folder for their recordings."});
    }
    for (const auto& path : paths) {
        checkedOutput(arguments, path);
    }
    return paths;
}

ExitStatus recordOnSeveralBoards(const Arguments& arguments, const Plan& plan)
{
    auto paths = checkedOutputs(arguments);
    std::vector<BoardRun> runs;
    runs.reserve(arguments.boards.size());
    for (auto& member : membersOf(arguments)) {
        member.job.plan = plan;
        runs.push_back({member, paths.takeFirst()});
    }
    recordAll(runs, arguments);

    auto status = ExitStatus::Done;
    std::vector<std::string> parts;
    std::vector<SnapshotPtr> snapshots;
    for (const auto& run : runs) {
        auto& text = parts.emplace_back("== " + run.member.name);
        status = std::max(status, run.status);
        if (run.snapshot) {
            text += ", in " + run.outputPath.toStdString() + '\n' +
                    reportText(run.snapshot->recording, *run.snapshot->results);
            if (const auto gate = gateOfRun(arguments, *run.snapshot)) {
                text += '\n' + gate->text() + '\n';
            }
            status = std::max(status, exitStatusOfRun(arguments, *run.snapshot));
            snapshots.push_back(run.snapshot);
        } else {
            text += '\n' + run.problem.value_or(Problem{.what = "The run was stopped before it began."}).text() + '\n';
        }
    }
    if (snapshots.size() > 1) {
        parts.push_back("== " + plainText(comparisonDocument(*compareRecordings(snapshots), ReportLength::Post)));
    }
    printResult(safeForTerminal(joinNonEmpty(parts, "\n")));
    return status;
}

} // namespace jetbench::cli
