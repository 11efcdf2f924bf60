#pragma once

#include "shared/compare/lineup.h"

namespace jetbench {

/// What was not the same in all runs: settings of the matched cases first, then boards and software.
std::vector<Difference> differencesIn(const Lineup& lineup);

} // namespace jetbench
