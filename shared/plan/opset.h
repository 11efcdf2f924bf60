#pragma once

#include <string_view>

namespace jetbench {

namespace limits {
inline constexpr int oldestOpset = 7;
inline constexpr int newestOpset = 30;
} // namespace limits

/// The ONNX opset to export in for a version of TensorRT, such as "8.5.2". Without one, that for the newest.
int opsetForTensorRt(std::string_view version);

} // namespace jetbench
