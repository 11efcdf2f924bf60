#include "gui/cli/arguments.h"

#include "gui/cli/grammar.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/settings_table.h"

namespace jetbench::cli {
namespace {

/// Nothing may be silently ignored.
void requireOneWorkload(const CLI::App& run, const Arguments& arguments)
{
    if (arguments.request.command.words.empty()) {
        if (!arguments.planFile && arguments.request.model.empty()) {
            throw badInput(
                {.what = "There is nothing to run.", .remedy = "Give --model or --plan, or a command after --."});
        }
        for (const auto& setting : settingsTable()) {
            if (!setting.flag.name.empty() && setting.scope == Setting::Scope::Command &&
                run.count(setting.flag.name) > 0) {
                throw badInput({.what = setting.flag.name + " does not go with a model."});
            }
        }
        return;
    }
    std::vector<std::string> options{"--plan",    "--model",  "--input",    "--arg",         "--checkpoint",
                                     "--runtime", "--on",     "--train",    "--batch",       "--threads",
                                     "--project", "--data",   "--metric",   "--calibration", "--plugin",
                                     "--prompts", "--server", "--endpoint", "--concurrency"};
    for (const auto& setting : settingsTable()) {
        // Released scripts may pass --opset, which a command has no use for.
        if (!setting.flag.name.empty() && setting.flag.name != "--opset" && !setting.isFor(caseOfCommand({}))) {
            options.push_back(setting.flag.name);
        }
    }
    for (const auto& option : options) {
        if (run.count(option) > 0) {
            throw badInput({.what = option + " does not go with a command."});
        }
    }
}

/// The commands of --command join the one after --, and share its pattern, folder and variables.
void gatherCommands(Arguments& arguments)
{
    auto& request = arguments.request;
    for (auto command : arguments.commands) {
        command.stepPattern = request.command.stepPattern;
        command.folder = request.command.folder;
        command.environment.insert(request.command.environment.begin(), request.command.environment.end());
        request.otherCommands.push_back(std::move(command));
    }
    if (request.command.words.empty() && !request.otherCommands.empty()) {
        request.command = request.otherCommands.front();
        request.otherCommands.erase(request.otherCommands.begin());
    }
}

void gatherPythons(Arguments& arguments)
{
    auto& pythons = arguments.request.pythons;
    if (pythons.size() == 1) {
        arguments.python = std::exchange(pythons, {}).front();
    } else if (!pythons.empty() && arguments.planFile) {
        throw badInput(
            {.what = "A plan runs in one Python.", .remedy = "Give its cases the field \"python\" instead."});
    }
}

/// For the build and for the shells' completion scripts.
std::optional<std::string> answerToTool(const CLI::App& app, const std::vector<std::string>& words)
{
    if (words.size() == 2 && words[1] == "--print-manual") {
        return manualPage(app);
    }
    if (words.size() > 2 && words[1] == "--complete") {
        const auto offers = completions(app, std::span(words).subspan(2));
        return offers.empty() ? "" : joinNonEmpty(offers, "\n") + '\n';
    }
    return std::nullopt;
}

/// CLI11 would add to each option all that it needs or excludes, which buries the descriptions.
struct PlainHelp : CLI::Formatter {
    std::string make_option_opts(const CLI::Option* option) const override
    {
        const auto form = valueFormOf(*option);
        return (form.empty() ? "" : ' ' + form) + (option->get_required() ? " (required)" : "");
    }
};

} // namespace

std::variant<Arguments, ExitStatus> parseArguments(int count, const char* const* words)
{
    CLI::App app;
    app.formatter(std::make_shared<PlainHelp>());
    Arguments arguments;
    describeCommandLine(app, arguments);
    if (const auto answer = answerToTool(app, {words, words + count})) {
        std::cout << *answer;
        return ExitStatus::Done;
    }
    // The command's words are taken as they are; the parser would look into brackets and commas.
    const std::span all(words, count);
    if (const auto dashes = std::ranges::find(all, std::string_view("--"));
        count > 1 && all[1] == std::string_view("run") && dashes != all.end()) {
        arguments.request.command.words.assign(dashes + 1, all.end());
        count = static_cast<int>(dashes - all.begin());
    }
    try {
        app.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitStatus::Done : ExitStatus::BadInput;
    }
    if (const auto chosen = app.get_subcommands(); !chosen.empty() &&
                                                   chosen.front()->get_option_no_throw("--board") != nullptr &&
                                                   arguments.boards.empty() && arguments.inventory.path.empty()) {
        throw badInput({.what = "--board is required.", .remedy = "For many boards, give --inventory instead."});
    }
    if (arguments.subcommand == Subcommand::Run) {
        gatherCommands(arguments);
        gatherPythons(arguments);
        requireOneWorkload(*app.get_subcommand("run"), arguments);
    }
    if (arguments.subcommand != Subcommand::Window && app.count("FILE") > 0) {
        throw badInput({.what = "There are words on the command line that belong to no option.",
                        .remedy = "See jetbench --help."});
    }
    return arguments;
}

} // namespace jetbench::cli
