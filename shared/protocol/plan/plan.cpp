#include "shared/protocol/plan/plan.h"

#include "shared/base/text.h"
#include "shared/protocol/plan/probes.h"
#include "shared/protocol/plan/purpose.h"
#include "shared/protocol/plan/settings_table.h"
#include "shared/protocol/plan/verification_plan.h"

#include <span>

namespace jetbench {
namespace {

template <typename Setting>
bool varies(const std::vector<Case>& cases, Setting Case::* setting)
{
    return std::ranges::any_of(cases, [&](const Case& other) { return other.*setting != cases.front().*setting; });
}

/// Its first words, or where another command begins with the same, the variables and words that the others lack.
std::string commandAmong(const std::vector<Case>& cases, const Case& benchmark)
{
    const auto partsOf = [](const Case& each) {
        std::vector<std::string> parts;
        parts.reserve(each.command.environment.size() + each.command.words.size());
        for (const auto& [name, value] : each.command.environment) {
            parts.push_back(joinNonEmpty({name, value}, "="));
        }
        for (const auto& word : each.command.words) {
            std::ranges::transform(split(word, " \n"), std::back_inserter(parts),
                                   [](std::string_view part) { return std::string(part); });
        }
        return parts;
    };
    auto own = partsOf(benchmark);
    std::erase_if(own, [&](const std::string& part) {
        return std::ranges::all_of(cases, [&](const Case& other) {
            return other.subject() != benchmark.subject() || std::ranges::count(partsOf(other), part) > 0;
        });
    });
    return own.empty() ? benchmark.subject() : caseOfCommand({own}).subject();
}

std::string batchPhrase(const Case& benchmark, bool varies)
{
    if (benchmark.isLanguageModel()) {
        return benchmark.batch > 1 || varies ? "concurrency " + std::to_string(benchmark.batch) : "";
    }
    return benchmark.findsLargestBatch ? "largest batch" : "batch " + std::to_string(benchmark.batch);
}

/// Language models sweep their options, so each of those is taken alone.
std::string optionPhrases(const std::vector<Case>& cases, const Case& benchmark, bool varying)
{
    auto phrases = phrasesOf(benchmark);
    std::erase_if(phrases, [&](const std::string& phrase) {
        const auto lacksIt = [&](const Case& other) { return std::ranges::count(phrasesOf(other), phrase) == 0; };
        return (benchmark.isLanguageModel() ? std::ranges::any_of(cases, lacksIt) : varies(cases, &Case::options)) !=
               varying;
    });
    return joinNonEmpty(phrases, ", ");
}

/// The settings of `benchmark` that differ between the cases, or those that do not.
std::string describeSettings(const std::vector<Case>& cases, const Case& benchmark, bool varying)
{

    const auto part = [&](auto setting, const std::string& text) {
        return varies(cases, setting) == varying ? text : std::string();
    };
    const auto board =
        joinNonEmpty({part(&Case::powerMode, benchmark.powerMode ? "mode " + *benchmark.powerMode : ""),
                      part(&Case::clocks, benchmark.clocks ? std::string(labelOf(*benchmark.clocks)) + " clocks" : ""),
                      part(&Case::python, benchmark.python.value_or(""))},
                     ", ");
    if (benchmark.isCommand()) {
        return joinNonEmpty(
            {part(&Case::command, varying ? commandAmong(cases, benchmark) : benchmark.subject()), board}, ", ");
    }
    const auto threads = benchmark.threads.value_or(0);
    const bool batchVaries = varies(cases, &Case::batch) || varies(cases, &Case::findsLargestBatch);
    const bool hasTwoRuntimes = std::ranges::any_of(cases, [&](const Case& other) {
        return other.model == benchmark.model && other.runtime.name != benchmark.runtime.name;
    });
    const bool namesRuntime = hasTwoRuntimes || benchmark.runtime.name != benchmark.source().usualRuntime();
    return joinNonEmpty(
        {joinNonEmpty({part(&Case::model, benchmark.subject()),
                       part(&Case::mode, benchmark.isLanguageModel() ? "" : std::string(nameOf(benchmark.mode)))},
                      " "),
         part(&Case::runtime, namesRuntime ? "in " + benchmark.runtime.name : ""),
         batchVaries == varying ? batchPhrase(benchmark, batchVaries) : "", optionPhrases(cases, benchmark, varying),
         part(&Case::threads, threads == 0 ? "" : std::to_string(threads) + (threads == 1 ? " thread" : " threads")),
         board},
        ", ");
}

std::string labelBySettings(const Plan& plan, const Case& benchmark)
{
    const auto& cases = plan.cases;
    if (const auto* probe = plan.study ? findProbe(benchmark.model) : nullptr) {
        return (probe == &probe::storage ? "Storage reads"
                                         : benchmark.target.label() + ' ' + std::string(probe->title)) +
               (benchmark.threads == 1 ? ", 1 thread" : "");
    }
    auto settings = describeSettings(cases, benchmark, true);
    const bool isNamed = varies(cases, &Case::model) || varies(cases, &Case::command) || varies(cases, &Case::python);
    if (isNamed && !varies(cases, &Case::target) && !plan.study && !settings.empty()) {
        return settings;
    }
    if (benchmark.isLanguageModel() && !benchmark.choosesDevice()) {
        return isNamed || !settings.empty() ? settings : benchmark.subject();
    }
    return benchmark.isCommand() && varies(cases, &Case::command)
               ? settings
               : joinNonEmpty({benchmark.isCommand() ? "The command" : benchmark.target.label(), settings}, ", ");
}

std::string targetAndBatchId(const Case& benchmark)
{
    const std::string device(benchmark.choosesDevice() ? nameOf(benchmark.target.device) : "");
    const auto batch = benchmark.findsLargestBatch ? "max" : std::to_string(benchmark.batch);
    return benchmark.isLanguageModel()
               ? joinNonEmpty({device, 'c' + batch}, "-")
               : joinNonEmpty({device, std::string(nameOf(benchmark.target.precision)), 'b' + batch}, "-");
}

std::string severalWorkloadsText(const std::vector<Case>& cases)
{
    std::vector<std::string> models;
    for (const auto& benchmark : cases) {
        if (!benchmark.isCommand() && std::ranges::count(models, benchmark.subject()) == 0) {
            models.push_back(benchmark.subject());
        }
    }
    if (models.empty()) {
        return "Several commands";
    }
    const bool areFew = models.size() > 1 && models.size() <= 3 && std::ranges::none_of(cases, &Case::isCommand);
    return areFew ? listInWords(models) : "Several workloads";
}

} // namespace

std::string_view nameOf(Device device)
{
    static constexpr std::array<std::string_view, 3> names{"cpu", "gpu", "dla"};
    return names.at(static_cast<std::size_t>(device));
}

std::string_view nameOf(Precision precision)
{
    static constexpr std::array<std::string_view, 6> names{"fp32", "fp16", "tf32", "bf16", "int8", "as-built"};
    return names.at(static_cast<std::size_t>(precision));
}

std::string_view nameOf(Mode mode)
{
    return mode == Mode::Inference ? "inference" : "training";
}

std::string_view nameOf(Clocks clocks)
{
    return clocks == Clocks::Free ? "free" : "pinned";
}

std::string_view labelOf(Clocks clocks)
{
    return clocks == Clocks::Free ? "free" : "locked";
}

std::string Target::label() const
{
    auto text = std::string(nameOf(device)) + (isReduced() ? ' ' + std::string(nameOf(precision)) : "");
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return text;
}

bool Case::needsExport() const
{
    return runtime.can(capability::onnxExport) && source().isPyTorch();
}

std::string Case::subject() const
{
    constexpr std::size_t longestSubject = 48;
    if (!isCommand()) {
        return source().label();
    }
    // The window hands what was typed to a shell.
    const bool isTyped = command.words.size() == 3 && command.words[0] == "sh" && command.words[1] == "-c";
    const auto words = isTyped ? split(command.words[2], " ")
                               : std::vector<std::string_view>(command.words.begin(), command.words.end());
    std::string text;
    for (const auto word : words) {
        const std::string shown(word.substr(word.starts_with('/') ? word.rfind('/') + 1 : 0));
        if (!text.empty() && (text.size() + shown.size() > longestSubject || contains(shown, "\n"))) {
            return text + " …";
        }
        text = joinNonEmpty({text, shown}, " ");
    }
    return text;
}

std::vector<Input> Case::inputs() const
{
    const bool needsOne = !isCommand() && (source().kind == ModelSource::Kind::TorchScript || !source().name.empty());
    return setup.inputs.empty() && needsOne ? std::vector<Input>{{.shape = {1, 3, 224, 224}}} : setup.inputs;
}

std::vector<Input> Case::batchedInputs() const
{
    auto batched = inputs();
    const auto ownBatch = batched.empty() ? 0 : batched.front().shape.front();
    for (auto& input : batched) {
        if (hasBatchAxis() && input.shape.front() == ownBatch) {
            input.shape.front() = batch;
        }
    }
    return batched;
}

bool Case::differsOnlyInTarget(const Case& other) const
{
    const auto work = [](const Case& each) {
        return std::tie(each.model, each.runtime.name, each.setup, each.command, each.mode, each.batch,
                        each.findsLargestBatch, each.threads, each.clocks, each.powerMode, each.python);
    };
    return work(*this) == work(other) && withoutGpuOptions(options) == withoutGpuOptions(other.options);
}

std::vector<CaseFile> Case::files() const
{
    using enum CaseFile::Role;
    std::vector<CaseFile> all{{source().isFile() ? source().location : "", Model},
                              {setup.checkpoint.value_or("")},
                              {setup.project.value_or(""), Project},
                              {FunctionInFile(setup.data.value_or("")).path, Data},
                              {FunctionInFile(setup.metric.value_or("")).path, Data},
                              {setup.calibration.value_or("")},
                              {setup.prompts.value_or("")}};
    for (const auto& plugin : setup.plugins) {
        all.push_back({plugin});
    }
    std::erase_if(all, [](const CaseFile& file) { return file.path.empty(); });
    return all;
}

std::string Case::derivedId() const
{
    std::vector<std::string> parts{subject()};
    if (!isCommand()) {
        parts.emplace_back(runtime.name == source().usualRuntime() ? "" : runtime.name);
        for (const auto& input : setup.data ? setup.inputs : inputs()) { // Data may have another shape than the usual.
            parts.push_back(Input{.shape = {input.shape.begin() + (hasBatchAxis() ? 1 : 0), input.shape.end()}}.text());
        }
        parts.insert(parts.end(), {targetAndBatchId(*this), mode == Mode::Training ? "train" : "",
                                   threads ? "t" + std::to_string(*threads) : ""});
        for (auto phrase : phrasesOf(*this)) {
            std::ranges::replace(phrase, ' ', '-');
            parts.push_back(lowerCase(phrase));
        }
    }
    parts.insert(parts.end(), {powerMode ? "mode-" + lowerCase(*powerMode) : "",
                               std::string(clocks ? nameOf(*clocks) : ""), python.value_or("")});
    return joinNonEmpty(parts, "-");
}

RuntimeInfo usualRuntimeOf(const Case& benchmark)
{
    const auto names = benchmark.source().runtimes();
    const auto suits = [&](const std::string& name) {
        return std::ranges::all_of(settingsTable(), [&](const Setting& setting) {
            return !setting.need.choosesRuntime || !isSet(setting.valueIn(benchmark)) ||
                   describeRuntime(name).can(setting.need.capability);
        });
    };
    const auto found = std::ranges::find_if(names, suits);
    return runtimeNamed(found != names.end() ? *found : names.front());
}

Case caseOfModel(const std::string& model, ModelSetup setup, Mode mode)
{
    Case benchmark{.model = model, .setup = std::move(setup), .mode = mode};
    benchmark.runtime = usualRuntimeOf(benchmark);
    if (const auto& inputs = benchmark.setup.inputs; !inputs.empty() && inputs.front().hasBatchAxis()) {
        benchmark.batch = static_cast<int>(std::min<std::int64_t>(inputs.front().shape.front(), limits::batch + 1));
    }
    return benchmark;
}

Case caseOfCommand(CommandLine command)
{
    const auto runsCommands = [](const RuntimeInfo& runtime) { return runtime.can(capability::command); };
    return {.runtime = runtimeNamed(std::ranges::find_if(runtimeDescriptions(), runsCommands)->name),
            .command = std::move(command),
            .durationS = limits::durationS,
            .warmupSteps = 0,
            .warmupS = 0};
}

std::string Plan::caseLabel(std::size_t caseIndex) const
{
    const auto& benchmark = cases.at(caseIndex);
    const auto hasSameSettings = [&](const Case& other) {
        return other.command == benchmark.command && other.derivedId() == benchmark.derivedId();
    };
    if (std::ranges::count_if(cases, hasSameSettings) == 1) {
        return labelBySettings(*this, benchmark);
    }
    auto copy = benchmark;
    const auto isCopy = [&](const Case& other) {
        copy.id = other.id;
        return other == copy && other.id.starts_with(other.derivedId());
    };
    if (std::ranges::count_if(cases, isCopy) != std::ranges::count_if(cases, hasSameSettings)) {
        return benchmark.id;
    }
    const auto number = std::ranges::count_if(std::span(cases).first(caseIndex + 1), hasSameSettings);
    return labelBySettings(*this, benchmark) + " (" + std::to_string(number) + ')';
}

std::string Plan::title() const
{
    if (cases.empty()) {
        return attachment ? "Watching " + attachment->label() : "Sensors";
    }
    if (isVerification(*this)) {
        return "Verification";
    }
    if (study) {
        return questionOf(*study);
    }
    if (search) {
        return "Best settings for " + search->goal + ": " + cases.front().subject();
    }
    return (testedCause ? "Test of " + *testedCause + ": " : "") +
           joinNonEmpty(
               {varies(cases, &Case::model) || varies(cases, &Case::command) ? severalWorkloadsText(cases) : "",
                describeSettings(cases, cases[0], false)},
               ", ");
}

} // namespace jetbench
