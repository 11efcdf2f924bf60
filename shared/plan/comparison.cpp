#include "shared/plan/comparison.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/plan/builtin_models.h"

namespace jetbench {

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
    Plan result;
    for (const int batch : batches.empty() ? std::vector{defaultBatch(model, mode)} : batches) {
        for (const auto target : targets) {
            Case benchmark{.model = model,
                           .target = target,
                           .mode = mode,
                           .batch = batch,
                           .threads = threads,
                           .durationS = durationS,
                           .repeats = repeats};
            benchmark.id = benchmark.derivedId();
            result.cases.push_back(benchmark);
        }
    }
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
