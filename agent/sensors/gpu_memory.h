#pragma once

#include "agent/board/board_tree.h"

#include <map>

namespace jetbench::agent {

/// What each process holds of a Jetson's RAM for the GPU, in KiB by process id. Empty without root.
std::map<std::int64_t, std::int64_t> gpuKibByProcess(const BoardTree& tree);

} // namespace jetbench::agent
