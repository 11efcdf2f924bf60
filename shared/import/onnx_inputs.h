#pragma once

#include "shared/plan/workload.h"

namespace jetbench {

/// The inputs that an ONNX file declares, without its weights. A dynamic axis is 0.
/// Throws a bad-input Failure for what is no ONNX file.
std::vector<Input> onnxInputs(std::string_view file);

} // namespace jetbench
