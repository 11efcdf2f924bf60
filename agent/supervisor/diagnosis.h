#pragma once

#include "agent/system/process.h"
#include "shared/records/records.h"

namespace jetbench::agent {

inline constexpr std::size_t linesQuoted = 3; ///< From the end of a log.

/// How a runner ended, where that was not well.
struct Mishap {
    Exit exit;
    std::string error; ///< What the runner reported, if it got that far.
    std::string lastLogLines;
    std::string longerLog; ///< Searched for known signs, but not quoted.
};

/// Turns it into a status with cause and remedy: unavailable if the board lacks something, otherwise failed.
CaseEndRecord diagnose(const Mishap& mishap, const BoardRecord& board);

CaseEndRecord stoppedEnd();
Problem noProgressProblem(Seconds patience, std::string_view lastLogLines);
/// Whether that diagnosis is one of too little memory.
bool isLackOfMemory(const Problem& problem);
Problem noGpuProblem();

/// Why a GPU case cannot run on a PyTorch that was built without CUDA.
Problem cpuOnlyPyTorchProblem(const BoardRecord& board, const std::string& version);

} // namespace jetbench::agent
