#include "gui/cli/grammar.h"

#include "gui/cli/figure_grammar.h"
#include "gui/cli/run_grammar.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/builtin_models.h"
#include "shared/protocol/plan/purpose.h"
#include "shared/protocol/plan/settings_table.h"

#include <QRegularExpression>

namespace jetbench::cli {
namespace {

void addPlaceOptions(CLI::App& command, Arguments& arguments)
{
    command.add_option("--ssh-config", arguments.login.sshConfigFile, "Use this file instead of ~/.ssh/config")
        ->type_name("FILE");
    command.add_option("--sysroot", arguments.sysroot, "Read sensors and identity from this tree on the board")
        ->type_name("DIR");
}

CLI::App* addBoardCommand(CLI::App& app, const std::string& name, const std::string& description, Arguments& arguments)
{
    auto* command = app.add_subcommand(name, description);
    const bool takesSeveral = name == "run" || name == "watch";
    auto* board =
        command
            ->add_option("--board", arguments.boards,
                         std::string("local, a saved board, an SSH alias or [user@]host[:port]") +
                             (takesSeveral ? "; may be repeated, and -o is then a folder" : ""))
            ->allow_extra_args(false)
            ->expected(1, takesSeveral ? -1 : 1)
            ->multi_option_policy(takesSeveral ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::Throw)
            ->type_name("B");
    const bool takesFleet = takesSeveral || name == "check" || name == "verify" || name == "study";
    auto* inventory = command
                          ->add_option("--inventory", arguments.inventory.path,
                                       takesFleet ? "An Ansible inventory, in place of --board; -o is then a folder"
                                                  : "An Ansible inventory, of which --limit picks one host")
                          ->excludes(board)
                          ->type_name("FILE");
    command->add_option("--limit", arguments.inventory.limit, "Use only the inventory's hosts that match this pattern")
        ->needs(inventory)
        ->type_name("PATTERN");
    auto* hostKey =
        addRepeatable(*command, "--host-key", "SHA256:...", "Trust a new board if its host key has this fingerprint",
                      [&](const std::string& key) { arguments.hostKeys.push_back(key); });
    command
        ->add_flag("--accept-changed-key", arguments.acceptsChangedKey,
                   "Trust that key even if the address had a different key before")
        ->needs(hostKey);
    auto* sudo = command->add_flag("--sudo", arguments.login.allowsRoot,
                                   "Allow root, for root-only sensors, clocks and power modes");
    command->add_flag("--password-stdin", arguments.readsSudoPassword, "Read sudo's password from standard input")
        ->needs(sudo);
    addPlaceOptions(*command, arguments);
    return command;
}

CLI::Option* addOutput(CLI::App& command, Arguments& arguments, const std::string& description)
{
    auto* output = command.add_option("-o,--output", arguments.output, description)->required()->type_name("FILE");
    command.add_flag("--force", arguments.replacesOutput, "Replace the output if it exists");
    return output;
}

CLI::App* addStudy(CLI::App& app, Arguments& arguments)
{
    auto* command = addBoardCommand(app, "study", "Answer a common question about a board or a model", arguments);
    std::string questions = "Studies:";
    for (const auto id : study::all) {
        questions.append("\n  ").append(id).append(18 - id.size(), ' ').append(questionOf(id));
    }
    command->footer(questions);
    command->add_option("NAME", arguments.study, "One of the studies below")
        ->required()
        ->check(CLI::IsMember(std::vector<std::string>(study::all.begin(), study::all.end())).description(""))
        ->type_name("");
    command
        ->add_option("--duration", arguments.request.durationS, "Seconds measured per case (default: the study's own)")
        ->type_name("S");
    for (auto* option : addModelOptions(*command, arguments.request)) {
        option->group("Your own model, in place of the study's");
        if (option != command->get_option("--model")) {
            option->needs("--model");
        }
    }
    addOutput(*command, arguments, "The .jbench recording to write. The answer's plot goes beside it, as .png");
    return command;
}

CLI::App* addWatch(CLI::App& app, Arguments& arguments)
{
    auto* command = addBoardCommand(app, "watch", "Record the sensors, and a program that already runs", arguments);
    command
        ->add_option("--duration", arguments.watchS, "Seconds to record (default: until Ctrl+C, or the program's end)")
        ->type_name("S");
    auto* pid =
        command->add_option("--pid", arguments.attachment.pid, "Follow this process and its children, per thread")
            ->type_name("N");
    command->add_option("--process", arguments.attachment.name, "Follow the process with this program or script name")
        ->excludes(pid)
        ->type_name("NAME");
    return command;
}

CLI::App* addMark(CLI::App& app, Arguments& arguments)
{
    auto* command = app.add_subcommand("mark", "Add a named marker to a recording");
    command->add_option("--at", arguments.marker.timeS, "Seconds from the start of the recording")
        ->required()
        ->type_name("S");
    command->add_option("--name", arguments.marker.name, "The text of the marker")->required()->type_name("TEXT");
    return command;
}

void addInterval(CLI::App& command, Arguments& arguments, const std::string& subject)
{
    command.add_option("--from", arguments.fromS, subject + " from this time, in seconds")->type_name("S");
    command.add_option("--to", arguments.toS, subject + " up to this time, in seconds")->type_name("S");
}

CLI::App* addCompare(CLI::App& app, Arguments& arguments)
{
    auto* command = app.add_subcommand("compare", "Compare recordings with the first one, and list their differences");
    command->add_option("FILES", arguments.files, "The baseline A, and then B and up to six more")
        ->required()
        ->type_name("");
    addGateOptions(*command, arguments.gate);
    addOutput(*command, arguments, "Also save it as .html, .md, .csv, .png, .svg or .pdf")->required(false);
    return command;
}

} // namespace

void describeCommandLine(CLI::App& app, Arguments& arguments)
{
    app.name("jetbench");
    app.description("Benchmarks deep learning on NVIDIA Jetson boards. Without a subcommand it opens the window.");
    app.set_version_flag("--version", "jetbench " JETBENCH_VERSION);
    app.add_option("FILE", arguments.files, "Recordings, logs or a model to open in the window")->type_name("");
    addPlaceOptions(app, arguments);
    app.require_subcommand(0, 1);

    auto* check = addBoardCommand(app, "check", "Identify a board, and check what it can run", arguments);
    addOutput(*check, arguments, "With --inventory, the folder for the summary")
        ->required(false)
        ->needs("--inventory")
        ->type_name("FOLDER");
    auto* verify = addBoardCommand(app, "verify", "Check JetBench against other tools on a board", arguments);
    addOutput(*verify, arguments, "The folder for the report and a copy of the sensors' files")->type_name("FOLDER");
    auto* inspect =
        addBoardCommand(app, "inspect", "Identify a model, and list the board's runtimes that can run it", arguments);
    addModels(*inspect, arguments.request)->required();
    addLanguageModelOptions(*inspect, arguments.request);
    auto* watch = addWatch(app, arguments);
    auto* run = addBoardCommand(app, "run", "Run a model, a plan, or the command after --, and record it", arguments);
    addRunOptions(*run, arguments);
    addPairingOptions(*run, arguments);
    addGateOptions(*run, arguments.gate);
    auto* tune = addBoardCommand(app, "tune", "Find a model's best settings for a goal, within limits", arguments);
    addCaseOptions(*tune, arguments);
    tune->get_option("--model")->required();
    addSearchOptions(*tune, arguments);
    auto* study = addStudy(app, arguments);
    auto* test = addBoardCommand(app, "test", "Confirm or refute a recording's finding with a paired run", arguments);
    test->add_option("--finding", arguments.finding,
                     "The finding's id (default: the testable finding that costs most time)")
        ->type_name("ID");
    test->add_flag("--yes", arguments.isConfirmed, "Run the recording's own command or model without asking");
    auto* collect =
        addBoardCommand(app, "collect", "Follow or download a run that continued without a connection", arguments);
    collect->add_option("FILE", arguments.output, "The unfinished recording to continue, or a new file")
        ->required()
        ->type_name("");
    collect->add_option("--run", arguments.runId, "For a new file, which run (default: the board's only one)")
        ->type_name("ID");
    auto* clean = addBoardCommand(app, "clean", "Remove all of JetBench's files from a board", arguments);
    clean->add_flag("--force", arguments.isConfirmed,
                    "Also remove runs that were not collected, and end runs that hang");
    auto* import = app.add_subcommand("import", "Explain a log of tegrastats, jtop, trtexec, DeepStream or YOLO");
    import
        ->add_option_function<std::string>(
            "LOG", [&](const std::string& file) { arguments.files = {file}; }, "The log, or - for standard input")
        ->required()
        ->type_name("");
    import
        ->add_option("--interval", arguments.logIntervalMs,
                     "Milliseconds between the lines of a log without times (default: 1000)")
        ->type_name("MS");
    auto* report = app.add_subcommand("report", "Print the results in a recording");
    auto* save = app.add_subcommand("export", "Save a recording's plots, report or data");
    auto* compare = addCompare(app, arguments);
    auto* fleet = app.add_subcommand("fleet", "Summarise recordings of many boards, and mark the outliers");
    fleet->add_option("FILES", arguments.files, "A recording of each board")->required()->type_name("");
    addOutput(*fleet, arguments, "Also save it as .html, .csv, .json, .png, or .xml for JUnit")->required(false);
    auto* mark = addMark(app, arguments);
    addInterval(*report, arguments, "Report frames, stages and hotspots");
    addInterval(*save, arguments, "Plot the timeline or the flame graph");
    addFigureOptions(*save, arguments);
    addFigureOptions(*compare, arguments);
    addInterval(*compare, arguments, "Plot the overlaid timelines");
    for (auto* command : {save, compare}) {
        command->add_flag("--anonymous", arguments.isAnonymous, "Leave out host names, user names and paths");
    }

    for (auto* command : {check, verify, inspect, run, tune, study, test}) {
        const std::string usePython = "The Python interpreter on the board that has your packages";
        if (command == run) {
            addRepeatable(*run, "--python", "PATH", usePython,
                          [&](const std::string& path) { arguments.request.pythons.push_back(path); });
        } else {
            command->add_option("--python", arguments.python, usePython)->type_name("PATH");
        }
        command
            ->add_option("--container", arguments.container,
                         "Run in this running container, or in a new container of this image")
            ->type_name("NAME");
        command->add_flag("--clean-env", arguments.usesCleanEnvironment,
                          "Ignore the environment variables that your login shell sets");
    }
    for (auto* command : {check, verify, inspect, watch, run, tune, study, test, collect, report, compare, fleet}) {
        command->add_flag("--json", arguments.printsJson, "Print one JSON object");
    }
    for (auto* command : {test, report, save, mark}) {
        command
            ->add_option_function<std::string>(
                "FILE", [&](const std::string& file) { arguments.files = {file}; }, "A .jbench recording")
            ->required()
            ->type_name("");
    }
    for (auto* command : {check, verify, run, tune, study, test}) {
        command->add_flag("--wait", arguments.waitsIfBusy, "If another run is using the board, wait for it to end");
    }
    for (auto* command : {watch, run, tune}) {
        command
            ->add_option("--rate", arguments.sampleHz,
                         "Sample rate of clocks and GPU load in Hz, up to 100 (default: 20)")
            ->type_name("HZ");
    }
    for (auto* command : {watch, run, tune, test, import}) {
        addOutput(*command, arguments, "The .jbench recording to write");
    }
    addOutput(*save, arguments, "A .png, .svg, .pdf, .html, .md, .csv or .trace.json file");

    for (const auto& [command, subcommand] : {std::pair(check, Subcommand::Check),
                                              {verify, Subcommand::Verify},
                                              {inspect, Subcommand::Inspect},
                                              {watch, Subcommand::Watch},
                                              {run, Subcommand::Run},
                                              {tune, Subcommand::Tune},
                                              {study, Subcommand::Study},
                                              {test, Subcommand::Test},
                                              {collect, Subcommand::Collect},
                                              {clean, Subcommand::Clean},
                                              {import, Subcommand::Import},
                                              {mark, Subcommand::Mark},
                                              {report, Subcommand::Report},
                                              {save, Subcommand::Export},
                                              {compare, Subcommand::Compare},
                                              {fleet, Subcommand::Fleet}}) {
        command->callback([&arguments, chosen = subcommand] { arguments.subcommand = chosen; });
    }
}

} // namespace jetbench::cli
