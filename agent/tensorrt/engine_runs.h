#pragma once

#include "agent/supervisor/case_execution.h"
#include "agent/system/scratch_folder.h"
#include "agent/tensorrt/engine.h"

namespace jetbench::agent {

/// What trtexec can do with one case's engine.
struct EngineRuns {
    const Trtexec& trtexec;
    const Engine& engine;
    const Case& benchmark;
    const RunContext& context;
    ScratchFolder& scratch;

    /// trtexec tells its times only when it ends, so a long case is several runs of it.
    CaseEndRecord time(CaseExecutor& executor) const;
    /// These two throw a Failure.
    std::vector<ProfileEntry> layers() const;
    /// On an input that is the same for every engine of the model.
    std::vector<float> outputs() const;
};

} // namespace jetbench::agent
