#include "shared/analysis/rules/rule.h"
#include "shared/parsers/install_remedies.h"

namespace jetbench::rules {
namespace {

std::optional<Finding> findCpuOnlyBuild(const StepInterval& whole)
{
    const auto& context = whole.context;
    const auto& recording = context.recording;
    if (!recording.board.isJetson && !recording.board.gpu && !recording.import) {
        return std::nullopt;
    }
    Finding finding{.id = cause::cpuOnlyBuild,
                    .confidence = Confidence::Certain,
                    .summary = "This PyTorch was built without CUDA, so nothing that it runs can use the GPU.",
                    .remedy = installPyTorchRemedy(recording.board)};
    const auto* result = context.result;
    const auto problem = result != nullptr ? result->problem.value_or(Problem()) : Problem();
    if (const auto& pytorch = recording.pytorch;
        pytorch && !pytorch->hasCuda && result != nullptr && result->settings.runtime.can(capability::linksLibTorch)) {
        finding.evidence = {"PyTorch " + pytorch->version + " in " + pytorch->libraryFolder + " has no CUDA library."};
    } else if (result != nullptr && problem.code == failure_code::cpuOnlyPyTorch &&
               result->status == status::unavailable) {
        finding.evidence = {problem.what};
    } else if (problem.code == failure_code::cpuOnlyPyTorch) {
        finding.evidence = {"PyTorch said: \"Torch not compiled with CUDA enabled\"."};
    } else if (context.hasMessage(message::pyTorchWithoutCuda)) {
        finding.evidence = {
            "The output shows a PyTorch version that ends in +cpu, or says that PyTorch cannot use CUDA."};
    } else if (problem.code == failure_code::cpuOnlyOnnxRuntime ||
               context.hasMessage(message::onnxRuntimeWithoutCuda)) {
        finding.summary = "This ONNX Runtime cannot use the GPU.";
        finding.evidence = {problem.what.empty()
                                ? "ONNX Runtime reported that its CUDA provider is missing, or cannot be loaded."
                                : problem.what};
        finding.remedy = installOnnxRuntimeRemedy(recording.board);
    } else if (context.hasMessage(message::modelOnArmCpu) && recording.import) {
        finding.confidence = Confidence::Likely;
        finding.summary =
            "The model runs on the board's CPU, probably because this PyTorch came from pip and has no CUDA.";
        finding.evidence = {"Ultralytics reports the CPU as its device. It chooses the GPU automatically whenever "
                            "PyTorch can use the GPU."};
    } else {
        return std::nullopt;
    }
    return finding;
}

} // namespace

constexpr FindingType cpuOnlyBuild{
    .id = cause::cpuOnlyBuild,
    .title = "CPU-only build",
    .isFatal = true,
    .findInCase = findCpuOnlyBuild,
    .findInSensors = findCpuOnlyBuild,
    .whyUnchecked = [](const Coverage& has) {
        const auto isUnknown = [&](const CaseResult& each) { return each.settings.isCommand() && has.mayUseGpu(each); };
        return firstReason({{has.anyCase(isUnknown), "JetBench does not inspect a command's libraries"}});
    }};

} // namespace jetbench::rules
