#pragma once

#include "shared/protocol/plan/run_request.h"

namespace jetbench {

/// A study's plan with the user's model in every case. The pattern's batch sizes are multiples of the model's own. A
/// case that the model cannot have is left out. Throws a bad-input Failure if none is left.
Plan withModel(Plan pattern, const RunRequest& model);

} // namespace jetbench
