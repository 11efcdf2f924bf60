#include "agent/runtimes/diagnosis.h"
#include "agent/runtimes/libtorch/pytorch_search.h"
#include "agent/runtimes/libtorch/runner_build.h"
#include "agent/runtimes/python/python_runner.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/verification_plan.h"

namespace jetbench::agent {
namespace {

/// The runner that is built on the board against its own PyTorch.
class BuiltRunner {
public:
    BuiltRunner(bool hasExtras, const std::optional<std::string>& python, const RunContext& context)
        : m_context(context), m_program([&] { return build(hasExtras, python); })
    {
    }

    Command commandFor(const Case& benchmark, const RunnerTask& task) const
    {
        auto command = m_program.commandFor(benchmark, task);
        if (benchmark.target.device == Device::Gpu && !m_pytorch.hasCuda) {
            throw failed(cpuOnlyPyTorchProblem(m_context.board, m_pytorch.version));
        }
        std::vector<std::string> inputs;
        for (const auto& input : benchmark.batchedInputs()) {
            inputs.push_back(Input{.shape = input.shape}.text() + ':' + input.type);
        }
        auto options = runnerOptions(benchmark, task, m_context);
        options["model"] =
            benchmark.source().isFile() ? fileOnBoard(m_context.job, benchmark.model).string() : benchmark.model;
        options["inputs"] = joinNonEmpty(inputs, " ");
        // Boards have no JSON library, so each is a word NAME=VALUE.
        options.update(Json(options["settings"]));
        options.erase("settings");
        for (const auto& [name, value] : options.items()) {
            command.arguments.push_back(name + '=' + (value.is_string() ? value.get<std::string>() : value.dump()));
        }
        return command;
    }

    const std::string& version() const { return m_pytorch.version; }

private:
    Command build(bool hasExtras, const std::optional<std::string>& python)
    {
        auto& journal = m_context.journal;
        journal.add(StageRecord{"prepare", "Looking for PyTorch"});
        try {
            const auto install = findPyTorch(python, m_context.board, m_context.stop);
            const auto runner = provideRunner(install, hasExtras, m_context.stop, [&](const std::string& text) {
                journal.add(StageRecord{"build", text});
            });
            m_pytorch = runner.description;
            journal.add(m_pytorch);
            if (m_pytorch.hasCuda && !m_pytorch.readsGpuAllocator) {
                journal.add(MissingRecord{"case.gpu_reserved",
                                          {.what = "The case's GPU memory is not recorded.",
                                           .because = "Before PyTorch 2.9 that needs the CUDA headers, and the board "
                                                      "has none that match this PyTorch.",
                                           .remedy = "Install the CUDA toolkit that this PyTorch was built with."}});
            }
            return {{runner.program}, install.loaderEnvironment()};
        } catch (const std::exception& error) {
            // So that one visit to the board can mend both.
            if (const auto problem = missingCompiler(); problem && problem != problemOf(error)) {
                journal.add(NoticeRecord{*problem});
            }
            throw;
        }
    }

    RunContext m_context;
    PyTorchRecord m_pytorch;
    RunnerProgram m_program;
};

class LibTorchCase final : public RunnerCase {
public:
    LibTorchCase(const Case& settings, const BuiltRunner& runner, RuntimeContext& runtimeContext)
        : RunnerCase(settings, runtimeContext), m_runner(runner)
    {
    }

    Command commandFor(const Case& variant, const RunnerTask& task) const override
    {
        return m_runner.commandFor(variant, task);
    }

    double timeReference() override { return timeWithTorchBenchmark(asPythonModel(benchmark), context); }

private:
    const BuiltRunner& m_runner;
};

class LibTorchRuntime final : public Runtime {
public:
    using Runtime::Runtime;

    std::string locate(const Case& benchmark) override
    {
        const auto install = findPyTorch(context.job.pythonOf(benchmark), context.board, context.stop);
        return install.python.value_or(install.libraryFolder);
    }

    void setUp(const Case& benchmark) override { runnerFor(benchmark); }

    std::unique_ptr<PreparedCase> prepare(const Case& benchmark) override
    {
        auto prepared = std::make_unique<LibTorchCase>(benchmark, runnerFor(benchmark), context);
        prepared->commandFor(benchmark, {}); // It says what the board lacks.
        if (benchmark.python) {              // The `pytorch` record describes only one of them.
            prepared->facts.runtime = "PyTorch " + runnerFor(benchmark).version();
        }
        prepared->settleBatch();
        return prepared;
    }

private:
    /// One build serves the whole plan.
    const BuiltRunner& runnerFor(const Case& benchmark)
    {
        const auto needsExtras = [&](const Case& each) {
            return each.runtime == benchmark.runtime &&
                   (each.source().isFile() || each.isProfiled || each.options.contains("roofline"));
        };
        const bool hasExtras = needsExtras(benchmark) || std::ranges::any_of(context.job.plan.cases, needsExtras);
        const auto python = context.job.pythonOf(benchmark);
        return m_runners.try_emplace({hasExtras, python}, hasExtras, python, context).first->second;
    }

    std::map<std::pair<bool, std::optional<std::string>>, BuiltRunner> m_runners;
};

} // namespace

std::unique_ptr<Runtime> runtimes::libtorch::make(RuntimeContext& context)
{
    return std::make_unique<LibTorchRuntime>(context);
}

} // namespace jetbench::agent
