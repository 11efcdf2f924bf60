#include "shared/plan/comparison.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/plan/builtin_models.h"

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
    if (targets.empty()) {
        throw badInput({.what = "No case is chosen.", .remedy = "Choose at least one of CPU, GPU and GPU FP16."});
    }
    // The mode varies slowest, since it takes longest to change.
    std::vector<Case> cases{{.model = model,
                             .mode = mode,
                             .batch = defaultBatch(model, mode),
                             .threads = threads,
                             .durationS = durationS,
                             .repeats = repeats}};
    sweep(cases, &Case::powerMode, powerModes);
    sweep(cases, &Case::clocks, clocks);
    sweep(cases, &Case::batch, batches);
    sweep(cases, &Case::target, targets);
    for (auto& benchmark : cases) {
        benchmark.id = benchmark.derivedId();
    }
    Plan result{.cases = cases, .sampleHz = sampleHz};
    result.validate();
    return result;
}

int defaultBatch(std::string_view model, Mode mode)
{
    return mode == Mode::Training ? builtinModel(model).trainingBatch : 1;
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
        throw badInput(
            {.what = "The duration must be from 0.01 to " + formatFixed(limits::durationS, 0) + " seconds."});
    }
    return {.idleS = durationS};
}

} // namespace jetbench
