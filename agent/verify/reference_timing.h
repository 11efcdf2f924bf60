#pragma once

#include "agent/supervisor/launcher.h"
#include "agent/tensorrt/engine.h"

namespace jetbench::agent {

// Each gives another program's median step time for a case, in milliseconds, and throws a Failure.

/// Of the Python twin of a case of `verificationPlan`.
double timeWithTorchBenchmark(const Launcher& launcher, const Case& benchmark, const RunContext& context);
/// As its users run it, and by its own summary.
double timeWithTrtexec(const Trtexec& trtexec, const Engine& engine, const Case& benchmark, const RunContext& context);

} // namespace jetbench::agent
