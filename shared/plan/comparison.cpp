#include "shared/plan/comparison.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/plan/builtin_models.h"

#include <cmath>

namespace jetbench {
namespace {

/// Turns each case into one for each value. Without values the cases stay as they are.
template <typename Setting, typename Value>
void sweep(std::vector<Case>& cases, Setting Case::* setting, const std::vector<Value>& values)
{
    if (values.empty()) {
        return;
    }
    std::vector<Case> swept;
    for (const auto& benchmark : cases) {
        // One case past the limit is enough for the plan to be refused.
        for (std::size_t index = 0; index < values.size() && swept.size() <= limits::cases; ++index) {
            swept.emplace_back(benchmark).*setting = values[index];
        }
    }
    cases = std::move(swept);
}

} // namespace

std::string nameOf(Target target)
{
    return std::string(nameOf(target.device)) + (target.precision == Precision::Fp16 ? "-fp16" : "");
}

Target parseTarget(std::string_view name)
{
    std::vector<std::string> names;
    for (const auto target : allTargets) {
        if (nameOf(target) == trimmed(name)) {
            return target;
        }
        names.push_back(nameOf(target));
    }
    throw badInput({.what = "There is no case named " + inQuotes(name) + ".",
                    .remedy = "Choose from " + listInWords(names) + "."});
}

Plan Comparison::plan() const
{
    const bool isCommand = !command.words.empty();
    if (targets.empty() && !isCommand) {
        throw badInput({.what = "No case is chosen.", .remedy = "Choose at least one of CPU, GPU and GPU FP16."});
    }
    auto first = isCommand ? caseOfCommand(command) : caseOfModel(model, setup, mode);
    first.command = command;
    first.durationS = durationS.value_or(first.durationS);
    first.repeats = repeats;
    if (!isCommand) {
        first.runtime = runtime.value_or(first.runtime);
        first.batch = defaultBatch();
        first.threads = threads;
    }

    // The mode varies slowest, since it takes longest to change.
    std::vector cases{first};
    sweep(cases, &Case::powerMode, powerModes);
    sweep(cases, &Case::clocks, clocks);
    if (!isCommand) {
        sweep(cases, &Case::batch, batches);
        sweep(cases, &Case::target, targets);
    }
    for (auto& benchmark : cases) {
        benchmark.id = benchmark.derivedId();
    }
    Plan result{.cases = cases, .sampleHz = sampleHz};
    result.validate();
    return result;
}

int Comparison::defaultBatch() const
{
    const bool isBuiltin = command.words.empty() && ModelSource(model).kind == ModelSource::Kind::Builtin;
    return isBuiltin && mode == Mode::Training ? builtinModel(model).trainingBatch : caseOfModel(model, setup).batch;
}

Plan checkPlan()
{
    auto plan =
        Comparison{.model = "cifar-cnn", .targets = {allTargets.begin(), allTargets.end()}, .durationS = 0.05}.plan();
    for (auto& benchmark : plan.cases) {
        benchmark.warmupS = 0;
    }
    plan.idleS = 2.5; // Long enough to see which process keeps the board busy.
    return plan;
}

Plan watchPlan(double durationS)
{
    if (!(durationS >= 0.01 && durationS <= limits::durationS)) {
        throw badInput({.what = "The duration must be from 0.01 to " + std::to_string(std::llround(limits::durationS)) +
                                " seconds."});
    }
    return {.idleS = durationS};
}

} // namespace jetbench
