#include "agent/runtimes/python/python_runner.h"

#include "agent/os/digest.h"
#include "agent/runtimes/environment/python_search.h"
#include "agent/runtimes/environment/pytorch_install.h"
#include "agent/runtimes/environment/runner_sources.h"
#include "shared/base/text.h"
#include "shared/parsers/install_remedies.h"

namespace jetbench::agent {
namespace {

constexpr std::array enginePackages{"torch", "onnxruntime", "tensorflow", "tensorrt"};

std::string packageFor(PythonRunner::Engine engine, const Case& benchmark)
{
    const auto source = benchmark.source();
    if (engine != PythonRunner::Engine::Torch) {
        return enginePackages.at(static_cast<std::size_t>(engine));
    }
    if (source.isOnHub() && source.kind == ModelSource::Kind::Unrecognised) {
        return "huggingface_hub";
    }
    const auto own = formatOf(source.kind).package;
    return std::string(own.empty() ? "torch" : own);
}

Problem lackOf(const std::string& package, const std::optional<std::string>& chosen, const RunContext& context)
{
    const auto& [job, board, journal, stop] = context;
    const std::map<std::string, std::pair<std::string, std::string>> titlesAndRemedies{
        {"torch", {"PyTorch", installPyTorchRemedy(board)}},
        {"onnxruntime", {"ONNX Runtime", installOnnxRuntimeRemedy(board)}},
        {"tensorflow", {"TensorFlow", installTensorFlowRemedy(board)}},
        {"tensorrt",
         {"TensorRT's Python bindings", board.isJetson ? "Install them: sudo apt install python3-libnvinfer."
                                                       : "Install them: pip install tensorrt."}}};
    auto [title, remedy] =
        titlesAndRemedies.contains(package) ? titlesAndRemedies.at(package) : std::pair(package, std::string());
    if (remedy.empty()) {
        const auto python = findPythonWith("torch", std::nullopt, chosen, stop);
        remedy = (python ? "Install it: " + python->string() : installPyTorchRemedy(board) + " Then: python3") +
                 " -m pip install " + package + '.';
    }
    return {.what = (chosen ? "The Python at " + inQuotes(*chosen) + " has no " : "No Python on the board has ") +
                    title + ".",
            .remedy = remedy + " Or choose another interpreter under Options, or with --python."};
}

std::vector<std::string> importFoldersOf(const FileSet& code)
{
    if (code.entry == code.root) {
        return {code.root, code.root / "src"};
    }
    if (code.files.size() == 1) {
        return {};
    }
    std::vector<std::string> folders;
    for (auto folder = code.entry.parent_path(); folder != code.root && folder.has_relative_path();
         folder = folder.parent_path()) {
        if (!isPresent(folder / "__init__.py")) { // A package's own modules would hide installed ones.
            folders.push_back(folder);
        }
    }
    folders.push_back(code.root);
    return folders;
}

Json sourceOnBoard(const Job& job, const std::optional<std::string>& text)
{
    const FunctionInFile source(text.value_or(""));
    return text ? Json::array({fileOnBoard(job, source.path).string(), source.function}) : Json();
}

} // namespace

const RunnerProgram& PythonRunner::interpreterFor(Engine engine, const Case& benchmark)
{
    const auto package = packageFor(engine, benchmark);
    const auto chosen = m_context.job.pythonOf(benchmark);
    return m_interpreters.try_emplace({package, chosen}, [&] { return findInterpreter(package, chosen); })
        .first->second;
}

std::string PythonRunner::locate(Engine engine, const Case& benchmark)
{
    return interpreterFor(engine, benchmark).commandFor(benchmark, {}).arguments.front();
}

Command PythonRunner::commandFor(Engine engine, const Case& benchmark, const RunnerTask& task, const Json& extras)
{
    auto command = interpreterFor(engine, benchmark).commandFor(benchmark, task);
    const auto& job = m_context.job;
    const auto source = benchmark.source();
    const auto& setup = benchmark.setup;
    const bool fetches = task.name == "fetch";
    auto options = runnerOptions(benchmark, task, m_context);
    options.update({{"engine", enginePackages.at(static_cast<std::size_t>(engine))},
                    {"format", formatOf(source.kind).name},
                    {"file", source.isFile() && !fetches ? Json(fileOnBoard(job, source.location).string()) : Json()},
                    {"location", source.location},
                    {"name", source.name},
                    {"checkpoint", setup.checkpoint ? Json(fileOnBoard(job, *setup.checkpoint).string()) : Json()},
                    {"arguments", setup.arguments},
                    {"data", sourceOnBoard(job, setup.data)},
                    {"metric", sourceOnBoard(job, setup.metric)},
                    {"plugins", Json::array()},
                    {"inputs", inputsJson(benchmark.batchedInputs())},
                    {"are_inputs_assumed", setup.inputs.empty()},
                    {"has_batch_axis", benchmark.hasBatchAxis()}});
    for (const auto& plugin : setup.plugins) {
        options["plugins"].push_back(fileOnBoard(job, plugin).string());
    }
    options.update(foldersOf(fetches ? Case() : benchmark));
    options.update(extras);
    const auto folder = agentFolder("runners") / ("python-" + hashName(runnerSourceText("python")));
    unpackRunner("python", folder);
    command.arguments = command.arguments + Arguments{folder, jsonText(options)};
    return command;
}

Json PythonRunner::foldersOf(const Case& benchmark)
{
    std::vector<std::string> folders;
    Json workingFolder;
    const auto kind = benchmark.source().kind;
    for (const auto& file : benchmark.files()) {
        const bool isPickle = file.role == CaseFile::Role::Model &&
                              (kind == ModelSource::Kind::PickledModule || kind == ModelSource::Kind::Ultralytics);
        if (!isPickle && file.role != CaseFile::Role::Project &&
            kindOfModelFile(file.path) != ModelSource::Kind::PythonFile) {
            continue;
        }
        if (!m_code.contains(file.path)) {
            m_code.emplace(file.path, fileSetOnBoard(m_context.job, benchmark, file));
        }
        const auto& code = m_code.at(file.path);
        std::ranges::move(importFoldersOf(code), std::back_inserter(folders));
        if (workingFolder.is_null() && code.workingFolder) {
            workingFolder = code.workingFolder->string();
        }
    }
    return {{"import_folders", folders}, {"working_folder", workingFolder}};
}

Command PythonRunner::findInterpreter(const std::string& package, const std::optional<std::string>& chosen) const
{
    const auto& [job, board, journal, stop] = m_context;
    journal.add(StageRecord{"prepare", "Looking for a Python with " + package});
    const bool usesTorch = package == "torch" || std::ranges::count(enginePackages, package) == 0;
    const std::string gpuLibrary =
        usesTorch ? "../torch/lib/libtorch_cuda.so" : "capi/libonnxruntime_providers_cuda.so";
    auto python = findPythonWith(package, board.gpu ? std::optional(gpuLibrary) : std::nullopt, chosen, stop);
    if (!python && chosen && package == "tensorrt") { // JetPack installs the bindings for the system's Python only.
        python = findPythonWith(package, std::nullopt, std::nullopt, stop);
    }
    if (!python) {
        throw failed(lackOf(package, chosen, m_context));
    }
    const auto folder = usesTorch ? packageFolderOf(*python, "torch", stop) : std::nullopt;
    const auto install = folder ? PyTorchInstall::inPackage(*folder, *python) : std::nullopt;
    return {{*python}, install ? install->loaderEnvironment() : Environment()};
}

Json inputsJson(const std::vector<Input>& inputs)
{
    auto json = Json::array();
    for (const auto& input : inputs) {
        json.push_back({{"name", input.name}, {"shape", input.shape}, {"type", input.type}});
    }
    return json;
}

double timeWithTorchBenchmark(const Case& benchmark, RuntimeContext& context)
{
    const auto command =
        context.shared<PythonRunner>().commandFor(PythonRunner::Engine::Torch, benchmark, {"reference"});
    const auto result = HelperProcess{command,
                                      {"reference", "Timing " + benchmark.target.label() + " with PyTorch's timer"},
                                      Seconds(benchmark.timeoutS)}
                            .run(context);
    result.throwOnFailure();
    double stepMs = 0;
    for (const auto& record : result.records) {
        stepMs = record.value("step_ms", stepMs);
    }
    return stepMs;
}

} // namespace jetbench::agent
