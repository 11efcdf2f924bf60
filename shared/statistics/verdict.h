#pragma once

#include "shared/statistics/case_result.h"

namespace jetbench {

/// The outcome in a sentence or two. Empty where there are no cases.
std::string verdictOn(const std::vector<CaseResult>& cases);

} // namespace jetbench
