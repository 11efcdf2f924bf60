#include "agent/supervisor/onnx_providers.h"

#include "agent/supervisor/side_pass.h"
#include "agent/tensorrt/engine_cache.h"
#include "agent/tensorrt/onnx_file.h"
#include "shared/base/text.h"

namespace jetbench::agent {
namespace {

/// ONNX Runtime's own names for engines leave out the weights and the workspace, so each has a folder of its own.
Path folderFor(const Case& benchmark, const RunContext& context)
{
    std::vector<std::string> settings{"onnxruntime",
                                      context.board.tensorrt.value_or(""),
                                      context.board.gpu.value_or(""),
                                      benchmark.target.label(),
                                      std::to_string(benchmark.batch),
                                      std::to_string(benchmark.tuning.gpuMemoryMib.value_or(0))};
    for (const auto& input : benchmark.batchedInputs()) {
        settings.push_back(input.text());
    }
    return engineFolder(OnnxFile(fileOnBoard(context.job, benchmark.model)).parts, joinNonEmpty(settings, "\n"));
}

} // namespace

Path prepareProvider(const Case& benchmark, const Launcher& launcher, const RunContext& context, ScratchFolder& scratch,
                     FactsRecord& facts)
{
    const bool usesTensorRt =
        benchmark.tuning.provider == Provider::TensorRt || benchmark.target.precision == Precision::Fp16;
    const auto step = [&](const Path& folder, const std::string& text) {
        const auto command = launcher.commandFor(benchmark, {"place", scratch.newFile(".profile"), folder});
        // Another version of ONNX Runtime builds again, so no pass with TensorRT is held to the case's timeout.
        const auto pass =
            SidePass{command, {"engine", text}, Seconds(usesTensorRt ? limits::durationS : benchmark.timeoutS)}.run(
                context);
        pass.throwOnMishap();
        facts.layersOnTarget = pass.facts().layersOnTarget;
        facts.layersFallenBack = pass.facts().layersFallenBack;
    };
    auto folder = usesTensorRt ? folderFor(benchmark, context) : Path();
    if (usesTensorRt && !isPresent(folder)) {
        makeWhole(folder, [&](const Path& unfinished) {
            step(unfinished,
                 "Building the " + benchmark.target.label() + " engine, this time only; that can take ten minutes");
        });
    } else {
        step(folder, "Checking where ONNX Runtime runs the model");
    }
    if (facts.layersOnTarget == 0) {
        throw failed({.what = std::string("No node of the model runs in ONNX Runtime's ") +
                              (usesTensorRt ? "TensorRT" : "CUDA") + " provider.",
                      .because = "It supports none of the model's operators with these types.",
                      .remedy = "Export the model with another opset, or choose another provider."});
    }
    return folder;
}

} // namespace jetbench::agent
