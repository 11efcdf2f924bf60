#include "agent/supervisor/supervisor.h"

#include "agent/board/identity.h"
#include "agent/container/container_workbench.h"
#include "agent/container/docker.h"
#include "agent/control/board_control.h"
#include "agent/control/board_setter.h"
#include "agent/environment/login_shell.h"
#include "agent/environment/python_search.h"
#include "agent/journal/disk_guard.h"
#include "agent/journal/follower.h"
#include "agent/storage/housekeeping.h"
#include "agent/supervisor/local_workbench.h"
#include "agent/system/keeper.h"
#include "agent/verify/references.h"

#include <ctime>
#include <set>
#include <unistd.h>

namespace jetbench::agent {
namespace {

/// The order of a run: get the runtimes, idle for the baseline, time the cases, and then examine them.
class Supervisor {
public:
    Supervisor(const RunContext& context, Workbench& workbench, BoardSetter& setter)
        : m_context(context), m_cases(context.job.plan.cases), m_workbench(workbench), m_setter(setter)
    {
    }

    /// True unless a case failed, or none ran.
    bool run()
    {
        m_workbench.prepare();
        idle();

        // Repeats alternate, so that a slow drift of the board touches every case alike.
        std::set<std::size_t> givenUp;
        bool anyFailed = false;
        bool anyRan = false;
        for (int repeat = 0; repeat < limits::repeats; ++repeat) {
            for (std::size_t index = 0; index < m_cases.size(); ++index) {
                if (repeat >= m_cases[index].repeats || givenUp.contains(index) || m_context.stop.isRequested()) {
                    continue;
                }
                const auto end = runCase(index, repeat);
                m_context.journal.add(end);
                anyFailed = anyFailed || end.status == status::failed;
                anyRan = anyRan || end.status == status::ok;
                if (end.status != status::ok) {
                    givenUp.insert(index);
                } else if (m_context.job.recordsReferences) {
                    m_workbench.timeReference(index);
                }
            }
        }
        for (std::size_t index = 0; index < m_cases.size() && !m_context.stop.isRequested(); ++index) {
            if (!givenUp.contains(index) && !(m_cases[index].isProfiled && setBoardFor(index))) {
                m_workbench.examine(index);
            }
        }
        return !anyFailed && anyRan;
    }

private:
    void idle() const
    {
        m_context.journal.add(StageRecord{std::string(idleStage), "Measuring the idle board"});
        m_context.stop.sleepFor(Seconds(m_context.job.plan.idleS));
    }

    /// Returns why not, if it cannot be done.
    std::optional<CaseEndRecord> setBoardFor(std::size_t caseIndex)
    {
        try {
            if (m_setter.prepareFor(m_cases[caseIndex])) {
                idle(); // The idle board draws another power now.
            }
            return std::nullopt;
        } catch (const std::exception& error) {
            return CaseEndRecord{std::string(status::unavailable), problemOf(error)};
        }
    }

    CaseEndRecord runCase(std::size_t caseIndex, int repeat)
    {
        auto obstacle = m_workbench.makeReady(caseIndex);
        obstacle = obstacle ? obstacle : setBoardFor(caseIndex);
        m_context.journal.add(CaseRecord{m_cases[caseIndex].id, repeat});
        if (obstacle) {
            return *obstacle;
        }
        m_context.journal.add(m_setter.facts());
        return m_workbench.time(caseIndex);
    }

    const RunContext& m_context;
    const std::vector<Case>& m_cases;
    Workbench& m_workbench;
    BoardSetter& m_setter;
};

bool runPlan(const RunContext& context, Sampler& sampler, BoardSetter& setter)
{
    if (context.job.listsEnvironments) {
        EnvironmentsRecord environments{interpretersToOffer()};
        addContainers(environments, context.stop);
        context.journal.add(environments);
    }
    if (context.job.plan.cases.empty()) {
        context.stop.sleepFor(Seconds(context.job.plan.idleS));
        return true;
    }
    if (context.job.container) {
        ContainerWorkbench workbench(context);
        return Supervisor(context, workbench, setter).run();
    }
    LocalWorkbench workbench(context, sampler);
    return Supervisor(context, workbench, setter).run();
}

void enterUsersEnvironment(const Job& job, Secrets secrets, Journal& journal, const StopRequest& stop)
{
    if (!job.plan.cases.empty() && !job.usesCleanEnvironment) {
        auto login = adoptLoginEnvironment(journal, stop);
        secrets.learnFrom(ownEnvironment());
        for (auto& [name, value] : login.variables) {
            value = secrets.removedFrom(value);
        }
        if (!login.shell.empty() && !job.container) { // There the image's own variables count.
            journal.add(login);
        }
    }
    journal.hide(std::move(secrets));
}

Problem abortProblem()
{
    return {.what = "Something on the board ended the run.",
            .because = isKeeperLost() ? "The agent's parent process was killed."
                                      : "The agent got a signal to end, as it does when the board shuts down."};
}

Seconds ownCpuTime()
{
    return Seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

std::optional<double> ownPeakRssMib()
{
    // Unlike getrusage, this starts afresh at exec and so leaves out the process that started the agent.
    const auto kib = numberAfterKey(readFile("/proc/self/status").value_or(""), "VmHWM:");
    return kib ? std::optional(static_cast<double>(*kib) / 1024) : std::nullopt;
}

} // namespace

void validateJob(const Job& job)
{
    job.plan.validate();
    const BoardTree tree(job.sysroot);
}

JobOutcome runJob(const Job& job, int output, StopRequest& stop, Attendance attendance)
{
    const auto start = Clock::now();
    const auto cpuTimeAtStart = ownCpuTime();
    const BoardTree tree(job.sysroot);
    const auto board = identifyBoard(tree);
    Journal journal(output, stop);
    Secrets secrets;
    secrets.learnFrom(ownEnvironment());
    journal.add(HeaderRecord{.runId = job.runId,
                             .agentVersion = JETBENCH_VERSION,
                             .sysroot = job.sysroot,
                             .container = job.container,
                             .plan = secrets.removedFromPlan(job.plan)});
    journal.add(board);
    enterUsersEnvironment(job, secrets, journal, stop);

    const bool isDetached = attendance == Attendance::Detached;
    const DiskGuard guard(output, isDetached ? std::optional(storageLimitBytes()) : std::nullopt, journal, stop);

    bool succeeded = false;
    {
        const auto listHelpers = [output] { return std::vector{keeperId(), followerOf(output)}; };
        Sampler sampler({tree, board, job.plan.sampleHz, getpid(), agentChannelName, listHelpers}, journal);
        sampler.findOpenSensors();
        BoardSetter setter(job, tree, journal);
        if (!setter.hasRoot()) {
            sampler.findGuardedSensors();
        }
        std::optional<ReferenceMonitors> references;
        if (job.recordsReferences) {
            using enum ReferenceMonitors::Share;
            references.emplace(tree, setter.hasRoot() ? BesideRoot : All, journal);
        }
        succeeded = runPlan({job, board, journal, stop}, sampler, setter);
    }
    const bool wasAborted =
        StopRequest::wasSignalled() && (isDetached || isKeeperLost()) && !stop.isRequestedByWorkstation();
    if (wasAborted) {
        journal.add(NoticeRecord{abortProblem()});
    }
    const bool wasStopped = stop.isRequested() && !wasAborted;
    const bool leftBoardChanged = job.allowsRoot && BoardControl::findsAbandonedChange(tree);
    journal.finish({.wasStopped = wasStopped,
                    .leftBoardChanged = leftBoardChanged,
                    .agentCpuPercent = 100 * ((ownCpuTime() - cpuTimeAtStart) / (Clock::now() - start)),
                    .agentRssMib = ownPeakRssMib(),
                    .wasAborted = wasAborted});
    if (wasStopped) {
        return JobOutcome::Stopped;
    }
    return succeeded && !wasAborted && !leftBoardChanged ? JobOutcome::Done : JobOutcome::CasesFailed;
}

} // namespace jetbench::agent
