#include "shared/plan/plan_json.h"

#include "shared/plan/object_reader.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <limits>

namespace jetbench {
namespace {

constexpr std::size_t maximumPlanBytes = 1U << 20U;

/// A case with the defaults of its workload.
Case readWorkload(ObjectReader& reader)
{
    const auto model = reader.text("model").value_or("");
    ModelSetup setup{.arguments = reader.table("arguments", true), .checkpoint = reader.text("checkpoint")};
    std::ranges::transform(reader.texts("inputs"), std::back_inserter(setup.inputs), Input::parse);
    const CommandLine command{reader.texts("command"), reader.text("step_pattern"), reader.text("folder"),
                              reader.table("environment", false)};

    auto benchmark = command.words.empty() ? caseOfModel(model, setup) : caseOfCommand(command);
    // Settings of the other kind are kept, so that the plan is refused rather than half obeyed.
    benchmark.command = command;
    if (benchmark.isCommand()) {
        benchmark.model = model;
        benchmark.setup = setup;
    }
    benchmark.runtime = reader
                            .optionalChoice("runtime", {Runtime::LibTorch, Runtime::Python, Runtime::OnnxRuntime,
                                                        Runtime::TensorRt, Runtime::Command})
                            .value_or(benchmark.runtime);
    return benchmark;
}

void readTarget(ObjectReader& reader, Case& benchmark)
{
    using enum Precision;
    const bool isEngine = ModelSource(benchmark.model).kind == ModelSource::Kind::Engine;
    benchmark.target = {reader.optionalChoice("device", {Device::Cpu, Device::Gpu, Device::Dla})
                            .value_or(benchmark.runtime == Runtime::TensorRt ? Device::Gpu : Device::Cpu),
                        reader.optionalChoice("precision", {Fp32, Fp16, Tf32, Bf16, Int8, AsBuilt})
                            .value_or(isEngine ? AsBuilt : Fp32)};
}

Tuning readTuning(ObjectReader& reader)
{
    return {reader.wholeNumber("gpu_memory_mib"),
            reader.optionalChoice("copy", {Copy::Pageable, Copy::Pinned}),
            reader.isTrue("autotune"),
            reader.optionalChoice("provider", {Provider::Cuda, Provider::TensorRt}),
            reader.number("fps"),
            reader.wholeNumber("opset")};
}

template <typename Enum>
Json jsonNameOf(const std::optional<Enum>& choice)
{
    return choice ? Json(nameOf(*choice)) : Json();
}

Json workloadJson(const Case& benchmark)
{
    if (benchmark.isCommand()) {
        const auto& command = benchmark.command;
        return {{"command", command.words},
                {"step_pattern", jsonOf(command.stepPattern)},
                {"folder", jsonOf(command.folder)},
                {"environment", command.environment}};
    }
    const auto& tuning = benchmark.tuning;
    Json json{{"model", benchmark.model},
              {"checkpoint", jsonOf(benchmark.setup.checkpoint)},
              {"largest_batch", benchmark.findsLargestBatch},
              {"gpu_memory_mib", jsonOf(tuning.gpuMemoryMib)},
              {"copy", jsonNameOf(tuning.copy)},
              {"autotune", tuning.autotunes},
              {"provider", jsonNameOf(tuning.provider)},
              {"fps", jsonOf(tuning.fps)},
              {"opset", jsonOf(tuning.opset)},
              {"profile", benchmark.isProfiled}};
    for (const auto& input : benchmark.setup.inputs) {
        json["inputs"].push_back(input.text());
    }
    for (const auto& [name, value] : benchmark.setup.arguments) {
        json["arguments"][name] = Json::parse(value);
    }
    return json;
}

/// The plan's files are where the plan is, wherever it is run from.
void anchorFiles(Case& benchmark, const std::filesystem::path& folder)
{
    for (const auto& file : benchmark.localFiles()) {
        auto& text = benchmark.setup.checkpoint == file ? benchmark.setup.checkpoint.emplace(file) : benchmark.model;
        text.replace(0, file.size(), file.starts_with("~/") ? file : (folder / file).string());
    }
}

Case readCase(ObjectReader reader, UnknownFields unknownFields)
{
    auto benchmark = readWorkload(reader);
    benchmark.id = reader.text("id").value_or("");
    readTarget(reader, benchmark);
    benchmark.mode = reader.choice("mode", {Mode::Inference, Mode::Training});
    benchmark.batch = reader.wholeNumber("batch").value_or(benchmark.batch);
    benchmark.findsLargestBatch = reader.isTrue("largest_batch");
    benchmark.tuning = readTuning(reader);
    benchmark.isProfiled = reader.isTrue("profile");
    benchmark.threads = reader.wholeNumber("threads");
    benchmark.clocks = reader.optionalChoice("clocks", {Clocks::Free, Clocks::Pinned});
    benchmark.powerMode = reader.textOrWholeNumber("power_mode");
    benchmark.durationS = reader.number("duration_s").value_or(benchmark.durationS);
    benchmark.repeats = reader.wholeNumber("repeats").value_or(benchmark.repeats);
    benchmark.warmupSteps = reader.wholeNumber("warmup_steps").value_or(benchmark.warmupSteps);
    benchmark.warmupS = reader.number("warmup_s").value_or(benchmark.warmupS);
    benchmark.timeoutS = reader.number("timeout_s").value_or(benchmark.timeoutS);
    reader.finish(unknownFields);
    reader.require(!benchmark.model.empty() || benchmark.isCommand(), "model", "given");
    if (benchmark.id.empty()) {
        benchmark.id = benchmark.derivedId();
    }
    return benchmark;
}

Plan readPlan(const Json& json, UnknownFields unknownFields)
{
    ObjectReader reader(json, "the plan");
    const auto version = reader.wholeNumber("version").value_or(0);
    if (version > planVersion) {
        throw badInput({.what = "The plan has version " + std::to_string(version) + ", newer than this JetBench reads.",
                        .remedy = "Update JetBench."});
    }
    Plan plan;
    plan.idleS = reader.number("idle_s").value_or(plan.idleS);
    plan.sampleHz = reader.wholeNumber("sample_hz").value_or(plan.sampleHz);
    plan.study = reader.text("study");
    plan.testedCause = reader.text("test");
    const auto* cases = reader.find("cases");
    reader.finish(unknownFields);
    reader.require(version == planVersion, "version", std::to_string(planVersion));
    reader.require(cases != nullptr && cases->is_array() && cases->size() <= limits::cases, "cases",
                   "a list of at most " + std::to_string(limits::cases) + " cases");
    for (const auto& entry : *cases) {
        const auto place = "case " + std::to_string(plan.cases.size() + 1);
        try {
            plan.cases.push_back(readCase({entry, place}, unknownFields));
            if (unknownFields == UnknownFields::Refuse) { // Here, where the message can still say which one it is.
                Plan{.cases = {plan.cases.back()}}.validate();
            }
        } catch (const Failure& failure) {
            auto problem = failure.problem();
            throw badInput(contains(problem.what, place) ? problem
                                                         : Problem{"In " + place + " of the plan: " + problem.what,
                                                                   problem.because, problem.remedy});
        }
    }
    return plan;
}

/// A field given twice is ambiguous, and the library would silently keep the last.
Json parseStrictly(std::string_view text)
{
    constexpr int maximumDepth = 8;
    std::vector<std::vector<std::string>> namesByObject;
    return Json::parse(
        text,
        [&](int depth, Json::parse_event_t event, Json& parsed) {
            if (depth > maximumDepth) {
                throw badInput({.what = "The plan is nested more than 8 levels deep."});
            }
            if (event == Json::parse_event_t::object_start) {
                namesByObject.emplace_back();
            } else if (event == Json::parse_event_t::object_end) {
                namesByObject.pop_back();
            } else if (event == Json::parse_event_t::key) {
                auto& names = namesByObject.back();
                const auto name = parsed.get<std::string>();
                if (std::ranges::find(names, name) != names.end()) {
                    throw badInput({.what = "The plan gives " + inQuotes(name) + " twice in one object."});
                }
                if (names.size() > limits::cases) {
                    throw badInput({.what = "An object in the plan has too many fields."});
                }
                names.push_back(name);
            }
            return true;
        },
        true, true);
}

} // namespace

Plan parsePlan(std::string_view text)
{
    try {
        auto plan = readPlan(parseStrictly(text), UnknownFields::Refuse);
        plan.validate();
        return plan;
    } catch (const Json::exception& error) {
        throw badInput({.what = "The plan is not valid JSON in UTF-8.",
                        .because = asSentence(textAfter(error.what(), "] ", "\n").value_or(error.what()))});
    }
}

Plan loadPlan(const std::filesystem::path& path)
{
    std::ifstream file(path, std::ios::binary);
    std::string text(maximumPlanBytes + 1, '\0');
    file.read(text.data(), std::ssize(text));
    if (!file.is_open() || file.bad()) {
        throw badInput(
            {.what = "Cannot read the plan " + inQuotes(path.string()) + ".", .because = systemErrorSentence(errno)});
    }
    text.resize(file.gcount());
    if (text.size() > maximumPlanBytes) {
        throw badInput({.what = "The plan " + inQuotes(path.string()) + " is larger than the limit of 1 MiB."});
    }
    auto plan = parsePlan(text);
    for (auto& benchmark : plan.cases) {
        anchorFiles(benchmark, path.parent_path());
    }
    return plan;
}

std::string planFileText(Plan plan)
{
    for (auto& benchmark : plan.cases) {
        anchorFiles(benchmark, std::filesystem::current_path());
    }
    return jsonText(plan, 2) + '\n';
}

void to_json(Json& json, const Plan& plan)
{
    json = {{"version", planVersion},           {"idle_s", plan.idleS},
            {"sample_hz", plan.sampleHz},       {"study", jsonOf(plan.study)},
            {"test", jsonOf(plan.testedCause)}, {"cases", Json::array()}};
    for (const auto& benchmark : plan.cases) {
        json["cases"].push_back({{"id", benchmark.id},
                                 {"runtime", nameOf(benchmark.runtime)},
                                 {"device", nameOf(benchmark.target.device)},
                                 {"precision", nameOf(benchmark.target.precision)},
                                 {"mode", nameOf(benchmark.mode)},
                                 {"batch", benchmark.batch},
                                 {"threads", jsonOf(benchmark.threads)},
                                 {"clocks", jsonNameOf(benchmark.clocks)},
                                 {"power_mode", jsonOf(benchmark.powerMode)},
                                 {"duration_s", benchmark.durationS},
                                 {"repeats", benchmark.repeats},
                                 {"warmup_steps", benchmark.warmupSteps},
                                 {"warmup_s", benchmark.warmupS},
                                 {"timeout_s", benchmark.timeoutS}});
        json["cases"].back().update(workloadJson(benchmark));
    }
}

void from_json(const Json& json, Plan& plan)
{
    plan = readPlan(json, UnknownFields::Skip);
}

} // namespace jetbench
