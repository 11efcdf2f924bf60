#include "agent/runtimes/python/onnx_exports.h"
#include "agent/runtimes/python/python_runner.h"
#include "agent/runtimes/tensorrt/engine_session.h"
#include "shared/base/text.h"
#include "shared/models/mapped_file.h"
#include "shared/parsers/onnx_inputs.h"
#include "shared/parsers/trtexec_output.h"

#include <bit>
#include <numeric>

namespace jetbench::agent {
namespace {

/// Floating values are multiples of 1/256 from -2 to 2, which FP16 holds exactly. Whole numbers are 0.
std::string bytesOf(const Input& input)
{
    const auto count = std::accumulate(input.shape.begin(), input.shape.end(), std::size_t{1}, std::multiplies());
    if (input.type != "float32" && input.type != "float16") {
        const auto bits = leadingNumber<std::size_t>(textAfter(input.type, "t", "").value_or("")).value_or(8);
        std::string zeros(count * bits / 8, '\0');
        return zeros;
    }
    std::string bytes;
    std::uint32_t state = 2015;
    for (std::size_t index = 0; index < count; ++index) {
        state = (state * 1664525) + 1013904223;
        auto bits = std::bit_cast<std::uint32_t>((static_cast<float>(state >> 22U) / 256) - 2);
        if (input.type == "float16" && bits != 0) {
            bits = ((bits >> 16U) & 0x8000U) | (((bits & 0x7FFFFFFFU) >> 13U) - (112U << 10U));
        }
        bytes.append(reinterpret_cast<const char*>(&bits), input.type == "float16" ? 2 : 4);
    }
    return bytes;
}

/// trtexec builds and profiles the engine. The bindings run it, or else trtexec does that too.
class EngineCase final : public RunnerCase {
public:
    EngineCase(const Case& settings, RuntimeContext& runtimeContext)
        : RunnerCase(settings, runtimeContext), m_trtexec(context.shared<Trtexec>())
    {
        provide();
        facts.layersOnTarget = m_engine.placement.layersOnTarget;
        facts.layersFallenBack = m_engine.placement.layersFallenBack;
        // An engine that is fixed at another size must not pass for the case's batch.
        if (m_engine.batch.value_or(benchmark.batch) != benchmark.batch) {
            facts.batch = benchmark.batch == 1
                              ? m_engine.batch
                              : throw failedCase(
                                    {.what = "The engine runs at batch " + std::to_string(m_engine.batch.value_or(0)) +
                                             ", not " + std::to_string(benchmark.batch) + ".",
                                     .remedy = "If its batch is dynamic, give its input by name and shape."});
        }
        if (const auto problem = whyNotLive()) {
            fallBack(*problem);
        }
    }

    Command commandFor(const Case& variant, const RunnerTask& task) const override
    {
        auto extras = runnerExtras;
        extras.update({{"file", m_engine.file.string()}, {"on_dla", variant.target.device == Device::Dla}});
        if (!m_engine.inputs.empty()) {
            extras.update({{"inputs", inputsJson(m_engine.inputs)},
                           {"are_inputs_assumed", false},
                           {"has_batch_axis", variant.batch != 1 || m_engine.inputs.front().hasBatchAxis()}});
        }
        return context.shared<PythonRunner>().commandFor(PythonRunner::Engine::TensorRt, variant, task, extras);
    }

    std::unique_ptr<RunnerSession> open(RunJournal journal) override
    {
        return m_isLive ? RunnerCase::open(journal)
                        : std::make_unique<EngineSession>(m_engine, benchmark, journal, context);
    }

    std::vector<float> outputs() override
    {
        std::vector<std::string> inputs;
        for (const auto& input : m_engine.inputs) {
            const auto file = context.scratch.newFile(".bin");
            writeFile(file, bytesOf(input));
            inputs.push_back(flagNameOf(input) + ':' + file.string());
        }
        const auto file = context.scratch.newFile(".json");
        runWith(transferFlags(m_trtexec, true) + Arguments{"--warmUp=0", "--duration=0", "--iterations=1",
                                                           "--loadInputs=" + joinNonEmpty(inputs, ","),
                                                           "--exportOutput=" + file.string()},
                {"outputs", "Reading the outputs of " + benchmark.target.label()});
        return outputsIn(readFile(file).value_or(""));
    }

    ProfileRecord profile() override
    {
        const auto file = context.scratch.newFile(".json");
        // Up to TensorRT 7.1, the export crashes without the dump.
        runWith({"--duration=1", "--dumpProfile", "--exportProfile=" + file.string()},
                {"profile", "Profiling " + benchmark.target.label()});
        return {.operators = layersIn(readFile(file).value_or("")),
                .problem = Problem{.because = "trtexec reports only layers."}};
    }

    double timeReference() override
    {
        const auto output = runWith({}, {"reference", "Timing " + benchmark.target.label() + " with trtexec"});
        // "median: 1.2 ms" on a line of its own in TensorRT 7, and "median = 1.2 ms" from 8 on.
        const auto median = textAfter(textAfter(output, "GPU Compute", "").value_or(""), "median", ",\n").value_or("");
        const auto words = split(median, " :=");
        return words.empty() ? 0 : leadingNumber<double>(words.front()).value_or(0);
    }

private:
    void provide()
    {
        const bool isReady = benchmark.source().kind == ModelSource::Kind::Engine;
        // From TensorRT 11 on, the precision is the model's.
        const bool exportsHalf =
            benchmark.needsExport() && benchmark.target.precision == Precision::Fp16 && !m_trtexec.knows("--fp16");
        context.shared<OnnxExports>().replaceModel(*this, exportsHalf ? Precision::Fp16 : Precision::Fp32,
                                                   textAfter(m_trtexec.version(), " ", "").value_or(""));
        const auto file = fileOnBoard(context.job, benchmark.model);
        m_engine = isReady ? readyEngine(m_trtexec, benchmark, file, context, context.scratch)
                           : provideEngine(m_trtexec, benchmark, file, exportsHalf, context);
        if (!isReady) { // An engine orders its outputs as it likes.
            runnerExtras["output_order"] = onnxOutputNames(MappedFile(file).bytes());
        }
        if (benchmark.target.precision == Precision::Int8 && !benchmark.setup.calibration) {
            context.journal.add(NoticeRecord{{.what = "INT8 engines are built without calibration.",
                                              .because = "Their speed is valid, but their outputs are correct only if "
                                                         "the model has its own quantisation scales.",
                                              .remedy = "Give a calibration cache with --calibration."}});
        }
    }

    /// Tries two steps, without the data: a fault of that is the case's, and shows when it runs.
    std::optional<Problem> whyNotLive() const
    {
        auto probe = benchmark;
        probe.setup.data = probe.setup.metric = std::nullopt;
        try {
            briefRun(probe, {"engine", "Trying the engine in TensorRT's Python bindings"}, {})
                .run(context)
                .throwOnFailure();
            return std::nullopt;
        } catch (const Failure& failure) {
            if (context.stop.isRequested()) {
                throw;
            }
            return failure.problem();
        }
    }

    void fallBack(const Problem& cause)
    {
        const auto because = joinNonEmpty({cause.what, cause.because}, " ");
        if (benchmark.setup.data || benchmark.options.contains("fps") ||
            benchmark.option<std::string>("copy") == "pageable") {
            throw failed({"Real data, a frame rate and a pageable copy need TensorRT's Python bindings.", because,
                          cause.remedy});
        }
        context.journal.add(
            NoticeRecord{{"trtexec times the engine, so its steps arrive only every 30 s.", because, cause.remedy}});
        m_isLive = false;
        auto& capabilities = facts.capabilities.emplace(benchmark.runtime.capabilities);
        std::erase_if(capabilities, [](const std::string& each) {
            return each == capability::liveRunner || each == capability::firstStep;
        });
        capabilities.emplace_back(capability::restarts);
    }

    /// Returns what it printed.
    std::string runWith(const Arguments& flags, const StageRecord& stage) const
    {
        auto result =
            HelperProcess{m_trtexec.command(m_engine.loadFlags + flags), stage, Seconds(benchmark.timeoutS)}.run(
                context);
        result.throwOnFailure();
        return std::move(result.log);
    }

    const Trtexec& m_trtexec;
    Engine m_engine;
    bool m_isLive = true;
};

class TensorRtRuntime final : public Runtime {
public:
    using Runtime::Runtime;

    std::string locate(const Case& benchmark) override
    {
        const auto trtexec = context.shared<Trtexec>().program().string();
        context.shared<OnnxExports>().requireExporter(benchmark);
        try {
            return context.shared<PythonRunner>().locate(PythonRunner::Engine::TensorRt, benchmark);
        } catch (const Failure& failure) {
            return trtexec + " alone, without live steps or data. " + failure.problem().remedy;
        }
    }

    void setUp(const Case& benchmark) override { context.shared<OnnxExports>().setUp(benchmark); }

    std::unique_ptr<PreparedCase> prepare(const Case& benchmark) override
    {
        const auto [device, precision] = benchmark.target;
        if (device == Device::Dla && precision != Precision::Fp16 && precision != Precision::Int8 &&
            precision != Precision::AsBuilt) {
            throw failed({.what = "The DLA runs FP16 and INT8 only."});
        }
        return std::make_unique<EngineCase>(benchmark, context);
    }
};

} // namespace

std::unique_ptr<Runtime> runtimes::tensorrt::make(RuntimeContext& context)
{
    return std::make_unique<TensorRtRuntime>(context);
}

} // namespace jetbench::agent
