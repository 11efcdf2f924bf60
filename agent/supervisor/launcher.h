#pragma once

#include "agent/environment/runner_build.h"
#include "agent/journal/journal.h"
#include "agent/system/process.h"
#include "shared/records/job.h"

#include <variant>

namespace jetbench::agent {

/// Finds or builds what the job's runtimes need, and turns cases into the commands that run them.
class Launcher {
public:
    /// Can take minutes. What the board lacks is kept for the cases that need it.
    Launcher(const Job& job, const BoardRecord& board, Journal& journal, const StopRequest& stop);

    /// Throws a Failure that says why the case cannot run on this board.
    Command commandFor(const Case& benchmark) const;

private:
    Path prepareLibTorch();
    Path findInterpreter(Runtime runtime) const;
    Command libTorchCommand(const Path& runner, const Case& benchmark) const;
    Command pythonCommand(const Path& python, const Case& benchmark) const;
    Path fileOnBoard(const std::string& file) const;

    const Job& m_job;
    const BoardRecord& m_board;
    Journal& m_journal;
    const StopRequest& m_stop;
    std::optional<PyTorchRecord> m_pytorch;
    std::map<Runtime, std::variant<Problem, Path>> m_programs; ///< The runner or the interpreter, or why there is none.
};

} // namespace jetbench::agent
