#pragma once

#include "gui/link/transport.h"

namespace jetbench {

/// Uploads the agent for the board's architecture unless it is there, and returns its path as a shell word.
std::string deployAgent(Transport& transport, const ShouldStop& shouldStop, const ReportProgress& progress);
/// Likewise for a user's file. Returns its name among the uploads, which is its content's hash.
std::string deployFile(Transport& transport, const std::string& path, const ShouldStop& shouldStop,
                       const ReportProgress& progress);

} // namespace jetbench
