#pragma once

#include "shared/plan/plan.h"

namespace jetbench {

/// The plan of one of `study::all`, which the program carries.
Plan studyPlan(std::string_view id);

} // namespace jetbench
