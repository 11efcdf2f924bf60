#pragma once

#include "agent/journal/run_journal.h"
#include "agent/os/scratch_folder.h"
#include "agent/runtimes/run_context.h"
#include "agent/runtimes/runner_session.h"
#include "agent/sensors/case_use.h"

#include <typeindex>

namespace jetbench::agent {

/// What the runtimes of one run work with.
class RuntimeContext : public RunContext {
public:
    explicit RuntimeContext(const RunContext& context) : RunContext(context) {}

    /// The run's one object of that type, made from this context on first use. Runtimes share tools this way.
    template <typename Tool>
    Tool& shared()
    {
        auto& tool = m_tools[typeid(Tool)];
        tool = tool ? tool : std::make_shared<Tool>(*this);
        return *static_cast<Tool*>(tool.get());
    }

    ScratchFolder scratch;
    std::shared_ptr<CaseProcess> caseProcess = std::make_shared<CaseProcess>(); ///< The sensors follow it.

private:
    std::map<std::type_index, std::shared_ptr<void>> m_tools;
};

/// A case that is ready to run. Its functions throw a Failure; by default they say that the runtime cannot do that.
class PreparedCase {
public:
    PreparedCase(Case settings, RuntimeContext& runtimeContext)
        : benchmark(std::move(settings)), context(runtimeContext)
    {
    }
    virtual ~PreparedCase() = default;

    virtual std::unique_ptr<RunnerSession> open(RunJournal journal) = 0;
    /// On an input that is the same in every precision.
    virtual std::vector<float> outputs() { throw failed({.what = "This runtime gives no outputs."}); }
    /// On all of the case's data. It saves its answers, and compares them with the baseline's unless that is empty.
    virtual AccuracyRecord accuracy(const Path& /*answersFile*/, const Path& /*baselineFile*/)
    {
        throw failed({.what = "This runtime takes no data."});
    }
    /// Where it has no kernels, `problem.because` says why.
    virtual ProfileRecord profile() { throw failed({.what = "This runtime has no profiler."}); }
    /// Those of one step, as `countWork` takes them.
    virtual std::string listOperators()
    {
        throw failed({.what = "The operators of a prebuilt engine cannot be listed."});
    }
    /// Of a probe, in a process of its own: the work that it does in a second.
    virtual Work measureRate() { throw failed({.what = "This runtime has no probes."}); }
    /// After each of its runs, for what would have disturbed the measuring. It throws nothing.
    virtual void followUp() {}
    /// For `verify`: the median step of the same work by another tool, in milliseconds.
    virtual double timeReference() { throw failed({.what = "This runtime has no reference tool."}); }

    Case benchmark;    ///< As it really runs: with its export as the model, and at the batch that was found.
    FactsRecord facts; ///< What preparing it has shown.
    Json runnerExtras = Json::object(); ///< What a runner can no longer tell from `benchmark`.
    RuntimeContext& context;
};

/// How one kind of workload runs. docs/architecture.md shows how to add one.
class Runtime {
public:
    explicit Runtime(RuntimeContext& runtimeContext) : context(runtimeContext) {}
    virtual ~Runtime() = default;

    /// The interpreter or the tool that would run the case. It builds nothing, and throws a Failure that says what to
    /// install.
    virtual std::string locate(const Case& /*benchmark*/) { return {}; }
    /// Adds what only the runtime knows of a model that is no file of the user's.
    virtual void describe(const Case& /*benchmark*/, InspectionRecord& /*inspection*/) {}
    /// Finds or builds its tools before the board's idle time is measured. It keeps what is lacking for `prepare`.
    virtual void setUp(const Case& /*benchmark*/) {}
    /// Exports, builds and searches. A CaseEnded that it throws is how the case ends; any other exception makes the
    /// case unavailable.
    virtual std::unique_ptr<PreparedCase> prepare(const Case& benchmark) = 0;

    RuntimeContext& context;
};

/// Calls `runtimes::NAME::make`. Throws a Failure for an unknown name.
std::unique_ptr<Runtime> makeRuntime(std::string_view name, RuntimeContext& context);

#include <runtime_names.inc>
#define JETBENCH_DECLARE(name)                                                                                         \
    namespace runtimes::name {                                                                                         \
    std::unique_ptr<Runtime> make(RuntimeContext& context);                                                            \
    }
JETBENCH_RUNTIMES(JETBENCH_DECLARE)
#undef JETBENCH_DECLARE

} // namespace jetbench::agent
