#pragma once

#include "shared/findings/pace.h"
#include "shared/findings/stretch.h"

namespace jetbench {

Findings findingsIn(const Recording& recording, const std::vector<CaseResult>& cases);

/// A case's measured steps; where it has none, the time for which its processes ran.
Stretch wholeOf(const Scene& scene, const Pace& pace);

} // namespace jetbench
