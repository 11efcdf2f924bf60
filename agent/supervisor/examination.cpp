#include "agent/supervisor/examination.h"

#include "shared/base/text.h"

#include <algorithm>
#include <cmath>

namespace jetbench::agent {

std::vector<float> savedOutputs(const Path& file)
{
    const auto bytes = readFile(file).value_or("");
    std::vector<float> values(bytes.size() / sizeof(float));
    std::ranges::copy(std::as_bytes(std::span(bytes)).first(values.size() * sizeof(float)),
                      std::as_writable_bytes(std::span(values)).begin());
    return values;
}

DifferenceRecord differenceBetween(std::span<const float> outputs, std::span<const float> fp32Outputs)
{
    if (outputs.empty() || outputs.size() != fp32Outputs.size()) {
        throw failed({.what = "There are " + std::to_string(outputs.size()) + " floating values, and " +
                              std::to_string(fp32Outputs.size()) + " in FP32."});
    }
    DifferenceRecord difference{.values = std::ssize(outputs)};
    double differenceSquared = 0;
    double fp32Squared = 0;
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        const double fp32 = fp32Outputs[index];
        if (!std::isfinite(fp32)) {
            continue;
        }
        if (!std::isfinite(outputs[index])) {
            ++difference.notFinite;
            continue;
        }
        const double gap = std::abs(outputs[index] - fp32);
        difference.largest = std::max(difference.largest.value_or(0), gap);
        differenceSquared += gap * gap;
        fp32Squared += fp32 * fp32;
    }
    if (fp32Squared > 0) {
        difference.relative = std::sqrt(differenceSquared / fp32Squared);
    }
    return difference;
}

ProfileRecord profileIn(const PassResult& pass)
{
    constexpr std::size_t longestName = 300; // A kernel's can hold pages of template arguments.
    ProfileRecord profile;
    for (const auto& record : pass.records) {
        if (const auto kind = record.value("k", ""); kind == "operators" || kind == "kernels") {
            auto& entry =
                (kind == "kernels" ? profile.kernels : profile.operators).emplace_back(record.get<ProfileEntry>());
            entry.name.resize(std::min(entry.name.size(), longestName));
        }
    }
    return profile;
}

Problem whyNoKernels(Runtime runtime, const BoardRecord& board)
{
    Problem problem{.what = "The GPU kernels' names are not available."};
    const int l4t = leadingNumber<int>(board.l4t.value_or("")).value_or(0);
    if (runtime == Runtime::TensorRt) {
        problem.because = "trtexec names layers only.";
    } else if (runtime == Runtime::OnnxRuntime) {
        problem.because = "ONNX Runtime gives them only if it was built with CUDA profiling.";
    } else if (board.isJetson && l4t < 34) {
        problem.because = "PyTorch for JetPack 4 is built without CUPTI, so not even root sees them.";
    } else if (board.isJetson) {
        problem.because = l4t < 38 ? "On this JetPack CUPTI needs root, and JetBench runs no workload as root."
                                   : "CUPTI needs access to the GPU's profiling devices.";
    } else {
        problem.because = "PyTorch's CUPTI is missing, or may not trace this GPU.";
    }
    problem.because += " That says nothing about whether the GPU was used.";
    return problem;
}

} // namespace jetbench::agent
