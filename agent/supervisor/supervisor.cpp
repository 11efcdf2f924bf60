#include "agent/supervisor/supervisor.h"

#include "agent/board/identity.h"
#include "agent/control/board_control.h"
#include "agent/control/board_setter.h"
#include "agent/sensors/sampler.h"
#include "agent/supervisor/case_execution.h"
#include "agent/supervisor/launcher.h"

#include <ctime>
#include <set>
#include <unistd.h>

namespace jetbench::agent {
namespace {

/// The order of a run: get the runner, idle for the baseline, then the cases.
class Supervisor {
public:
    Supervisor(const Job& job, const BoardRecord& board, Journal& journal, const StopRequest& stop, BoardSetter& setter)
        : m_job(job),
          m_board(board),
          m_journal(journal),
          m_stop(stop),
          m_setter(setter),
          m_executor(journal, board, stop)
    {
    }

    /// True unless a case failed, or there were cases and none ran.
    bool run(Sampler& sampler)
    {
        if (!hasCases()) {
            m_stop.sleepFor(Seconds(m_job.plan.idleS));
            return true;
        }
        sampler.add(m_executor.memorySensor());
        const Launcher launcher(m_job, m_board, m_journal, m_stop);
        idle();

        // Repeats alternate, so that a slow drift of the board touches every case alike.
        std::set<std::string> givenUp;
        bool anyFailed = false;
        bool anyRan = false;
        for (int repeat = 0; repeat < limits::repeats; ++repeat) {
            for (const auto& benchmark : m_job.plan.cases) {
                if (repeat >= benchmark.repeats || givenUp.contains(benchmark.id) || m_stop.isRequested()) {
                    continue;
                }
                const auto end = runCase(launcher, benchmark, repeat);
                m_journal.add(end);
                anyFailed = anyFailed || end.status == status::failed;
                anyRan = anyRan || end.status == status::ok;
                if (end.status != status::ok) {
                    givenUp.insert(benchmark.id);
                }
            }
        }
        return !anyFailed && anyRan;
    }

private:
    bool hasCases() const { return !m_job.plan.cases.empty(); }

    void idle()
    {
        m_journal.add(StageRecord{std::string(idleStage), "Measuring the idle board"});
        m_stop.sleepFor(Seconds(m_job.plan.idleS));
    }

    CaseEndRecord runCase(const Launcher& launcher, const Case& benchmark, int repeat)
    {
        std::optional<Command> command;
        std::optional<Problem> obstacle;
        try {
            command = launcher.commandFor(benchmark);
            if (m_setter.prepareFor(benchmark)) {
                idle(); // The idle board draws another power now.
            }
        } catch (const std::exception& error) {
            obstacle = problemOf(error);
        }
        m_journal.add(CaseRecord{benchmark.id, repeat});
        if (obstacle || !command) {
            return {.status = std::string(status::unavailable), .problem = obstacle};
        }
        m_journal.add(m_setter.facts());
        return m_executor.execute(*command, benchmark);
    }

    const Job& m_job;
    const BoardRecord& m_board;
    Journal& m_journal;
    const StopRequest& m_stop;
    BoardSetter& m_setter;
    CaseExecutor m_executor;
};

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

JobOutcome runJob(const Job& job, int output, StopRequest& stop)
{
    const auto start = Clock::now();
    const auto cpuTimeAtStart = ownCpuTime();
    const BoardTree tree(job.sysroot);
    const auto board = identifyBoard(tree);
    Journal journal(output, stop);
    journal.add(
        HeaderRecord{.runId = job.runId, .agentVersion = JETBENCH_VERSION, .sysroot = job.sysroot, .plan = job.plan});
    journal.add(board);

    bool succeeded = false;
    {
        Sampler sampler({tree, board, job.plan.sampleHz, getpid()}, journal);
        sampler.findOpenSensors();
        BoardSetter setter(job, tree, journal);
        if (!setter.hasRoot()) {
            sampler.findGuardedSensors();
        }
        succeeded = Supervisor(job, board, journal, stop, setter).run(sampler);
    }
    const bool wasStopped = stop.isRequested();
    const bool leftBoardChanged = job.allowsRoot && BoardControl::findsAbandonedChange(tree);
    journal.finish({.wasStopped = wasStopped,
                    .leftBoardChanged = leftBoardChanged,
                    .agentCpuPercent = 100 * ((ownCpuTime() - cpuTimeAtStart) / (Clock::now() - start)),
                    .agentRssMib = ownPeakRssMib()});
    if (wasStopped) {
        return JobOutcome::Stopped;
    }
    return succeeded && !leftBoardChanged ? JobOutcome::Done : JobOutcome::CasesFailed;
}

} // namespace jetbench::agent
