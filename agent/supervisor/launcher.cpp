#include "agent/supervisor/launcher.h"

#include "agent/environment/python_search.h"
#include "agent/environment/pytorch_search.h"
#include "agent/environment/runner_sources.h"
#include "agent/supervisor/diagnosis.h"
#include "shared/base/text.h"
#include "shared/jetson/install_remedies.h"

#include <algorithm>
#include <cmath>

namespace jetbench::agent {
namespace {

std::int64_t nanoseconds(double seconds)
{
    return std::llround(seconds * 1e9);
}

} // namespace

bool needsExport(const Case& benchmark)
{
    const auto kind = ModelSource(benchmark.model).kind;
    return (benchmark.runtime == Runtime::OnnxRuntime || benchmark.runtime == Runtime::TensorRt) &&
           kind != ModelSource::Kind::Onnx && kind != ModelSource::Kind::Engine;
}

Path fileOnBoard(const Job& job, const std::string& file)
{
    const auto upload = job.files.find(file);
    auto path = upload != job.files.end()
                    ? agentFolder("files") / upload->second
                    : withHome(file.substr(file.starts_with(onBoardPrefix) ? onBoardPrefix.size() : 0));
    if (!isPresent(path)) {
        throw failed({.what = "There is no file " + inQuotes(path.string()) + " on the board."});
    }
    return path;
}

Launcher::Launcher(const RunContext& context) : m_context(context)
{
    for (const auto& benchmark : context.job.plan.cases) {
        prepare(benchmark.runtime);
        if (needsExport(benchmark)) {
            prepare(Runtime::Python);
        }
    }
}

Command Launcher::commandFor(const Case& benchmark, const RunnerTask& task) const
{
    if (benchmark.isCommand()) {
        return usersCommand(benchmark.command);
    }
    const auto& program = m_programs.at(benchmark.runtime);
    if (const auto* problem = std::get_if<Problem>(&program)) {
        throw failed(*problem);
    }
    const bool isLibTorch = benchmark.runtime == Runtime::LibTorch;
    Command command{Arguments{std::get<Path>(program)} +
                        (isLibTorch ? libTorchArguments(benchmark, task) : pythonArguments(benchmark, task)),
                    {deviceOrder,
                     {"CUDA_LAUNCH_BLOCKING", task.name == "profile" ? "1" : "0"},
                     {"LC_ALL", "C.UTF-8"}, // Python 3.6 takes its encodings from the locale, which is unset over SSH.
                     {"PYTHONUNBUFFERED", "1"}}};
    if (const auto loader = m_loaderEnvironments.find(benchmark.runtime); loader != m_loaderEnvironments.end()) {
        command.environment.insert(loader->second.begin(), loader->second.end());
    }
    if (benchmark.target.precision != Precision::Tf32) {
        command.environment["NVIDIA_TF32_OVERRIDE"] = "0"; // "FP32" must not be TF32 in any library.
    }
    return command;
}

void Launcher::prepare(Runtime runtime)
{
    if (runtime == Runtime::Command || runtime == Runtime::TensorRt || m_programs.contains(runtime)) {
        return;
    }
    m_context.journal.add(
        StageRecord{"prepare", runtime == Runtime::OnnxRuntime ? "Looking for ONNX Runtime" : "Looking for PyTorch"});
    try {
        m_programs.emplace(runtime, runtime == Runtime::LibTorch ? prepareLibTorch() : findInterpreter(runtime));
    } catch (const std::exception& error) {
        m_programs.emplace(runtime, problemOf(error));
        // So that one visit to the board can mend both.
        if (const auto problem = missingCompiler();
            runtime == Runtime::LibTorch && problem && problem != problemOf(error)) {
            m_context.journal.add(NoticeRecord{*problem});
        }
    }
}

Path Launcher::prepareLibTorch()
{
    const bool needsExtras = std::ranges::any_of(m_context.job.plan.cases, [](const Case& benchmark) {
        return benchmark.runtime == Runtime::LibTorch &&
               (ModelSource(benchmark.model).isFile() || benchmark.isProfiled);
    });
    const auto install = findPyTorch(m_context.job.python, m_context.board, m_context.stop);
    m_loaderEnvironments[Runtime::LibTorch] = install.loaderEnvironment();
    auto [program, pytorch] = provideRunner(install, needsExtras, m_context.stop, [this](const std::string& text) {
        m_context.journal.add(StageRecord{"build", text});
    });
    m_context.journal.add(pytorch);
    if (pytorch.hasCuda && !pytorch.readsGpuAllocator) {
        m_context.journal.add(
            MissingRecord{"case.gpu_reserved",
                          {.what = "The case's GPU memory is not recorded.",
                           .because = "Before PyTorch 2.9 that takes CUDA's headers, and none here fit.",
                           .remedy = "Install the CUDA toolkit that this PyTorch was built with."}});
    }
    m_pytorch = pytorch;
    return program;
}

Path Launcher::findInterpreter(Runtime runtime)
{
    const bool isTorch = runtime == Runtime::Python;
    const std::string gpuLibrary = isTorch ? "lib/libtorch_cuda.so" : "capi/libonnxruntime_providers_cuda.so";
    auto python = findPythonWith(isTorch ? "torch" : "onnxruntime",
                                 m_context.board.gpu ? std::optional(gpuLibrary) : std::nullopt, m_context.job.python,
                                 m_context.stop);
    if (!python) {
        throw failed(
            {.what = (m_context.job.python ? "The Python at " + inQuotes(*m_context.job.python) + " has no "
                                           : "No Python on the board has ") +
                     (isTorch ? "PyTorch." : "ONNX Runtime."),
             .remedy = (isTorch ? installPyTorchRemedy(m_context.board) : installOnnxRuntimeRemedy(m_context.board)) +
                       " Or name another interpreter under Options, or with --python."});
    }
    const auto package = isTorch ? packageFolderOf(*python, "torch", m_context.stop) : std::nullopt;
    if (const auto install = package ? PyTorchInstall::inPackage(*package, *python) : std::nullopt) {
        m_loaderEnvironments[runtime] = install->loaderEnvironment();
    }
    return std::move(*python);
}

Command Launcher::usersCommand(const CommandLine& line) const
{
    Command command{line.words, line.environment, withHome(line.folder.value_or(""))};
    command.arguments.front() = withHome(line.words.front());
    command.environment.emplace("PYTHONUNBUFFERED", "1");
    if (m_context.job.python) { // As if its environment were active.
        const auto folder = absolute(chosenInterpreter(*m_context.job.python)).parent_path().string();
        command.environment.emplace("PATH", folder + ':' + environmentVariable("PATH").value_or("/usr/bin:/bin"));
    }
    if (line.folder && !isPresent(command.folder / ".")) {
        throw failed({.what = "There is no folder " + inQuotes(*line.folder) + " on the board."});
    }
    return command;
}

Json Launcher::runnerOptions(const Case& benchmark, const RunnerTask& task) const
{
    const auto& tuning = benchmark.tuning;
    return {{"task", task.name},
            {"on_gpu", benchmark.target.device == Device::Gpu},
            {"precision", nameOf(benchmark.target.precision)},
            {"trains", benchmark.mode == Mode::Training},
            {"batch", benchmark.batch},
            {"threads", benchmark.threads.value_or(0)},
            {"gpu_memory_mib", tuning.gpuMemoryMib.value_or(0)},
            {"copy", tuning.copy ? nameOf(*tuning.copy) : ""},
            {"autotunes", tuning.autotunes},
            {"provider", tuning.provider ? nameOf(*tuning.provider) : ""},
            {"frame_period_ns", tuning.fps ? nanoseconds(1 / *tuning.fps) : 0},
            {"outputs_file", task.outputsFile.string()},
            {"warmup_steps", benchmark.warmupSteps},
            {"warmup_ns", nanoseconds(benchmark.warmupS)},
            {"duration_ns", nanoseconds(benchmark.durationS)},
            {"origin_ns", m_context.journal.clock().originNs()}};
}

Arguments Launcher::libTorchArguments(const Case& benchmark, const RunnerTask& task) const
{
    if (benchmark.target.device == Device::Gpu && m_pytorch && !m_pytorch->hasCuda) {
        throw failed(cpuOnlyPyTorchProblem(m_context.board, m_pytorch->version));
    }
    std::vector<std::string> inputs;
    for (const auto& input : benchmark.batchedInputs()) {
        inputs.push_back(Input{.shape = input.shape}.text() + ':' + input.type);
    }
    Arguments arguments{"model=" + (ModelSource(benchmark.model).isFile()
                                        ? fileOnBoard(m_context.job, benchmark.model).string()
                                        : benchmark.model),
                        "inputs=" + joinNonEmpty(inputs, " ")};
    const auto options = runnerOptions(benchmark, task);
    for (const auto& [name, value] : options.items()) {
        arguments.push_back(name + '=' + (value.is_string() ? value.get<std::string>() : value.dump()));
    }
    return arguments;
}

Arguments Launcher::pythonArguments(const Case& benchmark, const RunnerTask& task) const
{
    const ModelSource source(benchmark.model);
    const auto& checkpoint = benchmark.setup.checkpoint;
    auto options = runnerOptions(benchmark, task);
    options.update({{"runtime", nameOf(benchmark.runtime)},
                    {"file", source.isFile() ? Json(fileOnBoard(m_context.job, source.location).string()) : Json()},
                    {"location", source.location},
                    {"name", source.name},
                    {"checkpoint", checkpoint ? Json(fileOnBoard(m_context.job, *checkpoint).string()) : Json()},
                    {"arguments", benchmark.setup.arguments},
                    {"engine_folder", task.engineFolder.string()},
                    {"opset", benchmark.tuning.opset.value_or(0)},
                    {"newest_opset", task.newestOpset},
                    {"inputs", Json::array()}});
    for (const auto& input : benchmark.batchedInputs()) {
        options["inputs"].push_back({{"name", input.name}, {"shape", input.shape}, {"type", input.type}});
    }
    const auto folder = agentFolder("runners") / ("python-" + hashName(runnerSourceText("python")));
    unpackRunner("python", folder);
    return {folder, jsonText(options)};
}

} // namespace jetbench::agent
