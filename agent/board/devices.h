#pragma once

#include "agent/board/board_tree.h"

namespace jetbench::agent {

/// The GPU's folder under devfreq. On L4T 35 there may be none until the GPU has been used.
std::optional<Path> findGpuDevfreq(const BoardTree& tree);
/// The folders of the hardware monitors whose driver has that name. Their numbers change from boot to boot.
std::vector<Path> findHwmons(const BoardTree& tree, std::string_view driver);

/// `onlineRanges` is like "0,3-5". Without the list every core counts as online.
bool isCoreOnline(std::string_view onlineRanges, const Path& coreFolder);
inline constexpr std::string_view coreFolders = "sys/devices/system/cpu/cpu[0-9]*";
inline constexpr std::string_view onlineCoresFile = "sys/devices/system/cpu/online";

} // namespace jetbench::agent
