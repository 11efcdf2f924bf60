#include "agent/supervisor/target_support.h"

#include "shared/base/text.h"

namespace jetbench::agent {
namespace {

std::optional<Problem> lackOfRuntime(const Case& benchmark)
{
    const auto [device, precision] = benchmark.target;
    if (benchmark.runtime == Runtime::TensorRt) {
        if (device == Device::Cpu) {
            return Problem{.what = "TensorRT does not run on the CPU."};
        }
        if (device == Device::Dla && precision != Precision::Fp16 && precision != Precision::Int8 &&
            precision != Precision::AsBuilt) {
            return Problem{.what = "The DLA runs FP16 and INT8 only."};
        }
        return std::nullopt;
    }
    if (device == Device::Dla || precision == Precision::Int8) {
        return Problem{.what = "INT8 and the DLA take TensorRT.",
                       .remedy = "Run your own model with the runtime tensorrt."};
    }
    if (device == Device::Cpu &&
        (precision == Precision::Tf32 || benchmark.tuning.copy == Copy::Pinned || benchmark.tuning.gpuMemoryMib ||
         benchmark.tuning.autotunes || benchmark.tuning.provider)) {
        return Problem{.what = "TF32, pinned memory, a memory cap, autotune and a provider are for the GPU."};
    }
    const bool converts =
        precision == Precision::Fp16 && device == Device::Gpu && benchmark.tuning.provider != Provider::Cuda;
    if (benchmark.runtime == Runtime::OnnxRuntime &&
        (precision == Precision::Bf16 || (precision == Precision::Fp16 && !converts))) {
        return Problem{.what = "ONNX Runtime cannot convert a model to that precision there.",
                       .because = "Only its TensorRT provider converts, and only to FP16.",
                       .remedy = "Export the model in that precision, and run that file."};
    }
    return std::nullopt;
}

} // namespace

std::optional<Problem> unsupportedTarget(const Case& benchmark, const BoardRecord& board)
{
    if (auto problem = benchmark.isCommand() ? std::nullopt : lackOfRuntime(benchmark)) {
        return problem;
    }
    const auto [device, precision] = benchmark.target;
    const auto gpu = board.gpu.value_or("");
    const auto capability = leadingNumber<double>(textAfter(gpu, "compute capability", "").value_or("")).value_or(100);
    const bool isTooOld = precision == Precision::Int8
                              ? capability < 7
                              : capability < 8 && (precision == Precision::Tf32 || precision == Precision::Bf16);
    if (device == Device::Gpu && isTooOld) {
        return Problem{.what = "The board has no hardware for " + benchmark.target.label() + ".",
                       .because = "Its GPU is " + gpu + "."};
    }
    return std::nullopt;
}

} // namespace jetbench::agent
