#include "agent/runtimes/engine_cache.h"
#include "agent/runtimes/onnx_file.h"
#include "agent/runtimes/python/onnx_exports.h"
#include "agent/runtimes/python/python_runner.h"
#include "shared/base/text.h"

namespace jetbench::agent {
namespace {

class OnnxRuntimeCase final : public RunnerCase {
public:
    using RunnerCase::RunnerCase;

    Command commandFor(const Case& variant, const RunnerTask& task) const override
    {
        auto withEngines = task;
        withEngines.extras.emplace("engine_folder", m_engineFolder.string());
        return context.shared<PythonRunner>().commandFor(PythonRunner::Engine::OnnxRuntime, variant, withEngines,
                                                         runnerExtras);
    }

    /// Runs one step on the GPU, which builds TensorRT's engines if the case needs any, and counts where nodes ran.
    void prepareProvider()
    {
        const bool usesTensorRt =
            benchmark.option<std::string>("provider") == "tensorrt" || benchmark.target.precision == Precision::Fp16;
        // Another version of ONNX Runtime builds again, so no step with TensorRT is held to the case's timeout.
        const Seconds timeout(usesTensorRt ? limits::durationS : benchmark.timeoutS);
        m_engineFolder = usesTensorRt ? cacheFolder() : Path();
        if (usesTensorRt && !isPresent(m_engineFolder)) {
            makeWhole(m_engineFolder, [&](const Path& unfinished) {
                place(unfinished,
                      "Building the " + benchmark.target.label() + " engine, this time only; that can take ten minutes",
                      timeout);
            });
        } else {
            place(m_engineFolder, "Checking where ONNX Runtime runs the model", timeout);
        }
        if (facts.layersOnTarget == 0) {
            throw failed({.what = std::string("No node of the model runs in ONNX Runtime's ") +
                                  (usesTensorRt ? "TensorRT" : "CUDA") + " provider.",
                          .because = "It supports none of the model's operators with these types.",
                          .remedy = "Export the model with another opset, or choose another provider."});
        }
    }

protected:
    std::string whyNoKernels() const override
    {
        return "ONNX Runtime reports them only if it was built with CUDA profiling.";
    }

private:
    /// ONNX Runtime's own names for engines leave out the weights and the workspace, so each has a folder of its own.
    Path cacheFolder() const
    {
        std::vector<std::string> settings{"onnxruntime",
                                          context.board.tensorrt.value_or(""),
                                          context.board.gpu.value_or(""),
                                          benchmark.target.label(),
                                          std::to_string(benchmark.batch),
                                          formatFixed(benchmark.option<double>("gpu_memory_mib").value_or(0), 0)};
        for (const auto& input : benchmark.batchedInputs()) {
            settings.push_back(input.text());
        }
        return engineFolder(OnnxFile(fileOnBoard(context.job, benchmark.model)).parts, joinNonEmpty(settings, "\n"));
    }

    void place(const Path& engines, const std::string& text, Seconds timeout)
    {
        const RunnerTask task{"place", context.scratch.newFile(".profile"), {{"engine_folder", engines.string()}}};
        const auto result = HelperProcess{commandFor(benchmark, task), {"engine", text}, timeout}.run(context);
        result.throwOnFailure();
        facts.layersOnTarget = result.facts().layersOnTarget;
        facts.layersFallenBack = result.facts().layersFallenBack;
    }

    Path m_engineFolder;
};

class OnnxRuntime final : public Runtime {
public:
    using Runtime::Runtime;

    std::string locate(const Case& benchmark) override
    {
        auto python = context.shared<PythonRunner>().locate(PythonRunner::Engine::OnnxRuntime, benchmark);
        context.shared<OnnxExports>().requireExporter(benchmark);
        return python;
    }

    void setUp(const Case& benchmark) override
    {
        context.shared<PythonRunner>().interpreterFor(PythonRunner::Engine::OnnxRuntime, benchmark);
        context.shared<OnnxExports>().setUp(benchmark);
    }

    std::unique_ptr<PreparedCase> prepare(const Case& benchmark) override
    {
        const auto [device, precision] = benchmark.target;
        const bool converts = device == Device::Gpu && benchmark.option<std::string>("provider") != "cuda";
        if (precision == Precision::Bf16 || (precision == Precision::Fp16 && !converts)) {
            throw failed({.what = "ONNX Runtime cannot convert a model to that precision on that device.",
                          .because = "Only its TensorRT provider converts, and only to FP16.",
                          .remedy = "Export the model in that precision, and run that file."});
        }
        auto prepared = std::make_unique<OnnxRuntimeCase>(benchmark, context);
        prepared->commandFor(benchmark, {}); // It says what the board lacks, before minutes go into an export.
        // A board's ONNX Runtime is of the same age as its TensorRT, and may hand the model on to it.
        context.shared<OnnxExports>().replaceModel(*prepared, Precision::Fp32, context.board.tensorrt.value_or(""));
        prepared->settleBatch();
        if (device == Device::Gpu) {
            prepared->prepareProvider();
        }
        return prepared;
    }
};

} // namespace

std::unique_ptr<Runtime> runtimes::onnxruntime::make(RuntimeContext& context)
{
    return std::make_unique<OnnxRuntime>(context);
}

} // namespace jetbench::agent
