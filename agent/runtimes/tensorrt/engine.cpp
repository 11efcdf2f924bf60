#include "agent/runtimes/tensorrt/engine.h"

#include "agent/runtimes/engine_cache.h"
#include "agent/runtimes/helper_process.h"
#include "agent/runtimes/onnx_file.h"
#include "shared/base/text.h"
#include "shared/models/mapped_file.h"

namespace jetbench::agent {
namespace {

/// Fills the dynamic axes from the given shape, or else the first one from the batch.
void resolve(Input& input, const Input* given, int batch)
{
    auto shape = given != nullptr ? given->shape : input.shape;
    if (!shape.empty() && shape.front() == 0) {
        shape.front() = batch;
    }
    const auto fits = [](std::int64_t declared, std::int64_t size) {
        return size > 0 && (declared == 0 || declared == size);
    };
    if (!std::ranges::equal(input.shape, shape, fits)) {
        throw failedCase(
            {.what = "The model's input is " + input.text() + ", not " + Input{.shape = shape}.text() + ".",
             .remedy = "Give a size for each dynamic axis. Do not change the fixed axes, including a fixed batch."});
    }
    input.shape = shape;
}

/// Returns the shapes of the dynamic inputs as trtexec takes them. It refuses shapes for fixed ones.
std::string resolveAll(std::vector<Input>& inputs, const Case& benchmark)
{
    auto given = benchmark.batchedInputs();
    std::vector<std::string> names;
    std::vector<std::string> shapes;
    for (auto& input : inputs) {
        auto match = std::ranges::find(given, input.name, &Input::name);
        match = match != given.end() ? match : std::ranges::find(given, "", &Input::name);
        const bool isDynamic = std::ranges::count(input.shape, 0) > 0;
        resolve(input, match != given.end() ? &*match : nullptr, benchmark.batch);
        given.erase(match, match + (match != given.end() ? 1 : 0));
        names.push_back(input.name);
        shapes.push_back(isDynamic ? shapeFlagOf(input) : "");
    }
    if (!given.empty()) {
        throw failedCase({.what = "The model's inputs are " + listInWords(names) + "."});
    }
    return joinNonEmpty(shapes, ",");
}

/// Given anything else, trtexec would calibrate on random numbers, and say nothing of it.
void requireCalibrationCache(const Path& file)
{
    if (!MappedFile(file).bytes().starts_with("TRT-")) {
        throw failedCase({.what = inQuotes(file.filename().string()) + " is not a calibration cache.",
                          .because = "A calibration cache begins with a line such as TRT-8502-EntropyCalibration2."});
    }
}

Arguments pluginFlags(const Case& benchmark, const Job& job)
{
    Arguments flags;
    for (const auto& plugin : benchmark.setup.plugins) {
        flags.push_back("--plugins=" + fileOnBoard(job, plugin).string());
    }
    return flags;
}

} // namespace

std::string flagNameOf(const Input& input)
{
    return contains(input.name, ":") ? '\'' + input.name + '\'' : input.name;
}

std::string shapeFlagOf(const Input& input)
{
    return flagNameOf(input) + ':' + Input{.shape = input.shape}.text();
}

Arguments loadFlagsOf(const Path& file, const Case& benchmark, const Job& job)
{
    return Arguments{"--loadEngine=" + file.string()} + pluginFlags(benchmark, job) +
           (benchmark.target.device == Device::Dla ? Arguments{"--useDLACore=0"} : Arguments());
}

Arguments explicitBatchFlags(const Trtexec& trtexec, const Path& file, const std::string& shapes)
{
    if (!shapes.empty()) {
        return {"--shapes=" + shapes};
    }
    // 8.2 ignores the first flag, and goes by the second. No version opens that file when it loads an engine.
    return trtexec.assumesImplicitBatch()
               ? trtexec.firstKnown({"--explicitBatch"}) + Arguments{"--onnx=" + file.string()}
               : Arguments();
}

FactsRecord dlaFacts(const std::optional<DlaPlacement>& placement, const char* remedyForNone, Journal& journal)
{
    if (!placement) {
        journal.add(NoticeRecord{{.what = "It is not known how much of the engine runs on the DLA.",
                                  .because = "TensorRT did not say where its layers are.",
                                  .remedy = "With TensorRT 8.2 or later, build the engine with "
                                            "--profilingVerbosity=detailed to get this information."}});
        return {};
    }
    if (placement->onDla == 0) {
        throw failed({.what = "No layer of the engine runs on the DLA.", .remedy = remedyForNone});
    }
    return {.layersOnTarget = placement->onDla, .layersFallenBack = placement->onGpu};
}

Engine provideEngine(const Trtexec& trtexec, const Case& benchmark, const Path& onnxFile, bool isModelReduced,
                     const RunContext& context)
{
    auto flags = trtexec.buildFlags(benchmark, isModelReduced);
    auto [model, sources] = OnnxFile(onnxFile);
    auto& inputs = model.inputs;
    const auto shapes = resolveAll(inputs, benchmark);
    if (!shapes.empty()) {
        flags = flags + Arguments{"--minShapes=" + shapes, "--optShapes=" + shapes, "--maxShapes=" + shapes};
    }
    // These count by their content, and not by their paths.
    auto fileFlags = pluginFlags(benchmark, context.job);
    for (const auto& plugin : benchmark.setup.plugins) {
        sources.push_back(fileOnBoard(context.job, plugin));
    }
    const auto& cache = benchmark.setup.calibration;
    if (cache && benchmark.target.precision == Precision::Int8) {
        requireCalibrationCache(sources.emplace_back(fileOnBoard(context.job, *cache)));
        fileFlags.push_back("--calib=" + sources.back().string());
    }
    const auto folder = engineFolder(sources, trtexec.identity() + joinNonEmpty(flags, " "));
    const auto file = folder / "model.engine";
    if (!isPresent(folder)) {
        makeWhole(folder, [&](const Path& unfinished) {
            const auto command = trtexec.command(
                Arguments{"--onnx=" + onnxFile.string(), "--saveEngine=" + (unfinished / file.filename()).string()} +
                flags + fileFlags);
            const auto text =
                "Building the " + benchmark.target.label() + " engine, this time only; that can take ten minutes";
            const auto result = HelperProcess{command, {"engine", text}}.run(context);
            result.throwOnFailure();
            writeFile(unfinished / "build.log", result.log);
        });
    }
    Engine engine{loadFlagsOf(file, benchmark, context.job) + explicitBatchFlags(trtexec, file, shapes), inputs,
                  std::nullopt, file};
    if (!inputs.empty() && !inputs.front().shape.empty()) {
        engine.batch =
            benchmark.batch == 1 && !inputs.front().hasBatchAxis() ? 1 : static_cast<int>(inputs.front().shape.front());
    }
    if (benchmark.target.device == Device::Dla) {
        engine.placement =
            dlaFacts(placementInBuildLog(readFile(folder / "build.log").value_or("")),
                     "The DLA supports none of this model's layers. Run it on the GPU.", context.journal);
    }
    return engine;
}

} // namespace jetbench::agent
