#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace jetbench {

enum class Copy : std::uint8_t { Pageable, Pinned };
enum class Provider : std::uint8_t { Cuda, TensorRt };

std::string_view nameOf(Copy copy);
std::string_view nameOf(Provider provider);

/// The less common settings of a model's case.
struct Tuning {
    std::optional<int> gpuMemoryMib;
    std::optional<Copy> copy;         ///< Where each step copies its input from. Unset leaves it on the device.
    bool autotunes = false;           ///< cuDNN tries its algorithms in the first step.
    std::optional<Provider> provider; ///< Of ONNX Runtime on the GPU. Unset is CUDA, or TensorRT for FP16.
    std::optional<double> fps;        ///< Unset starts each step when the last has ended.
    std::optional<int> opset;         ///< Of an export to ONNX. Unset is the newest that suits the board's runtime.

    Tuning withoutGpuSettings() const { return {.fps = fps, .opset = opset}; }
    /// Such as "pinned copy" and "30 fps".
    std::vector<std::string> phrases() const;
    bool operator==(const Tuning&) const = default;
};

} // namespace jetbench
