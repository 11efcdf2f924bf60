#include "shared/protocol/plan/run_request.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/builtin_models.h"
#include "shared/protocol/plan/settings_table.h"

#include <cmath>
#include <limits>

namespace jetbench {
namespace {

enum class Order : std::uint8_t { ByCase, ByValue };

/// Turns each case into one for each value. Without values the cases stay as they are.
template <typename Setting, typename Value>
void sweep(std::vector<Case>& cases, Setting Case::* setting, const std::vector<Value>& values,
           Order order = Order::ByCase)
{
    if (values.empty()) {
        return;
    }
    std::vector<Case> swept;
    const bool isByCase = order == Order::ByCase;
    // One case past the limit is enough for the plan to be refused.
    for (std::size_t index = 0; index < cases.size() * values.size() && index <= limits::cases; ++index) {
        swept.emplace_back(cases[isByCase ? index / values.size() : index % cases.size()]).*setting =
            values[isByCase ? index % values.size() : index / cases.size()];
    }
    cases = std::move(swept);
}

std::vector<int> numbersIn(std::string_view list, const std::string& word, const std::string& subject)
{
    std::vector<int> numbers;
    for (const auto entry : split(list, ", ")) {
        if (entry.find_first_not_of("0123456789") == std::string_view::npos) {
            numbers.push_back(leadingNumber<int>(entry).value_or(std::numeric_limits<int>::max()));
        } else if (lowerCase(entry) != word) {
            throw badInput({.what = inQuotes(entry) + " is not a valid " + subject + ".",
                            .remedy = word.empty() ? "Give a whole number, or a list such as 1,2,4."
                                                   : "Give a whole number, a list such as 1,2,4, or " + word + "."});
        }
    }
    return numbers;
}

/// A ready engine has its precision, and all that is left to choose is the device that it was built for. A language
/// model has its precision too, but can run on each device.
std::vector<Target> targetsFor(const Case& benchmark, const std::vector<Target>& wanted)
{
    if (!benchmark.isReadyBuilt()) {
        return wanted;
    }
    if (!benchmark.choosesDevice()) {
        return {{Device::Cpu, Precision::AsBuilt}};
    }
    if (!benchmark.isLanguageModel() || benchmark.options.contains("gpu_layers")) {
        return {{std::ranges::max(wanted, {}, &Target::device).device, Precision::AsBuilt}};
    }
    std::vector<Target> devices;
    for (const auto target : wanted) {
        if (std::ranges::count(devices, target.device, &Target::device) == 0) {
            devices.push_back({target.device, Precision::AsBuilt});
        }
    }
    return devices;
}

/// Nothing may be silently ignored.
void requireLanguageModel(const std::vector<Case>& cases, const RunRequest& request)
{
    std::string flag = request.namesConcurrency ? "--concurrency" : "";
    for (const auto& setting : settingsTable()) {
        const bool isGiven = setting.scope == Setting::Scope::LanguageModel && request.options.contains(setting.field);
        flag = isGiven ? setting.flag.name : flag;
    }
    if (!flag.empty() && std::ranges::none_of(cases, &Case::isLanguageModel)) {
        throw badInput({.what = flag + " does not go with a model of this kind.",
                        .remedy = "It is for a .gguf file, ollama:NAME, or a model at an endpoint."});
    }
}

void sweepLists(std::vector<Case>& cases, const Options& options)
{
    for (const auto& setting : settingsTable()) {
        const auto given = options.find(setting.field);
        if (!setting.isList || given == options.end()) {
            continue;
        }
        const auto numbers =
            numbersIn(std::get<std::string>(given->second), "", "number of " + lowerCase(setting.label));
        for (const auto& benchmark : std::exchange(cases, {})) {
            const bool isSwept = setting.isFor(benchmark) && !numbers.empty();
            for (std::size_t index = 0; index < (isSwept ? numbers.size() : 1) && cases.size() <= limits::cases;
                 ++index) {
                setting.setIn(cases.emplace_back(benchmark), isSwept ? Json(numbers[index]) : Json());
            }
        }
    }
}

std::vector<Case> onTargets(const std::vector<Case>& cases, const std::vector<Target>& targets)
{
    std::vector<Case> all;
    for (std::size_t index = 0; index < cases.size() && all.size() <= limits::cases; ++index) {
        std::vector each{cases[index]};
        sweep(each, &Case::target, targetsFor(cases[index], targets));
        all.insert(all.end(), each.begin(), each.end());
    }
    return all;
}

/// Files of the same name, such as two best.pt, are told apart by their paths.
void nameCases(std::vector<Case>& cases)
{
    for (auto& benchmark : cases) {
        const auto subject = benchmark.subject();
        const bool hasNamesake = std::ranges::any_of(
            cases, [&](const Case& other) { return other.model != benchmark.model && other.subject() == subject; });
        benchmark.id = benchmark.derivedId();
        if (hasNamesake) {
            benchmark.id.replace(0, subject.size(), benchmark.model);
        }
    }
}

/// A case against itself shows what the method makes of the board's noise, and commands can differ past their ids.
void numberEqualIds(std::vector<Case>& cases)
{
    std::map<std::string, int> counts;
    for (auto& benchmark : cases) {
        if (const int count = ++counts[benchmark.id]; count > 1) {
            benchmark.id += '-' + std::to_string(count);
        }
    }
}

void keepGpuSettingsOffTheCpu(std::vector<Case>& cases)
{
    const auto isOnCpu = [](const Case& benchmark) { return benchmark.target.device == Device::Cpu; };
    const auto rest = withoutGpuOptions(cases.front().options);
    if (rest != cases.front().options && std::ranges::all_of(cases, isOnCpu)) {
        throw badInput({.what = "These settings are for cases on the GPU: " + gpuPhrasesOf(cases.front()) + ".",
                        .remedy = "Choose such a case, or leave them out."});
    }
    for (auto& benchmark : cases) {
        benchmark.options = isOnCpu(benchmark) ? withoutGpuOptions(benchmark.options) : benchmark.options;
    }
}

} // namespace

std::string nameOf(Target target)
{
    return std::string(nameOf(target.device)) + (target.isReduced() ? '-' + std::string(nameOf(target.precision)) : "");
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

Case RunRequest::caseOf(const std::string& oneModel) const
{
    auto own = setup;
    if (const auto stated = statedByFile.find(oneModel); stated != statedByFile.end()) {
        own.format = stated->second.format;
        own.inputs = stated->second.inputs;
    }
    if (const auto source = Case{.model = oneModel, .setup = own}.source();
        !otherModels.empty() && source.name.empty() && !source.isTimmName()) {
        own.arguments.clear();
        own.checkpoint.reset();
        own.inputs.resize(source.kind == ModelSource::Kind::Builtin ? 0 : own.inputs.size());
    }
    auto benchmark = caseOfModel(oneModel, own, mode);
    if (!otherModels.empty() && benchmark.source().kind == ModelSource::Kind::Ollama) {
        benchmark.setup.server.reset(); // It is meant for the files among the models.
    }
    // Whoever asks for another batch means the first axis by it, also in the case of batch 1.
    if (!benchmark.hasBatchAxis() && std::ranges::any_of(batches, [](int batch) { return batch != 1; })) {
        const auto first = own.inputs.front().shape.front();
        for (auto& input : benchmark.setup.inputs) {
            input.shape.front() = input.shape.front() == first ? 1 : input.shape.front();
        }
    }
    applyOptions(options, benchmark);
    benchmark.runtime = runtime ? runtimeNamed(*runtime) : usualRuntimeOf(benchmark);
    if (benchmark.source().kind == ModelSource::Kind::Builtin && mode == Mode::Training) {
        benchmark.batch = builtinModel(oneModel).trainingBatch;
    }
    return benchmark;
}

Plan RunRequest::plan() const
{
    const bool isCommand = !command.words.empty();
    if (targets.empty() && !isCommand) {
        throw badInput({.what = "No case is chosen.", .remedy = "Choose at least one of CPU, GPU and GPU FP16."});
    }
    std::vector cases{firstCase()};
    for (const auto& other : otherModels) {
        cases.push_back(caseOf(other));
    }
    std::ranges::transform(otherCommands, std::back_inserter(cases), caseOfCommand);
    for (auto& benchmark : cases) {
        if (!isCommand) {
            benchmark.command = command;
        } else {
            applyOptions(options, benchmark);
        }
        benchmark.durationS = durationS.value_or(benchmark.durationS);
        benchmark.repeats = repeats;
    }
    sweep(cases, &Case::python, pythons);
    // The mode varies slowest, since it takes longest to change.
    sweep(cases, &Case::clocks, clocks, Order::ByValue);
    sweep(cases, &Case::powerMode, powerModes, Order::ByValue);
    if (!isCommand) {
        auto searches = findsLargestBatch ? cases : std::vector<Case>();
        sweep(searches, &Case::findsLargestBatch, std::vector{true});
        cases.resize(findsLargestBatch && batches.empty() ? 0 : cases.size());
        sweep(cases, &Case::batch, batches);
        cases.insert(cases.end(), searches.begin(), searches.end());
        sweep(cases, &Case::threads, threads);
        requireLanguageModel(cases, *this);
        sweepLists(cases, options);
        cases = onTargets(cases, targets);
        keepGpuSettingsOffTheCpu(cases);
    }
    nameCases(cases);
    Plan result{.cases = cases, .sampleHz = sampleHz, .pairing = pairing};
    if (result.isPaired() || !otherCommands.empty()) {
        numberEqualIds(result.cases);
    }
    if (auto& paired = result.pairing; paired && !paired->onlyIfClose && !isCommand) {
        paired->roundS = durationS;
    }
    result.validate();
    return result;
}

void RunRequest::pair(Pairing wanted)
{
    if (!command.words.empty() && wanted.onlyIfClose) {
        if (otherCommands.empty() && pythons.empty()) {
            return;
        }
        wanted.onlyIfClose = false; // Nothing else ranks commands.
    }
    if (!wanted.onlyIfClose) {
        durationS.reset();
    } else if (!wanted.timeLimitS) { // Whoever asks for a moment's run does not want to wait minutes for its verdict.
        wanted.timeLimitS =
            std::clamp(12 * repeats * durationS.value_or(Case().durationS), 1.0, Pairing::usualTimeLimitS);
    }
    pairing = std::move(wanted);
}

void RunRequest::setBatches(std::string_view list)
{
    batches = numbersIn(list, "max", "batch size");
    findsLargestBatch = contains(lowerCase(list), "max");
}

void RunRequest::setConcurrency(std::string_view list)
{
    batches = numbersIn(list, "", "number of concurrent requests");
    namesConcurrency = true;
}

void RunRequest::setThreads(std::string_view list)
{
    threads = numbersIn(list, "auto", "thread count");
    if (!threads.empty() && contains(lowerCase(list), "auto")) {
        throw badInput({.what = "Threads are either auto or numbers."});
    }
}

int RunRequest::defaultBatch() const
{
    return firstCase().batch;
}

Plan checkPlan()
{
    auto plan =
        RunRequest{.model = "cifar-cnn", .targets = {basicTargets.begin(), basicTargets.end()}, .durationS = 0.05}
            .plan();
    for (auto& benchmark : plan.cases) {
        benchmark.warmupS = 0;
    }
    plan.idleS = 2.5; // Long enough to see which process keeps the board busy.
    return plan;
}

Plan watchPlan(std::optional<double> durationS, std::optional<Attachment> attachment)
{
    if (durationS && !(*durationS >= 0.01 && *durationS <= limits::durationS)) {
        throw badInput({.what = "The duration must be from 0.01 to " + std::to_string(std::llround(limits::durationS)) +
                                " seconds."});
    }
    Plan plan{.idleS = durationS.value_or(limits::durationS), .attachment = std::move(attachment)};
    plan.validate();
    return plan;
}

} // namespace jetbench
