#include "shared/findings/rules.h"
#include "shared/jetson/install_remedies.h"

namespace jetbench::rules {

std::optional<Finding> cpuOnlyBuild(const Stretch& whole)
{
    const auto& recording = whole.scene.recording;
    const auto& result = *whole.scene.result;
    if (!recording.board.isJetson && !recording.board.gpu) {
        return std::nullopt;
    }
    Finding finding{.id = cause::cpuOnlyBuild,
                    .summary = "This PyTorch was built without CUDA, so nothing that it runs can use the GPU.",
                    .remedy = installPyTorchRemedy(recording.board)};
    const auto problem = result.problem.value_or(Problem());
    if (const auto& pytorch = recording.pytorch;
        pytorch && !pytorch->hasCuda && result.settings.runtime == Runtime::LibTorch) {
        finding.evidence = {"PyTorch " + pytorch->version + " in " + pytorch->libraryFolder + " has no CUDA library."};
    } else if (problem.what.ends_with(builtWithoutCuda)) {
        finding.evidence = {problem.what};
    } else if (contains(problem.text(), "Torch not compiled with CUDA enabled")) {
        finding.evidence = {"PyTorch said: \"Torch not compiled with CUDA enabled\"."};
    } else if (contains(problem.what, "CUDAExecutionProvider is not usable")) {
        finding.summary = "This ONNX Runtime cannot use the GPU.";
        finding.evidence = {problem.what};
        finding.remedy = installOnnxRuntimeRemedy(recording.board);
    } else {
        return std::nullopt;
    }
    return finding;
}

} // namespace jetbench::rules
