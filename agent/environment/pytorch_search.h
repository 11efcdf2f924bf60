#pragma once

#include "agent/environment/pytorch_install.h"
#include "agent/system/stop_request.h"
#include "shared/records/records.h"

namespace jetbench::agent {

/// The PyTorch of the given interpreter; without one, the first in the usual places, and one with CUDA before all
/// others where the board has a GPU. Throws a Failure that says what to install.
PyTorchInstall findPyTorch(const std::optional<std::string>& python, const BoardRecord& board, const StopRequest& stop);

} // namespace jetbench::agent
