#pragma once

#include "agent/environment/runner_build.h"
#include "agent/supervisor/run_context.h"
#include "agent/system/process.h"

#include <variant>

namespace jetbench::agent {

/// Whether the case runs an export of its model to ONNX.
bool needsExport(const Case& benchmark);

/// The case's file, or its checkpoint, on the board. Throws a Failure if it is not there.
Path fileOnBoard(const Job& job, const std::string& file);

/// What a runner is to do with a case.
struct RunnerTask {
    std::string name = "time"; ///< Or "profile", "export", "reference", or "place" to count each provider's nodes.
    Path outputsFile;
    Path engineFolder;   ///< Where ONNX Runtime keeps the case's TensorRT engines.
    int newestOpset = 0; ///< For an export whose case names none.
};

/// Finds or builds what the job's runtimes need, and turns cases into the commands that run them.
class Launcher {
public:
    /// Can take minutes. What the board lacks is kept for the cases that need it.
    explicit Launcher(const RunContext& context);

    /// Throws a Failure that says why the case cannot run on this board. TensorRT's cases have no runner.
    Command commandFor(const Case& benchmark, const RunnerTask& task = {}) const;

private:
    void prepare(Runtime runtime);
    Path prepareLibTorch();
    Path findInterpreter(Runtime runtime);
    Command usersCommand(const CommandLine& line) const;
    Json runnerOptions(const Case& benchmark, const RunnerTask& task) const;
    Arguments libTorchArguments(const Case& benchmark, const RunnerTask& task) const;
    Arguments pythonArguments(const Case& benchmark, const RunnerTask& task) const;

    RunContext m_context;
    std::optional<PyTorchRecord> m_pytorch;
    std::map<Runtime, Environment> m_loaderEnvironments;
    std::map<Runtime, std::variant<Problem, Path>> m_programs; ///< The runner or the interpreter, or why there is none.
};

} // namespace jetbench::agent
