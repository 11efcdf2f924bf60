#include "agent/runtimes/runner_case.h"

#include "agent/runtimes/batch_search.h"
#include "agent/runtimes/live_session.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/settings_table.h"

#include <cmath>

namespace jetbench::agent {

RunnerProgram::RunnerProgram(const std::function<Command()>& find)
{
    try {
        m_found = find();
    } catch (const std::exception& error) {
        m_found = problemOf(error);
    }
}

Command RunnerProgram::commandFor(const Case& benchmark, const RunnerTask& task) const
{
    if (const auto* problem = std::get_if<Problem>(&m_found)) {
        throw failed(*problem);
    }
    auto command = std::get<Command>(m_found);
    command.environment.insert(
        {deviceOrder,
         {"CUDA_LAUNCH_BLOCKING", task.name == "profile" ? "1" : "0"},
         {"LC_ALL", "C.UTF-8"}, // Python 3.6 takes its encodings from the locale, which is unset over SSH.
         {"PYTHONUNBUFFERED", "1"}});
    if (benchmark.target.precision != Precision::Tf32) {
        command.environment["NVIDIA_TF32_OVERRIDE"] = "0"; // "FP32" must not be TF32 in any library.
    }
    return command;
}

Json runnerOptions(const Case& benchmark, const RunnerTask& task, const RunContext& context)
{
    Json options{{"task", task.name},
                 {"on_gpu", benchmark.target.device == Device::Gpu},
                 {"precision", nameOf(benchmark.target.precision)},
                 {"trains", benchmark.mode == Mode::Training},
                 {"batch", benchmark.batch},
                 {"threads", benchmark.threads.value_or(0)},
                 {"outputs_file", task.file.string()},
                 {"warmup_steps", benchmark.warmupSteps},
                 {"warmup_ns", std::llround(benchmark.warmupS * 1e9)},
                 {"duration_ns", std::llround(benchmark.durationS * 1e9)},
                 {"origin_ns", context.journal.clock().originNs()},
                 {"settings", Json::object()}};
    for (const auto& setting : settingsTable()) {
        if (benchmark.options.contains(setting.field)) {
            options["settings"][setting.field] = setting.valueIn(benchmark);
        }
    }
    options.update(task.extras);
    return options;
}

std::unique_ptr<RunnerSession> RunnerCase::open(RunJournal journal)
{
    auto command = commandFor(benchmark, {});
    command.takesCommands = true;
    journal.add(PhaseRecord{std::string(phase::processStart)});
    return std::make_unique<LiveSession>(command, benchmark, journal, context);
}

std::vector<float> RunnerCase::outputs()
{
    const auto file = context.scratch.newFile(".bin");
    briefRun(benchmark, {"outputs", "Computing the outputs of " + benchmark.target.label()}, file)
        .run(context)
        .throwOnFailure();
    return savedOutputs(file);
}

AccuracyRecord RunnerCase::accuracy(const Path& answersFile, const Path& baselineFile)
{
    const RunnerTask task{"evaluate", answersFile, {{"baseline_file", baselineFile.string()}}};
    const auto result = HelperProcess{commandFor(benchmark, task),
                                      {"accuracy", "Evaluating " + benchmark.target.label() + " on all of the data"}}
                            .run(context);
    result.throwOnFailure();
    return result.lastOf(AccuracyRecord::kind).get<AccuracyRecord>();
}

ProfileRecord RunnerCase::profile()
{
    constexpr std::size_t longestName = 300; // A kernel's can hold pages of template arguments.
    const auto result = HelperProcess{commandFor(benchmark, {"profile", context.scratch.newFile(".profile")}),
                                      {"profile", "Profiling " + benchmark.target.label()},
                                      Seconds(benchmark.timeoutS)}
                            .run(context);
    ProfileRecord profile{.problem = Problem{.because = whyNoKernels()}};
    for (const auto& record : result.records) {
        if (const auto kind = record.value("k", ""); kind == "operators" || kind == "kernels") {
            auto& entry =
                (kind == "kernels" ? profile.kernels : profile.operators).emplace_back(record.get<ProfileEntry>());
            entry.name.resize(std::min(entry.name.size(), longestName));
        }
    }
    if (profile.operators.empty()) {
        result.throwOnFailure();
    }
    return profile;
}

std::string RunnerCase::listOperators()
{
    const auto file = context.scratch.newFile(".operators");
    HelperProcess{commandFor(benchmark, {"count", file}),
                  {"roofline", "Counting the work of " + benchmark.subject()},
                  Seconds(benchmark.timeoutS)}
        .run(context)
        .throwOnFailure();
    return readFile(file).value_or("");
}

Work RunnerCase::measureRate()
{
    auto command = commandFor(benchmark, {});
    command.inputFile = context.scratch.newFile(".commands");
    writeFile(command.inputFile, LiveSession::runCommandOf(phase::firstStep, {}) + '\n' +
                                     LiveSession::runCommandOf("warm-up", {.leastS = 0.5}) + '\n' +
                                     LiveSession::runCommandOf(phase::measured, {.leastS = 1}) + '\n');
    const auto result = HelperProcess{command,
                                      {"roofline", "Measuring the ceilings of " + benchmark.target.label()},
                                      Seconds(benchmark.timeoutS)}
                            .run(context);
    result.throwOnFailure();
    const auto block = result.lastOf("done").get<BlockResult>();
    const auto work = facts.work.value_or(result.facts().work.value_or(Work()));
    const double stepsPerS = 1e9 * static_cast<double>(block.steps) / static_cast<double>(block.totalNs);
    return {work.flops * stepsPerS, work.bytes * stepsPerS, work.launches * stepsPerS};
}

void RunnerCase::settleBatch()
{
    if (!benchmark.findsLargestBatch) {
        return;
    }
    auto probe = benchmark;
    std::optional<CaseEndRecord> lack;
    const int largest = largestBatch(benchmark.batch, [&](int batch) {
        probe.batch = batch;
        const auto text =
            "Looking for the largest batch on " + benchmark.target.label() + ": trying " + std::to_string(batch);
        auto helper = briefRun(probe, {"search", text}, {});
        helper.sparesMemory = true;
        const auto result = helper.run(context);
        const auto code = result.failure.value_or(CaseEndRecord()).problem.value_or(Problem()).code;
        if (code == failure_code::outOfMemory || code == failure_code::killed) {
            lack = result.failure;
            return false;
        }
        result.throwOnFailure();
        return true;
    });
    if (largest == 0 && lack) {
        throw CaseEnded(*lack);
    }
    facts.batch = benchmark.batch = largest;
}

std::string RunnerCase::whyNoKernels() const
{
    const int l4t = leadingNumber<int>(context.board.l4t.value_or("")).value_or(0);
    if (!context.board.isJetson) {
        return "PyTorch's CUPTI is missing, or may not trace this GPU.";
    }
    if (l4t < 34) {
        return "PyTorch for JetPack 4 is built without CUPTI, so kernel names are not available even with root.";
    }
    return l4t < 38 ? "On this JetPack CUPTI needs root, and JetBench runs no workload as root."
                    : "CUPTI needs access to the GPU's profiling devices.";
}

/// Two steps: the second is the first to run while the optimiser's state and the last outputs are held.
HelperProcess RunnerCase::briefRun(Case variant, StageRecord stage, const Path& outputsFile) const
{
    variant.options.erase("fps");
    auto command = commandFor(variant, {});
    command.inputFile = context.scratch.newFile(".commands");
    writeFile(command.inputFile, LiveSession::runCommandOf(phase::firstStep, {}) + '\n' +
                                     LiveSession::runCommandOf(phase::measured, {}) + "\nevaluate " +
                                     outputsFile.string() + '\n');
    return {command, std::move(stage), Seconds(variant.timeoutS)};
}

std::vector<float> savedOutputs(const Path& file)
{
    const auto bytes = readFile(file).value_or("");
    std::vector<float> values(bytes.size() / sizeof(float));
    std::ranges::copy(std::as_bytes(std::span(bytes)).first(values.size() * sizeof(float)),
                      std::as_writable_bytes(std::span(values)).begin());
    return values;
}

} // namespace jetbench::agent
