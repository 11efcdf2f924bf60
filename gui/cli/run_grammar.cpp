#include "gui/cli/run_grammar.h"

#include "shared/base/text.h"
#include "shared/protocol/plan/builtin_models.h"
#include "shared/protocol/plan/settings_table.h"

#include <QRegularExpression>

namespace jetbench::cli {
namespace {

std::vector<std::string> choiceNamesOf(const Setting& setting)
{
    std::vector<std::string> names(setting.choices.size());
    std::ranges::transform(setting.choices, names.begin(), &Setting::Choice::name);
    return names;
}

CLI::Option* addSetting(CLI::App& command, const Setting& setting, Options& options)
{
    const auto& [name, valueName, help] = setting.flag;
    const auto take = [&options, &setting](auto value) { options[setting.field] = value; };
    // An empty value, as from --fps "$FPS", leaves the setting out.
    const auto takeNumber = [take](auto value) { value ? take(static_cast<double>(*value)) : void(); };
    if (setting.isList) {
        const auto takeLists = [take](const std::vector<std::string>& lists) {
            const auto list = joinNonEmpty(lists, ",");
            list.empty() ? void() : take(list);
        };
        return command.add_option_function<std::vector<std::string>>(name, takeLists, help)->type_name(valueName);
    }
    switch (setting.type) {
    case Setting::Type::Switch:
        return command.add_flag_function(name, [take](std::int64_t count) { take(count > 0); }, help);
    case Setting::Type::Whole:
        return command.add_option_function<std::optional<int>>(name, takeNumber, help)->type_name(valueName);
    case Setting::Type::Number:
        return command.add_option_function<std::optional<double>>(name, takeNumber, help)->type_name(valueName);
    default:
        auto* option = command.add_option_function<std::string>(name, take, help)->type_name(valueName);
        return setting.choices.empty() ? option : option->check(CLI::IsMember(choiceNamesOf(setting)));
    }
}

CLI::Option* addList(CLI::App& command, const std::string& name, RunRequest& request,
                     void (RunRequest::*set)(std::string_view), const std::string& description)
{
    const auto take = [&request, set](const std::vector<std::string>& lists) {
        (request.*set)(joinNonEmpty(lists, ","));
    };
    return command.add_option_function<std::vector<std::string>>(name, take, description)->type_name("N,");
}

/// It takes "5%" too.
void addPercent(CLI::App& command, const std::string& name, std::optional<double>& target, const std::string& help)
{
    const auto take = [name, &target](const std::string& text) {
        static const QRegularExpression percent(R"(^\s*\d{1,6}(\.\d+)?\s*%?\s*$)");
        if (!percent.match(QString::fromStdString(text)).hasMatch()) {
            throw badInput({.what = inQuotes(text) + " is not a valid limit for " + name + ".",
                            .remedy = "Give a percentage of 0 or more, such as 5 or 2.5."});
        }
        target = leadingNumber<double>(text);
    };
    command.add_option_function<std::string>(name, take, help)->type_name("PERCENT");
}

} // namespace

CLI::Option* addRepeatable(CLI::App& command, const std::string& name, const std::string& form,
                           const std::string& description, const std::function<void(const std::string&)>& take)
{
    return command.add_option_function<std::string>(name, take, description + "; may be repeated")
        ->trigger_on_parse()
        ->type_name(form);
}

CLI::Option* addModels(CLI::App& command, RunRequest& request)
{
    std::string builtIn;
    for (const auto& model : builtinModels()) {
        builtIn.append(model.name).append(", ");
    }
    return addRepeatable(
        command, "--model", "M",
        builtIn + "a model's file or folder, FILE.py:NAME, package.module:NAME, hf:NAME, timm:NAME or ollama:NAME",
        [&](const std::string& text) {
            (request.model.empty() ? request.model : request.otherModels.emplace_back()) = text;
        });
}

std::vector<CLI::Option*> addLanguageModelOptions(CLI::App& command, RunRequest& request)
{
    auto& setup = request.setup;
    std::vector options{
        command
            .add_option("--server", setup.server, "The board's llama-server, for a .gguf file (default: found in PATH)")
            ->type_name("PATH"),
        command
            .add_option("--endpoint", setup.endpoint,
                        "The URL of an OpenAI-style server or Ollama, as seen from the board; put any API key in "
                        "JETBENCH_API_KEY")
            ->type_name("URL"),
        command.add_option("--prompts", setup.prompts, "Your own prompts: one on each line, or JSON Lines")
            ->type_name("FILE"),
        addList(command, "--concurrency", request, &RunRequest::setConcurrency,
                "Concurrent requests to a language model (default: 1)")};
    for (const auto& setting : settingsTable()) {
        if (!setting.flag.name.empty() && setting.scope == Setting::Scope::LanguageModel) {
            options.push_back(addSetting(command, setting, request.options));
        }
    }
    return options;
}

std::vector<CLI::Option*> addCaseOptions(CLI::App& run, Arguments& arguments)
{
    auto& request = arguments.request;
    const auto setTargets = [&](const std::vector<std::string>& names) {
        request.targets.resize(names.size());
        std::ranges::transform(names, request.targets.begin(), parseTarget);
        arguments.namesTargets = true;
    };
    const auto setClocks = [&](const std::vector<std::string>& names) {
        for (const auto& name : names) {
            request.clocks.push_back(name == nameOf(Clocks::Free) ? Clocks::Free : Clocks::Locked);
        }
    };
    std::vector<std::string> runtimes;
    for (const auto& runtime : runtimeDescriptions()) {
        if (!runtime.models.empty()) {
            runtimes.push_back(runtime.name);
        }
    }

    const auto ofModel = addModelOptions(run, request);
    std::vector settings{
        run.add_option_function<std::vector<std::string>>(
               "--on", setTargets,
               "The cases to run: any of cpu, gpu, gpu-fp16, gpu-tf32, gpu-bf16, gpu-int8, dla-fp16, dla-int8, "
               "cpu-fp16, cpu-bf16 (default: the first three)")
            ->delimiter(',')
            ->type_name("CASE,"),
        run.add_flag_callback(
            "--train", [&] { request.mode = Mode::Training; }, "Time training steps instead of inference"),
        addList(run, "--batch", request, &RunRequest::setBatches,
                "Batch sizes, or max for the largest that fits (default: 1, or the model's usual size for training)"),
        addList(run, "--threads", request, &RunRequest::setThreads, "CPU threads (default: chosen by the runtime)"),
        run.add_option_function<std::vector<std::string>>(
               "--clocks", setClocks,
               "Run with free or locked clocks, or both; pinned means locked (default: unchanged)")
            ->delimiter(',')
            ->check(CLI::IsMember({"free", "locked", "pinned"}))
            ->type_name(""),
        run.add_option("--power-mode", request.powerModes,
                       "Run in these nvpmodel modes, by name or number (default: unchanged)")
            ->delimiter(',')
            ->type_name("MODE,"),
        run.add_option("--runtime", request.runtime,
                       "The runtime that runs the model (default: chosen by the model's format)")
            ->check(CLI::IsMember(runtimes))
            ->type_name("")};
    settings.insert(settings.end(), ofModel.begin(), ofModel.end());
    for (const auto& setting : settingsTable()) {
        if (!setting.flag.name.empty() && setting.scope != Setting::Scope::LanguageModel) {
            settings.push_back(addSetting(run, setting, request.options));
        }
    }
    std::ranges::copy(addLanguageModelOptions(run, request), std::back_inserter(settings));
    run.get_option("--concurrency")->excludes("--batch");

    return settings;
}

void addRunOptions(CLI::App& run, Arguments& arguments)
{
    auto& request = arguments.request;
    auto settings = addCaseOptions(run, arguments);
    settings.insert(
        settings.end(),
        {addRepeatable(run, "--command", "LINE", "A command, split into words as a shell would",
                       [&](const std::string& line) { arguments.commands.push_back(parseCommandLine(line)); }),
         run.add_option("--step-pattern", request.command.stepPattern,
                        "How to read step times from a command's output: keras, tqdm, tf_cnn_benchmarks, ultralytics, "
                        "yolov5, deepstream, gstreamer, or a regular expression whose first group is the step time and "
                        "whose named groups are stages")
             ->type_name("REGEX"),
         run.add_option("--folder", request.command.folder, "A command's working folder on the board")
             ->type_name("DIR"),
         addRepeatable(run, "--env", "NAME=VALUE", "A command's environment variable",
                       [&](const std::string& text) {
                           const auto [name, value] = parseAssignment(text);
                           request.command.environment[name] = value;
                       }),
         run.add_option("--duration", request.durationS,
                        "Seconds measured per case (default: 10; a command runs until it ends)")
             ->type_name("S"),
         run.add_option("--repeats", request.repeats,
                        "How often to run each case, each time in a new process; the cases alternate (default: 1)")
             ->type_name("N")});
    run.add_option("--save-plan", arguments.planToSave, "Also write the cases as a plan")->type_name("FILE");
    auto* plan = run.add_option("--plan", arguments.planFile, "Run the cases of this plan instead")->type_name("FILE");
    for (auto* setting : settings) {
        plan->excludes(setting);
    }
}

void addPairingOptions(CLI::App& run, Arguments& arguments)
{
    auto* paired =
        run.add_flag("--paired", arguments.isPaired,
                     "Compare each case with the first by alternating quickly between them, until the result is clear");
    run.add_flag("--settle", arguments.settles,
                 "Run the cases in order, and then do a paired run of those whose results are close")
        ->excludes(paired);
    addPercent(run, "--margin", arguments.marginPercent,
               "In a paired run, count a change smaller than this as no change (default: 3)");
    run.add_option("--time-limit", arguments.timeLimitS,
                   "Seconds for the paired run (default: 120, or ten rounds if those take longer)")
        ->type_name("S");
}

void addGateOptions(CLI::App& command, GateLimits& gate)
{
    addPercent(command, "--fail-if-slower", gate.p50Percent,
               "Exit with 4 if a case is slower than its baseline by clearly more than this");
    addPercent(command, "--fail-if-p99-slower", gate.p99Percent, "Like --fail-if-slower, for p99 latency");
    addPercent(command, "--fail-if-more-memory", gate.memoryPercent, "Like --fail-if-slower, for peak memory");
    addPercent(command, "--fail-if-more-energy", gate.energyPercent, "Like --fail-if-slower, for energy per sample");
    command.add_flag("--fail-if-inconclusive", gate.failsIfUndecided,
                     "Exit with 5 if it is unclear whether a limit is exceeded");
}

void addSearchOptions(CLI::App& tune, Arguments& arguments)
{
    auto& search = arguments.search;
    tune.add_option("--goal", search.goal, "What to optimise")
        ->required()
        ->check(CLI::IsMember(std::vector<std::string>(goal::all.begin(), goal::all.end())))
        ->type_name("");
    tune.add_option("--time-limit", search.timeLimitS, "Seconds for the search (default: 600)")->type_name("S");
    for (const auto& type : limitTypes) {
        const auto help = std::string(type.isUpper ? "The highest " : "The lowest ") + type.label + " that you accept";
        type.isUpper ? void(tune.add_option(type.flag, search.limits.*type.value, help)->type_name(type.valueName))
                     : addPercent(tune, type.flag, search.limits.*type.value, help + ", on your --data");
    }
    for (const auto& [name, help] : std::initializer_list<std::pair<const char*, const char*>>{
             {"--model", "A built-in model, a model's file or folder, FILE.py:NAME, hf:NAME, timm:NAME or ollama:NAME"},
             {"--on", "Try only these cases (default: cpu, gpu, gpu-fp16, and gpu-int8 if it is calibrated)"},
             {"--batch", "Try only these batch sizes (default: 1 to 64, or 1 for latency)"},
             {"--concurrency", "Try only these numbers of concurrent requests (default: 1 to 8, or 1 for latency)"},
             {"--threads", "Try only these thread counts on the CPU (default: from 1 to all cores)"},
             {"--clocks", "Try only these clock settings (default: unchanged, and with --sudo also locked)"},
             {"--power-mode", "Try only these nvpmodel modes (default: the current mode, or all modes with --sudo)"},
             {"--runtime", "Try only this runtime (default: all that can run the model)"}}) {
        tune.get_option(name)->description(help);
    }
}

std::vector<CLI::Option*> addModelOptions(CLI::App& run, RunRequest& request)
{
    auto& setup = request.setup;
    return {
        addModels(run, request),
        addRepeatable(run, "--input", "[NAME=]1x3x224x224[:TYPE]",
                      "The shape of an input of your model (default: from the model's file)",
                      [&](const std::string& text) { setup.inputs.push_back(Input::parse(text)); }),
        addRepeatable(run, "--arg", "NAME=VALUE", "An argument of your model's constructor",
                      [&](const std::string& text) {
                          const auto [name, value] = parseAssignment(text);
                          setup.arguments[name] = jsonOfTypedValue(value);
                      }),
        run.add_option("--checkpoint", setup.checkpoint, "Weights for your Python model")->type_name("FILE"),
        run.add_option("--project", setup.project, "The folder of the code that the model imports (default: automatic)")
            ->type_name("DIR"),
        run.add_option("--data", setup.data,
                       "Real inputs, for timing and accuracy: an .npz file, a folder of pictures, or FILE.py:NAME")
            ->type_name("DATA"),
        run.add_option("--metric", setup.metric, "Your own metric: a function of the outputs and the labels")
            ->type_name("FILE.py:NAME"),
        run.add_option("--calibration", setup.calibration, "TensorRT's calibration cache, for INT8")->type_name("FILE"),
        addRepeatable(run, "--plugin", "FILE", "A library of TensorRT plug-ins",
                      [&](const std::string& file) { setup.plugins.push_back(file); })};
}

} // namespace jetbench::cli
