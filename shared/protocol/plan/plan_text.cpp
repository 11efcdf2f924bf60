#include "shared/protocol/plan/plan_text.h"

#include "shared/base/text.h"

namespace jetbench {
namespace {

/// Or a run of line ends could push the rest of a command out of sight.
std::string withControlsShown(std::string_view text)
{
    std::string shown;
    for (const char character : text) {
        const bool isControl = static_cast<unsigned char>(character) < ' ';
        shown += isControl ? std::string{'^', static_cast<char>(character + '@')} : std::string{character};
    }
    return shown;
}

} // namespace

bool isBuiltIn(const Case& benchmark)
{
    return !benchmark.isCommand() && benchmark.source().isOwn() && benchmark.setup == ModelSetup() && !benchmark.python;
}

std::string commandInFull(const CommandLine& command)
{
    std::vector<std::string> words(command.words.size());
    std::ranges::transform(command.words, words.begin(), [](const std::string& word) {
        return word.empty() || contains(word, " ") ? inQuotes(word) : word;
    });
    return joinNonEmpty(words, " ");
}

std::string workloadInFull(const Case& benchmark)
{
    if (!benchmark.isCommand()) {
        const auto& setup = benchmark.setup;
        std::vector<std::string> parts{benchmark.model,
                                       setup.checkpoint.value_or(""),
                                       setup.project.value_or(""),
                                       setup.data.value_or(""),
                                       setup.metric.value_or(""),
                                       setup.calibration.value_or(""),
                                       setup.prompts.value_or(""),
                                       setup.server.value_or(""),
                                       setup.endpoint.value_or(""),
                                       benchmark.python.value_or("")};
        parts.insert(parts.end(), setup.plugins.begin(), setup.plugins.end());
        for (const auto& [name, value] : benchmark.setup.arguments) {
            parts.push_back(joinNonEmpty({name, value}, "="));
        }
        return joinNonEmpty(parts, ", ");
    }
    std::vector<std::string> words;
    words.reserve(benchmark.command.environment.size() + 1);
    for (const auto& [name, value] : benchmark.command.environment) {
        words.push_back(name + '=' + inQuotes(value));
    }
    words.push_back(commandInFull(benchmark.command));
    words.push_back(benchmark.python ? "with " + *benchmark.python : "");
    return joinNonEmpty(words, " ") + (benchmark.command.folder ? " in " + *benchmark.command.folder : "");
}

std::string warningOfPickles(const Plan& plan)
{
    std::vector<std::string> files;
    for (const auto& benchmark : plan.cases) {
        const bool runsCode = formatOf(benchmark.source().kind).runsCode;
        for (const auto& file : {runsCode ? benchmark.model : "", benchmark.setup.checkpoint.value_or("")}) {
            if (!file.empty() && std::ranges::count(files, file) == 0) {
                files.push_back(file);
            }
        }
    }
    return files.empty()
               ? ""
               : withControlsShown(
                     "Loading a pickle or a similar file runs its code on the board: " + listInWords(files) + '.');
}

std::string planInFull(const Plan& plan)
{
    std::vector<std::string> lines;
    for (const auto& benchmark : plan.cases) {
        auto length =
            benchmark.durationS < limits::durationS ? formatNumber(benchmark.durationS) + " s" : "until it ends";
        length = plan.isPaired() || plan.search ? "as a paired run" : length;
        const auto repeats = benchmark.repeats > 1 ? ", " + std::to_string(benchmark.repeats) + " times" : "";
        lines.push_back(withControlsShown(
            joinNonEmpty({benchmark.derivedId() + ',', length + repeats + ':', workloadInFull(benchmark)}, " ")));
    }
    if (plan.search) {
        lines.push_back("A search varies their batch, threads, power mode and clocks for up to " +
                        formatShort(plan.search->timeLimitS) + " s.");
    }
    lines.push_back(warningOfPickles(plan));
    return plan.cases.empty() ? "Only the sensors, for " + formatNumber(plan.idleS) + " s." : joinNonEmpty(lines, "\n");
}

} // namespace jetbench
