#pragma once

#include "gui/link/transport.h"

namespace jetbench {

/// Uploads the agent for the board's architecture unless it is there, and returns its path as a shell word.
std::string deployAgent(Transport& transport, const ShouldStop& shouldStop, const ReportProgress& progress);
inline constexpr auto otherFolderRemedy =
    "If the home folder is not suitable, make ~/.jetbench a link to another folder, or set JETBENCH_HOME on the board.";

} // namespace jetbench
