#include "shared/plan/plan.h"

#include "shared/base/text.h"

#include <algorithm>

namespace jetbench {
namespace {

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
    const auto board =
        joinNonEmpty({part(&Case::powerMode, benchmark.powerMode ? "mode " + *benchmark.powerMode : ""),
                      part(&Case::clocks, benchmark.clocks ? std::string(nameOf(*benchmark.clocks)) + " clocks" : "")},
                     ", ");
    if (benchmark.isCommand()) {
        return joinNonEmpty({part(&Case::command, benchmark.subject()), board}, ", ");
    }
    const auto threads = benchmark.threads.value_or(0);
    return joinNonEmpty(
        {joinNonEmpty({part(&Case::model, benchmark.subject()), part(&Case::mode, std::string(nameOf(benchmark.mode)))},
                      " "),
         part(&Case::batch, "batch " + std::to_string(benchmark.batch)),
         part(&Case::threads, threads == 0 ? "" : std::to_string(threads) + (threads == 1 ? " thread" : " threads")),
         board},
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

std::string Target::label() const
{
    return std::string(device == Device::Cpu ? "CPU" : "GPU") + (precision == Precision::Fp16 ? " FP16" : "");
}

std::string Case::subject() const
{
    constexpr std::size_t longestSubject = 48;
    if (!isCommand()) {
        return ModelSource(model).label();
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

std::vector<std::string> Case::localFiles() const
{
    const ModelSource source(model);
    std::vector<std::string> files{source.isFile() ? source.location : "", setup.checkpoint.value_or("")};
    std::erase_if(files, [](const std::string& file) { return file.empty() || file.starts_with(onBoardPrefix); });
    return files;
}

std::string Case::derivedId() const
{
    std::vector<std::string> parts{subject()};
    if (!isCommand()) {
        parts.emplace_back(runtime == ModelSource(model).usualRuntime() ? "" : nameOf(runtime));
        for (const auto& input : setup.inputs) {
            parts.push_back(Input{.shape = {input.shape.begin() + 1, input.shape.end()}}.text());
        }
        parts.insert(parts.end(), {std::string(nameOf(target.device)), std::string(nameOf(target.precision)),
                                   "b" + std::to_string(batch), mode == Mode::Training ? "train" : "",
                                   threads ? "t" + std::to_string(*threads) : ""});
    }
    parts.insert(parts.end(),
                 {powerMode ? "mode-" + lowerCase(*powerMode) : "", std::string(clocks ? nameOf(*clocks) : "")});
    return joinNonEmpty(parts, "-");
}

Case caseOfModel(const std::string& model, ModelSetup setup, Mode mode)
{
    const ModelSource source(model);
    Case benchmark{.model = model, .runtime = source.usualRuntime(), .setup = std::move(setup), .mode = mode};
    auto& inputs = benchmark.setup.inputs;
    if (inputs.empty() && source.kind != ModelSource::Kind::Builtin && source.kind != ModelSource::Kind::Onnx) {
        inputs.push_back({.shape = {1, 3, 224, 224}});
    }
    if (!inputs.empty() && !inputs.front().shape.empty()) {
        benchmark.batch = static_cast<int>(std::min<std::int64_t>(inputs.front().shape.front(), limits::batch + 1));
    }
    return benchmark;
}

Case caseOfCommand(CommandLine command)
{
    return {.runtime = Runtime::Command,
            .command = std::move(command),
            .durationS = limits::durationS,
            .warmupSteps = 0,
            .warmupS = 0};
}

std::string Plan::caseLabel(std::size_t caseIndex) const
{
    const auto& benchmark = cases.at(caseIndex);
    const auto hasSameSettings = [&](const Case& other) { return other.derivedId() == benchmark.derivedId(); };
    if (std::ranges::count_if(cases, hasSameSettings) > 1) {
        return benchmark.id;
    }
    const auto settings = describeSettings(cases, benchmark, true);
    const bool isNamed = varies(cases, &Case::command);
    return benchmark.isCommand() && isNamed
               ? settings
               : joinNonEmpty({benchmark.isCommand() ? "The command" : benchmark.target.label(), settings}, ", ");
}

std::string Plan::title() const
{
    if (cases.empty()) {
        return "Sensors";
    }
    return joinNonEmpty({varies(cases, &Case::model) || varies(cases, &Case::command) ? "Several workloads" : "",
                         describeSettings(cases, cases[0], false)},
                        ", ");
}

} // namespace jetbench
