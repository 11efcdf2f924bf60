#include "agent/supervisor/supervisor.h"

#include "agent/board/identity.h"
#include "agent/control/board_control.h"
#include "agent/control/board_setter.h"
#include "agent/environment/pytorch_search.h"
#include "agent/environment/runner_build.h"
#include "agent/sensors/sampler.h"
#include "agent/supervisor/case_execution.h"
#include "agent/supervisor/diagnosis.h"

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
        prepareRunner();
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
                const auto end = runCase(benchmark, repeat);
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

    void prepareRunner()
    {
        try {
            m_journal.add(StageRecord{"prepare", "Looking for PyTorch"});
            m_runner = provideRunner(findPyTorch(m_job.python, m_board, m_stop), m_stop,
                                     [this](const std::string& text) { m_journal.add(StageRecord{"build", text}); });
            m_journal.add(m_runner->description);
            reportUnreachableAllocator(m_runner->description);
        } catch (const std::exception& error) {
            m_whyNoRunner = problemOf(error);
            // So that one visit to the board can mend both.
            if (const auto problem = missingCompiler(); problem && problem != m_whyNoRunner) {
                m_journal.add(NoticeRecord{*problem});
            }
        }
    }

    void reportUnreachableAllocator(const PyTorchRecord& pytorch)
    {
        if (pytorch.hasCuda && !pytorch.readsGpuAllocator) {
            m_journal.add(MissingRecord{"case.gpu_reserved",
                                        {.what = "The case's GPU memory is not recorded.",
                                         .because = "Before PyTorch 2.9 that takes CUDA's headers, and none here fit.",
                                         .remedy = "Install the CUDA toolkit that this PyTorch was built with."}});
        }
    }

    /// Returns why the case cannot run, if so.
    std::optional<Problem> prepareFor(const Case& benchmark)
    {
        if (!m_runner) {
            return m_whyNoRunner;
        }
        if (benchmark.target.device == Device::Gpu && !m_runner->description.hasCuda) {
            return cpuOnlyPyTorchProblem(m_board, m_runner->description.version);
        }
        try {
            if (m_setter.prepareFor(benchmark)) {
                idle(); // The idle board draws another power now.
            }
            return std::nullopt;
        } catch (const Failure& failure) {
            return failure.problem();
        }
    }

    CaseEndRecord runCase(const Case& benchmark, int repeat)
    {
        const auto obstacle = prepareFor(benchmark);
        m_journal.add(CaseRecord{benchmark.id, repeat});
        if (obstacle || !m_runner) {
            return {.status = std::string(status::unavailable), .problem = obstacle};
        }
        m_journal.add(m_setter.facts());
        return m_executor.execute(m_runner->program, benchmark);
    }

    const Job& m_job;
    const BoardRecord& m_board;
    Journal& m_journal;
    const StopRequest& m_stop;
    BoardSetter& m_setter;
    CaseExecutor m_executor;
    std::optional<Runner> m_runner;
    Problem m_whyNoRunner;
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
