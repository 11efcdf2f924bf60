#include "agent/supervisor/launcher.h"

#include "agent/environment/python_search.h"
#include "agent/environment/pytorch_search.h"
#include "agent/environment/runner_sources.h"
#include "agent/supervisor/diagnosis.h"
#include "shared/base/text.h"

#include <algorithm>
#include <cmath>

namespace jetbench::agent {
namespace {

// nvidia-smi's order, so that the sampled GPU is the one in use.
constexpr std::pair<const char*, const char*> deviceOrder{"CUDA_DEVICE_ORDER", "PCI_BUS_ID"};
constexpr std::pair<const char*, const char*> unbuffered{"PYTHONUNBUFFERED", "1"};

std::int64_t nanoseconds(double seconds)
{
    return std::llround(seconds * 1e9);
}

/// The batch replaces the first axis of each input that shares it with the first one.
std::vector<Input> inputsOf(const Case& benchmark)
{
    auto inputs = benchmark.setup.inputs;
    for (auto& input : inputs) {
        if (input.shape.front() == benchmark.setup.inputs.front().shape.front()) {
            input.shape.front() = benchmark.batch;
        }
    }
    return inputs;
}

Command usersCommand(const CommandLine& line)
{
    Command command{line.words, line.environment, withHome(line.folder.value_or(""))};
    command.arguments.front() = withHome(line.words.front());
    command.environment.insert(unbuffered);
    if (line.folder && !isPresent(command.folder / ".")) {
        throw failed({.what = "There is no folder " + inQuotes(*line.folder) + " on the board."});
    }
    return command;
}

} // namespace

Launcher::Launcher(const Job& job, const BoardRecord& board, Journal& journal, const StopRequest& stop)
    : m_job(job), m_board(board), m_journal(journal), m_stop(stop)
{
    for (const auto& benchmark : job.plan.cases) {
        const auto runtime = benchmark.runtime;
        if (benchmark.isCommand() || m_programs.contains(runtime)) {
            continue;
        }
        journal.add(StageRecord{"prepare",
                                runtime == Runtime::OnnxRuntime ? "Looking for ONNX Runtime" : "Looking for PyTorch"});
        try {
            m_programs.emplace(runtime, runtime == Runtime::LibTorch ? prepareLibTorch() : findInterpreter(runtime));
        } catch (const std::exception& error) {
            m_programs.emplace(runtime, problemOf(error));
            // So that one visit to the board can mend both.
            if (const auto problem = missingCompiler();
                runtime == Runtime::LibTorch && problem && problem != problemOf(error)) {
                journal.add(NoticeRecord{*problem});
            }
        }
    }
}

Command Launcher::commandFor(const Case& benchmark) const
{
    if (benchmark.isCommand()) {
        return usersCommand(benchmark.command);
    }
    const auto& program = m_programs.at(benchmark.runtime);
    if (const auto* problem = std::get_if<Problem>(&program)) {
        throw failed(*problem);
    }
    return benchmark.runtime == Runtime::LibTorch ? libTorchCommand(std::get<Path>(program), benchmark)
                                                  : pythonCommand(std::get<Path>(program), benchmark);
}

Path Launcher::prepareLibTorch()
{
    const bool loadsTorchScript = std::ranges::any_of(m_job.plan.cases, [](const Case& benchmark) {
        return benchmark.runtime == Runtime::LibTorch && ModelSource(benchmark.model).isFile();
    });
    auto [program, pytorch] =
        provideRunner(findPyTorch(m_job.python, m_board, m_stop), loadsTorchScript, m_stop,
                      [this](const std::string& text) { m_journal.add(StageRecord{"build", text}); });
    m_journal.add(pytorch);
    if (pytorch.hasCuda && !pytorch.readsGpuAllocator) {
        m_journal.add(MissingRecord{"case.gpu_reserved",
                                    {.what = "The case's GPU memory is not recorded.",
                                     .because = "Before PyTorch 2.9 that takes CUDA's headers, and none here fit.",
                                     .remedy = "Install the CUDA toolkit that this PyTorch was built with."}});
    }
    m_pytorch = pytorch;
    return program;
}

Path Launcher::findInterpreter(Runtime runtime) const
{
    const bool isTorch = runtime == Runtime::Python;
    const std::string gpuLibrary = isTorch ? "lib/libtorch_cuda.so" : "capi/libonnxruntime_providers_cuda.so";
    auto python = findPythonWith(isTorch ? "torch" : "onnxruntime",
                                 m_board.gpu ? std::optional(gpuLibrary) : std::nullopt, m_job.python, m_stop);
    if (!python) {
        throw failed({.what = (m_job.python ? "The Python at " + inQuotes(*m_job.python) + " has no "
                                            : "No Python on the board has ") +
                              (isTorch ? "PyTorch." : "ONNX Runtime."),
                      .remedy = (isTorch ? installPyTorchRemedy(m_board) : installOnnxRuntimeRemedy(m_board)) +
                                " Or name another interpreter under Options, or with --python."});
    }
    return std::move(*python);
}

Command Launcher::libTorchCommand(const Path& runner, const Case& benchmark) const
{
    if (benchmark.target.device == Device::Gpu && m_pytorch && !m_pytorch->hasCuda) {
        throw failed(cpuOnlyPyTorchProblem(m_board, m_pytorch->version));
    }
    std::vector<std::string> inputs;
    for (const auto& input : inputsOf(benchmark)) {
        inputs.push_back(Input{.shape = input.shape}.text() + ':' + input.type);
    }
    return {
        {runner,
         "model=" + (ModelSource(benchmark.model).isFile() ? fileOnBoard(benchmark.model).string() : benchmark.model),
         "inputs=" + joinNonEmpty(inputs, " "), "device=" + std::string(nameOf(benchmark.target.device)),
         "precision=" + std::string(nameOf(benchmark.target.precision)), "mode=" + std::string(nameOf(benchmark.mode)),
         "batch=" + std::to_string(benchmark.batch), "threads=" + std::to_string(benchmark.threads.value_or(0)),
         "warmup_steps=" + std::to_string(benchmark.warmupSteps),
         "warmup_ns=" + std::to_string(nanoseconds(benchmark.warmupS)),
         "duration_ns=" + std::to_string(nanoseconds(benchmark.durationS)),
         "origin_ns=" + std::to_string(m_journal.clock().originNs())},
        {deviceOrder}};
}

Command Launcher::pythonCommand(const Path& python, const Case& benchmark) const
{
    const ModelSource source(benchmark.model);
    const auto& checkpoint = benchmark.setup.checkpoint;
    Json options{{"runtime", nameOf(benchmark.runtime)},
                 {"file", source.isFile() ? Json(fileOnBoard(source.location).string()) : Json()},
                 {"location", source.location},
                 {"name", source.name},
                 {"checkpoint", checkpoint ? Json(fileOnBoard(*checkpoint).string()) : Json()},
                 {"arguments", benchmark.setup.arguments},
                 {"inputs", Json::array()},
                 {"on_gpu", benchmark.target.device == Device::Gpu},
                 {"in_half", benchmark.target.precision == Precision::Fp16},
                 {"trains", benchmark.mode == Mode::Training},
                 {"batch", benchmark.batch},
                 {"threads", benchmark.threads.value_or(0)},
                 {"warmup_steps", benchmark.warmupSteps},
                 {"warmup_s", benchmark.warmupS},
                 {"duration_s", benchmark.durationS},
                 {"origin_ns", m_journal.clock().originNs()}};
    for (const auto& input : inputsOf(benchmark)) {
        options["inputs"].push_back({{"name", input.name}, {"shape", input.shape}, {"type", input.type}});
    }

    const auto folder =
        agentFolder("runners") / ("python-" + std::to_string(std::hash<std::string>()(runnerSourceText("python"))));
    unpackRunner("python", folder);
    // Python 3.6 takes its encodings from the locale, which is unset over SSH. "FP32" must not be TF32 in any library.
    return {{python, folder, jsonText(options)},
            {deviceOrder, unbuffered, {"LC_ALL", "C.UTF-8"}, {"NVIDIA_TF32_OVERRIDE", "0"}}};
}

Path Launcher::fileOnBoard(const std::string& file) const
{
    const auto upload = m_job.files.find(file);
    auto path = upload != m_job.files.end()
                    ? agentFolder("files") / upload->second
                    : withHome(file.substr(file.starts_with(onBoardPrefix) ? onBoardPrefix.size() : 0));
    if (!isPresent(path)) {
        throw failed({.what = "There is no file " + inQuotes(path.string()) + " on the board."});
    }
    return path;
}

} // namespace jetbench::agent
