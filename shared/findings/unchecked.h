#pragma once

#include "shared/findings/signals.h"
#include "shared/statistics/case_result.h"

namespace jetbench {

/// Leaves out what cannot happen on such a board or to such cases, like a power mode on a desktop.
std::vector<Unchecked> uncheckedIn(const Recording& recording, const std::vector<CaseResult>& cases, Signals& sensed);

} // namespace jetbench
