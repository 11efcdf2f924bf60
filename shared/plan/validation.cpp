#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/plan/builtin_models.h"
#include "shared/plan/plan.h"
#include "shared/plan/step_pattern.h"

#include <cmath>
#include <set>

namespace jetbench {
namespace {

void requireWithin(std::string_view setting, double value, double lowest, double highest)
{
    if (value >= lowest && value <= highest) {
        return;
    }
    const auto shown = [](double bound) {
        return bound > 0 && bound < 1 ? "0.01" : std::to_string(std::llround(bound));
    };
    throw badInput({.what = inQuotes(setting) + " must be from " + shown(lowest) + " to " + shown(highest) + "."});
}

void require(bool holds, Problem problem)
{
    if (!holds) {
        throw badInput(std::move(problem));
    }
}

void validateCommand(const Case& benchmark)
{
    const auto& command = benchmark.command;
    require(!command.words.empty() && !command.words.front().empty(), {.what = "The command is empty."});
    require(benchmark.model.empty() && benchmark.setup == ModelSetup(),
            {.what = "A case runs a model or a command, not both."});
    if (command.stepPattern) {
        const StepPattern compiles(*command.stepPattern);
    }
}

void validateModel(const Case& benchmark)
{
    using Kind = ModelSource::Kind;
    const ModelSource source(benchmark.model);
    const auto& setup = benchmark.setup;
    const bool trains = benchmark.mode == Mode::Training;
    require(benchmark.command == CommandLine(),
            {.what = "A step pattern, a folder and an environment go with a command, not with a model."});
    require(benchmark.runtime == source.usualRuntime() ||
                (source.kind == Kind::TorchScript && benchmark.runtime == Runtime::Python),
            {.what = source.label() + " cannot run in " + std::string(nameOf(benchmark.runtime)) + ".",
             .remedy = "Its runtime is " + std::string(nameOf(source.usualRuntime())) + "."});
    require(!source.name.empty() || (setup.arguments.empty() && !setup.checkpoint),
            {.what = "Arguments and a checkpoint go with a Python class or function only."});
    require(!trains || source.kind != Kind::Onnx, {.what = "An ONNX model cannot be trained."});
    if (source.kind == Kind::Builtin) {
        const int smallest = builtinModel(benchmark.model).smallestTrainingBatch;
        require(setup.inputs.empty(),
                {.what = "A built-in model has its own input.", .remedy = "Only its batch can be set."});
        require(!trains || benchmark.batch >= smallest,
                {.what = benchmark.model + " cannot train at batch " + std::to_string(benchmark.batch) + ".",
                 .because = "Its batch normalisation needs more than one value per channel.",
                 .remedy = "Use batch " + std::to_string(smallest) + " or more."});
    }
}

void validateCase(const Case& benchmark)
{

    requireWithin("batch", benchmark.batch, 1, limits::batch);
    requireWithin("threads", benchmark.threads.value_or(1), 1, limits::threads);
    requireWithin("duration_s", benchmark.durationS, 0.01, limits::durationS);
    requireWithin("repeats", benchmark.repeats, 1, limits::repeats);
    requireWithin("warmup_steps", benchmark.warmupSteps, 0, limits::warmupSteps);
    requireWithin("warmup_s", benchmark.warmupS, 0, limits::durationS);
    requireWithin("timeout_s", benchmark.timeoutS, 1, limits::durationS);
    if (benchmark.powerMode && trimmed(*benchmark.powerMode).empty()) {
        throw badInput({.what = "A power mode needs a name or a number."});
    }
    if (benchmark.isCommand()) {
        validateCommand(benchmark);
    } else {
        validateModel(benchmark);
    }
}

} // namespace

void Plan::validate() const
{
    requireWithin("idle_s", idleS, 0, limits::durationS);
    requireWithin("sample_hz", sampleHz, 1, limits::sampleHz);
    if (cases.size() > limits::cases) {
        throw badInput({.what = "A plan may hold at most " + std::to_string(limits::cases) + " cases."});
    }
    std::set<std::string> ids;
    for (const auto& benchmark : cases) {
        validateCase(benchmark);
        if (!ids.insert(benchmark.id).second) {
            throw badInput({.what = "The case " + inQuotes(benchmark.id) + " is listed twice.",
                            .remedy = "To run a case several times, set its repeats."});
        }
    }
}

} // namespace jetbench
