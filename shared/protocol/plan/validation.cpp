#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/builtin_models.h"
#include "shared/protocol/plan/expected_speed.h"
#include "shared/protocol/plan/language_model.h"
#include "shared/protocol/plan/plan.h"
#include "shared/protocol/plan/purpose.h"
#include "shared/protocol/plan/settings_table.h"
#include "shared/protocol/plan/step_pattern.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace jetbench {
namespace {

void requireWithin(std::string_view setting, double value, double lowest, double highest)
{
    if (value >= lowest && value <= highest) {
        return;
    }
    const auto shown = [](double bound) {
        return bound > 0 && bound < 1 ? "0.01" : std::to_string(std::llround(bound));
    };
    throw badInput({.what = inQuotes(setting) + " must be from " + shown(lowest) + " to " + shown(highest) + "."});
}

void require(bool holds, Problem problem)
{
    if (!holds) {
        throw badInput(std::move(problem));
    }
}

void requireOneOf(const char* setting, const std::optional<std::string>& value, std::span<const std::string_view> names)
{
    if (value && std::ranges::count(names, *value) == 0) {
        throw badInput(
            {.what = inQuotes(setting) + " must be " + listInWords({names.begin(), names.end()}, "or") + "."});
    }
}

void validateCommand(const Case& benchmark)
{
    const auto& command = benchmark.command;
    require(!command.words.empty() && !command.words.front().empty(), {.what = "The command is empty."});
    require(benchmark.model.empty() && benchmark.setup == ModelSetup(),
            {.what = "A case runs a model or a command, not both."});
    require(!benchmark.findsLargestBatch, {.what = "JetBench cannot search for the largest batch of a command."});
    const auto unit = benchmark.option<std::string>("step_unit");
    require(!unit || (command.stepPattern && !StepPattern::isReady(*command.stepPattern)),
            {.what = "A step unit can only be used with your own step pattern.",
             .remedy = "Give such a pattern, or leave the unit out."});
    require(benchmark.option<std::string>("frame") != "", {.what = "A frame range needs a name."});
    if (command.stepPattern) {
        const StepPattern compiles(*command.stepPattern);
    }
}

/// Settings that the case's runtime has on no board. What depends on the device is found out in the run.
void validateRuntime(const Case& benchmark)
{
    const auto source = benchmark.source();
    const auto& runtime = benchmark.runtime;
    const auto names = source.runtimes();
    require(std::ranges::count(names, runtime.name) > 0,
            {.what = source.label() + " cannot run in " + runtime.name + ".",
             .remedy = "It runs in " + listInWords(names, "or") + "."});

    const auto refuseIf = [&](bool isRefused, const std::string& subject) {
        require(!isRefused, {.what = subject + " is not possible in " + runtime.name + "."});
    };
    for (const auto& setting : settingsTable()) {
        const auto value = setting.valueIn(benchmark);
        const auto choice = std::ranges::find(setting.choices, value, [](const auto& each) { return Json(each.name); });
        for (const auto& need : {setting.need, choice == setting.choices.end() ? Setting::Need() : choice->need}) {
            refuseIf(isSet(value) && !need.capability.empty() && !runtime.can(need.capability), need.subject);
        }
    }
    const bool isEngine = source.kind == ModelSource::Kind::Engine;
    refuseIf(benchmark.findsLargestBatch && benchmark.needsExport(),
             "The search for the largest batch of an exported model");
    refuseIf(benchmark.options.contains("gpu_memory_mib") && isEngine, "A memory cap for a prebuilt engine");
    require(!benchmark.options.contains("opset") || benchmark.needsExport(),
            {.what = "An opset is for a model that JetBench exports to ONNX.",
             .remedy = "Give a PyTorch model and the runtime onnxruntime or tensorrt, or leave the opset out."});
    require(benchmark.isReadyBuilt() || benchmark.target.precision != Precision::AsBuilt,
            {.what = "The precision as-built is only for prebuilt engines."});
}

void validateData(const Case& benchmark)
{
    const auto& setup = benchmark.setup;
    require(setup.data || (!setup.metric && !benchmark.options.contains("preprocess")),
            {.what = "A metric and preprocessing need data.", .remedy = "Give the data too, as with --data."});
    require(!setup.metric || benchmark.mode == Mode::Inference, {.what = "A metric can only be used for inference."});
    for (const auto* text : {&setup.data, &setup.metric}) {
        const FunctionInFile source(text->value_or(""));
        const bool isPython = text == &setup.metric || kindOfModelFile(source.path) == ModelSource::Kind::PythonFile;
        require(!*text || !isPython || isPythonName(source.function),
                {.what = inQuotes(text->value_or("")) + " does not name a function.",
                 .remedy = "Write it as FILE.py:NAME."});
    }
}

void validateModel(const Case& benchmark)
{
    using Kind = ModelSource::Kind;
    const auto source = benchmark.source();
    const auto& setup = benchmark.setup;
    const bool trains = benchmark.mode == Mode::Training;
    require(benchmark.command == CommandLine(),
            {.what = "A step pattern, a folder and an environment can only be used with a command, not with a model."});
    require(!source.isOwn() || !setup.data, {.what = "A built-in model has random weights, and takes no data.",
                                             .remedy = "Give a model of your own, such as timm:resnet18.a1_in1k."});
    require(!trains || !benchmark.options.contains("roofline"), {.what = "A roofline can only be used for inference."});
    require(source.kind != Kind::Probe || (benchmark.batch == 1 && setup.inputs.empty() && !benchmark.isProfiled),
            {.what = "A probe's work is fixed: it takes no batch, input or profile."});
    validateRuntime(benchmark);
    validateData(benchmark);
    validateLanguageModel(benchmark);
    require(!source.name.empty() || source.isTimmName() || (setup.arguments.empty() && !setup.checkpoint),
            {.what = "Arguments and a checkpoint can only be used with a Python class or function."});

    if (source.kind == Kind::Builtin) {
        const int smallest = builtinModel(benchmark.model).smallestTrainingBatch;
        require(setup.inputs.empty(),
                {.what = "A built-in model has a fixed input shape.", .remedy = "Only its batch can be set."});
        require(!trains || benchmark.batch >= smallest,
                {.what = benchmark.model + " cannot train at batch " + std::to_string(benchmark.batch) + ".",
                 .because = "Its batch normalisation needs more than one value per channel.",
                 .remedy = "Use batch " + std::to_string(smallest) + " or more."});
    }
}

void validateCase(Case benchmark)
{
    benchmark.runtime = runtimeNamed(benchmark.runtime.name); // A case from a recording would run in today's.

    for (const auto& setting : settingsTable()) {
        if (const auto value = setting.valueIn(benchmark); value.is_number()) {
            requireWithin(setting.field, value.get<double>(), setting.range.first, setting.range.second);
        }
        require(setting.isFor(benchmark) || !benchmark.options.contains(setting.field),
                {.what = setting.flag.name + " (" + inQuotes(setting.field) + " in a plan) does not go with a " +
                         (benchmark.isCommand() ? "command." : "model.") +
                         (setting.scope == Setting::Scope::LanguageModel ? " It is for language models." : "")});
    }
    if (benchmark.powerMode && trimmed(*benchmark.powerMode).empty()) {
        throw badInput({.what = "A power mode needs a name or a number."});
    }
    if (const auto expected = benchmark.option<std::string>("expect")) {
        ExpectedSpeed::parse(*expected);
    }
    require(benchmark.python != "", {.what = "The Python interpreter needs a name or a path."});
    if (benchmark.isCommand()) {
        validateCommand(benchmark);
    } else {
        validateModel(benchmark);
    }
}

void validatePairing(const Pairing& pairing, const std::vector<Case>& cases)
{
    requireWithin("margin_percent", pairing.marginPercent, 0.01, 100);
    requireWithin("time_limit_s", pairing.timeLimitS.value_or(1), 1, limits::durationS);
    requireWithin("gate_percent", pairing.gatePercent.value_or(0), -99, 1e6);
    requireWithin("turn_s", pairing.turnS.value_or(1), 0.01, 3600);
    requireWithin("round_s", pairing.roundS.value_or(1), 0.01, 3600);
    requireWithin("least_steps", pairing.leastSteps, 0, limits::warmupSteps);
    const auto requireSize = [](std::size_t count) {
        require(count >= 2 && count <= limits::pairedCases,
                {.what = "A paired run takes from 2 to 32 cases, not " + std::to_string(count) + ".",
                 .remedy = count < 2 ? "Give two models, commands or Pythons, or a list such as --threads 1,2." : ""});
    };
    for (const auto& group : pairing.groups) {
        requireSize(group.size());
        for (const auto& id : group) {
            require(std::ranges::count(cases, id, &Case::id) > 0 && std::ranges::count(group, id) == 1,
                    {.what = inQuotes(id) + " in \"groups\" must be the id of a case, once in its group."});
        }
    }
    if (pairing.groups.empty() && !pairing.onlyIfClose) {
        requireSize(cases.size());
    }
}

void validateSearch(const Search& search, const std::vector<Case>& cases)
{
    requireOneOf("goal", search.goal, goal::all);
    requireWithin("time_limit_s", search.timeLimitS, 1, limits::durationS);
    for (const auto& type : limitTypes) {
        const double limit = (search.limits.*type.value).value_or(1);
        require(limit > 0 && limit <= (type.isUpper ? 1e9 : 100),
                {.what = "The limit on " + std::string(type.label) + " must be above 0" +
                         (type.isUpper ? "." : ", and at most 100.")});
    }
    require(std::max({search.batches.size(), search.threads.size(), search.powerModes.size(), search.clocks.size()}) <=
                limits::cases,
            {.what = "A search takes at most 256 values of a setting."});
    for (const int batch : search.batches) {
        requireWithin("batch", batch, 1, limits::batch);
    }
    for (const int threads : search.threads) {
        requireWithin("threads", threads, 1, limits::threads);
    }
    for (const auto& clocks : search.clocks) {
        requireOneOf("clocks", clocks, std::array{nameOf(Clocks::Free), nameOf(Clocks::Locked)});
    }
    require(!cases.empty() && std::ranges::none_of(cases, &Case::isCommand),
            {.what = "A search for the best settings takes a model."});
    require(std::ranges::none_of(cases, &Case::findsLargestBatch),
            {.what = "A search takes batch sizes as numbers, and not max."});
}

} // namespace

void Plan::validate() const
{
    requireWithin("idle_s", idleS, 0, limits::durationS);
    requireWithin("sample_hz", sampleHz, 1, limits::sampleHz);
    if (cases.size() > limits::cases) {
        throw badInput({.what = "A plan may hold at most " + std::to_string(limits::cases) + " cases."});
    }
    requireOneOf("study", study, study::all);
    require(!testedCause || (cases.size() == 2 && !study),
            {.what = "A test must have two cases, and cannot also be a study."});
    require(!search || (!pairing && !study && !testedCause),
            {.what = "A search cannot also be a paired run, a study or a test."});
    if (attachment) {
        require(cases.empty(), {.what = "A plan that attaches to a program cannot have cases."});
        require(attachment->pid ? *attachment->pid > 0 && !attachment->name : !attachment->name.value_or("").empty(),
                {.what = "A program to attach to needs a process id above 0, or else a name."});
    }
    if (pairing) {
        validatePairing(*pairing, cases);
    }
    if (search) {
        validateSearch(*search, cases);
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

} // namespace jetbench
