#include "gui/state/fleet_run.h"

#include "gui/files/file_names.h"
#include "gui/link/login_limiter.h"
#include "gui/link/recorder.h"
#include "gui/state/verification.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/run_request.h"
#include "shared/protocol/plan/verification_plan.h"
#include "shared/recording/recording_file.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <sys/resource.h>

#include <set>
#include <thread>

namespace jetbench {
namespace {

void requireFleetSize(std::size_t count)
{
    if (count > mostFleetBoards) {
        throw badInput({.what = "A fleet has at most " + std::to_string(mostFleetBoards) + " boards, not " +
                                std::to_string(count) + "."});
    }
}

/// A board takes a socket and a file, and a jump host three more. The usual limit is 1024.
void allowManyOpenFiles()
{
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::clamp<rlim_t>(16 * mostFleetBoards, limit.rlim_cur, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
}

/// A recording for each, or the folder of its verification.
QStringList outputPathsOf(const FleetRun& run, const std::vector<FleetMember>& members)
{
    if (run.folder.isEmpty()) {
        return QStringList(std::ssize(members));
    }
    if (std::error_code error; !create_directories(nativePath(run.folder), error) && error) {
        throw badInput(cannotWrite(run.folder, error.message()));
    }
    QStringList stems;
    QStringList paths;
    for (const auto& member : members) {
        auto stem = run.folder + '/' + fileNameOfBoard(member.name);
        while (stems.contains(stem)) {
            stem += '_';
        }
        stems.append(stem);
        paths.append(run.plan ? stem + ".jbench" : stem);
        (run.plan ? requireWritable : Verification::requireFolder)(paths.last(), run.ifExists);
    }
    return paths;
}

class MemberRun {
public:
    MemberRun(const FleetRun& run, const FleetMember& member, std::function<void(const FleetBoard&)> report)
        : m_run(run), m_member(member), m_board{member.name, board_status::running}, m_report(std::move(report))
    {
    }

    FleetBoard toItsEnd(const QString& path, LoginLimiter& limiter)
    {
        try {
            if (m_member.problem) {
                throw failed(*m_member.problem);
            }
            show("Waiting to log in");
            limiter.run([this] { logIn(); }, [this] { return isCalledOff(); });
            m_run.plan ? record(*m_run.plan, path) : verify(path);
        } catch (const Cancelled&) {
            m_board.fail(ExitStatus::Interrupted,
                         {.what = m_board.recordingPath.empty() ? "The run was stopped before it began."
                                                                : "The run continues on the board."});
        } catch (const std::exception& error) {
            // Bad input of one board, such as its SSH settings, is not that of the whole command.
            const bool isUnreachable = exitStatusOf(error) == ExitStatus::Unreachable;
            m_board.fail(isUnreachable ? ExitStatus::Unreachable : ExitStatus::Failed, problemOf(error));
        }
        m_board.activity.clear();
        m_report(m_board);
        return m_board;
    }

private:
    bool isCalledOff() const { return m_run.shouldStop() || m_run.shouldLeave(); }

    void show(const std::string& activity)
    {
        if (!activity.empty() && std::exchange(m_board.activity, activity) != activity) {
            m_report(m_board);
        }
    }

    void logIn()
    {
        constexpr int mostHostKeys = 9; // The board's, and those of its jump hosts.
        auto login = m_member.login;
        for (int asked = 0; !m_link; ++asked) {
            try {
                m_link = std::make_unique<BoardLink>(
                    login, m_member.job.sysroot, [this] { return isCalledOff(); },
                    [this](const std::string& text) { show(text); });
            } catch (const LoginQuestion& question) {
                if (!question.isAboutHostKey() || asked == mostHostKeys || !m_run.trusts(question)) {
                    throw unreachable(unanswered(question));
                }
                question.answer(login, {});
            }
        }
    }

    Problem unanswered(const LoginQuestion& question)
    {
        auto problem = question.problem();
        if (question.topic() == LoginQuestion::Topic::HostKey) {
            m_board.newHostKey = question.subject();
            problem.remedy = "If that key is correct, trust it: --host-key " + question.subject();
        } else if (question.isAboutHostKey()) {
            problem.remedy = "If you replaced or reflashed the board, connect to it on its own once.";
        } else {
            problem.remedy = "JetBench cannot ask for passwords in a fleet run. Use the SSH agent, or put the "
                             "passwords into the inventory.";
        }
        return problem;
    }

    SnapshotPtr follow(const Plan& plan, const QString& path)
    {
        auto job = m_member.job;
        job.plan = plan;
        const auto onSnapshot = [&](const SnapshotPtr& snapshot) {
            m_board.recordingPath = nativePath(path);
            show(plan.cases.empty() ? "Recording the sensors" : snapshot->recording.activity());
        };
        // Nobody would come for a run that has no file.
        return recordRun(*m_link, job, path,
                         {.shouldStop = path.isEmpty() ? [this] { return isCalledOff(); } : m_run.shouldStop,
                          .onSnapshot = onSnapshot,
                          .onLinkActivity = [this](const std::string& text) { show(text); },
                          .shouldLeave = path.isEmpty() ? ShouldStop() : m_run.shouldLeave,
                          .wantsLiveResults = false});
    }

    void record(const Plan& plan, const QString& path)
    {
        const auto snapshot = follow(plan, path);
        m_board.take(*snapshot);
        if (m_board.exitStatus == ExitStatus::Done) {
            m_run.judge(m_board, *snapshot);
        }
    }

    void verify(const QString& folder)
    {
        const auto board = follow(watchPlan(0.01), {})->recording.board;
        const auto snapshot = follow(verificationPlan(board, m_member.login.allowsRoot), {});
        const Verification verification(snapshot);
        verification.save(folder);
        m_board.take(*snapshot);
        m_board.answer = verification.summary();
        if (verification.hasFailures()) {
            m_board.fail(ExitStatus::Failed,
                         {.what = verification.summary(), .remedy = "See " + folder.toStdString() + "/report.md."});
        }
    }

    const FleetRun& m_run;
    const FleetMember& m_member;
    FleetBoard m_board;
    std::function<void(const FleetBoard&)> m_report;
    std::unique_ptr<BoardLink> m_link;
};

} // namespace

Fleet FleetRun::runOn(const std::vector<FleetMember>& members) const
{
    requireFleetSize(members.size());
    const auto paths = outputPathsOf(*this, members);
    allowManyOpenFiles();
    std::vector<FleetBoard> boards(members.size());
    LoginLimiter limiter;
    std::mutex reporting;
    std::vector<std::jthread> threads;
    threads.reserve(members.size());
    for (std::size_t index = 0; index < members.size(); ++index) {
        threads.emplace_back([&, index] {
            const auto report = [&](const FleetBoard& board) {
                const std::scoped_lock lock(reporting);
                onChange(index, board);
            };
            boards[index] =
                MemberRun(*this, members[index], report).toItsEnd(paths[static_cast<qsizetype>(index)], limiter);
        });
    }
    threads.clear();
    return Fleet::of(title(), std::move(boards));
}

Fleet fleetOfRecordings(const QStringList& paths, const ShouldStop& shouldStop)
{
    requireFleetSize(paths.size());
    std::set<std::string> titles;
    std::vector<FleetBoard> boards;
    for (const auto& path : paths) {
        throwIfCancelled(shouldStop);
        auto& board = boards.emplace_back(
            FleetBoard{.name = QFileInfo(path).completeBaseName().toStdString(), .recordingPath = nativePath(path)});
        try {
            const auto snapshot = snapshotOf(loadRecording(nativePath(path)));
            board.name = snapshot->recording.workstation.boardName.value_or(board.name);
            titles.insert(snapshot->recording.workloadTitle());
            board.take(*snapshot);
        } catch (const Failure& failure) {
            board.fail(ExitStatus::BadInput, failure.problem());
        }
    }
    // Several recordings of one board are told apart by their files.
    for (const auto named = boards; auto& board : boards) {
        if (std::ranges::count(named, board.name, &FleetBoard::name) > 1) {
            board.name = std::filesystem::path(board.recordingPath).stem();
        }
    }
    return Fleet::of(titles.size() == 1 ? *titles.begin() : "Several workloads", std::move(boards));
}

QString fileNameOfBoard(const std::string& name)
{
    static const QRegularExpression unsafe(R"([^\w.@-]+|^\.)");
    return QString::fromStdString(name).replace(unsafe, "-");
}

} // namespace jetbench
