#include "shared/plan/plan.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/plan/builtin_models.h"

#include <algorithm>
#include <set>

namespace jetbench {
namespace {

void requireWithin(std::string_view setting, double value, double lowest, double highest)
{
    if (value >= lowest && value <= highest) {
        return;
    }
    const auto shown = [](double bound) { return formatFixed(bound, bound > 0 && bound < 1 ? 2 : 0); };
    throw badInput({.what = inQuotes(setting) + " must be from " + shown(lowest) + " to " + shown(highest) + "."});
}

void validateCase(const Case& benchmark)
{
    const auto& model = builtinModel(benchmark.model);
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
    if (benchmark.mode == Mode::Training && benchmark.batch < model.smallestTrainingBatch) {
        throw badInput({.what = benchmark.model + " cannot train at batch " + std::to_string(benchmark.batch) + ".",
                        .because = "Its batch normalisation needs more than one value per channel.",
                        .remedy = "Use batch " + std::to_string(model.smallestTrainingBatch) + " or more."});
    }
}

template <typename Setting>
bool varies(const std::vector<Case>& cases, Setting Case::* setting)
{
    return std::ranges::any_of(cases, [&](const Case& other) { return other.*setting != cases.front().*setting; });
}

/// The settings of `benchmark` that differ between the cases, or those that do not.
std::string describeSettings(const std::vector<Case>& cases, const Case& benchmark, bool varying)
{
    const auto part = [&](auto setting, const std::string& text) {
        return varies(cases, setting) == varying ? text : std::string();
    };
    const auto threads = benchmark.threads.value_or(0);
    return joinNonEmpty(
        {joinNonEmpty({part(&Case::model, benchmark.model), part(&Case::mode, std::string(nameOf(benchmark.mode)))},
                      " "),
         part(&Case::batch, "batch " + std::to_string(benchmark.batch)),
         part(&Case::threads, threads == 0 ? "" : std::to_string(threads) + (threads == 1 ? " thread" : " threads")),
         part(&Case::powerMode, benchmark.powerMode ? "mode " + *benchmark.powerMode : ""),
         part(&Case::clocks, benchmark.clocks ? std::string(nameOf(*benchmark.clocks)) + " clocks" : "")},
        ", ");
}

} // namespace

std::string_view nameOf(Device device)
{
    return device == Device::Cpu ? "cpu" : "gpu";
}

std::string_view nameOf(Precision precision)
{
    return precision == Precision::Fp32 ? "fp32" : "fp16";
}

std::string_view nameOf(Mode mode)
{
    return mode == Mode::Inference ? "inference" : "training";
}

std::string_view nameOf(Clocks clocks)
{
    return clocks == Clocks::Free ? "free" : "pinned";
}

std::string_view nameOf(Runtime /*runtime*/)
{
    return "libtorch";
}

std::string Target::label() const
{
    return std::string(device == Device::Cpu ? "CPU" : "GPU") + (precision == Precision::Fp16 ? " FP16" : "");
}

std::string Case::derivedId() const
{
    return joinNonEmpty({model, std::string(nameOf(target.device)), std::string(nameOf(target.precision)),
                         "b" + std::to_string(batch), mode == Mode::Training ? "train" : "",
                         threads ? "t" + std::to_string(*threads) : "",
                         powerMode ? "mode-" + lowerCase(*powerMode) : "", std::string(clocks ? nameOf(*clocks) : "")},
                        "-");
}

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

std::string Plan::caseLabel(std::size_t caseIndex) const
{
    const auto& benchmark = cases.at(caseIndex);
    const auto hasSameSettings = [&](const Case& other) { return other.derivedId() == benchmark.derivedId(); };
    if (std::ranges::count_if(cases, hasSameSettings) > 1) {
        return benchmark.id;
    }
    return joinNonEmpty({benchmark.target.label(), describeSettings(cases, benchmark, true)}, ", ");
}

std::string Plan::title() const
{
    if (cases.empty()) {
        return "Sensors";
    }
    return joinNonEmpty({varies(cases, &Case::model) ? "Several models" : "", describeSettings(cases, cases[0], false)},
                        ", ");
}

} // namespace jetbench
