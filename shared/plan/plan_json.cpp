#include "shared/plan/plan_json.h"

#include "shared/base/json_fields.h"
#include "shared/base/problem.h"
#include "shared/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <limits>

namespace jetbench {
namespace {

constexpr std::size_t maximumPlanBytes = 1U << 20U;

enum class UnknownFields : std::uint8_t { Refuse, Skip };

/// Takes typed fields out of one JSON object, and words the errors for whoever typed it.
class ObjectReader {
public:
    ObjectReader(const Json& object, std::string place) : m_object(object), m_place(std::move(place))
    {
        if (!object.is_object()) {
            throw badInput({.what = "Expected an object in braces as " + m_place + "."});
        }
    }

    const Json* find(const std::string& name)
    {
        m_known.push_back(name);
        const auto found = m_object.find(name);
        return found == m_object.end() || found->is_null() ? nullptr : &*found;
    }

    std::optional<std::string> text(const std::string& name)
    {
        const auto* value = find(name);
        require(value == nullptr || value->is_string(), name, "text in quotes");
        return value != nullptr ? std::optional(value->get<std::string>()) : std::nullopt;
    }

    std::optional<double> number(const std::string& name)
    {
        const auto* value = find(name);
        require(value == nullptr || value->is_number(), name, "a number without quotes");
        return value != nullptr ? std::optional(value->get<double>()) : std::nullopt;
    }

    std::optional<int> wholeNumber(const std::string& name)
    {
        const auto value = number(name);
        if (!value) {
            return std::nullopt;
        }
        require(*value == std::floor(*value), name, "a whole number");
        return static_cast<int>(std::clamp<double>(*value, -1, std::numeric_limits<int>::max()));
    }

    std::optional<std::string> textOrWholeNumber(const std::string& name)
    {
        const auto* value = find(name);
        require(value == nullptr || value->is_string() || value->is_number_integer(), name,
                "text in quotes, or a whole number");
        if (value == nullptr) {
            return std::nullopt;
        }
        return value->is_string() ? value->get<std::string>() : value->dump();
    }

    /// The first of `choices` is the default.
    template <typename Enum>
    Enum choice(const std::string& name, std::initializer_list<Enum> choices)
    {
        return optionalChoice(name, choices).value_or(*choices.begin());
    }

    template <typename Enum>
    std::optional<Enum> optionalChoice(const std::string& name, std::initializer_list<Enum> choices)
    {
        const auto given = text(name);
        if (!given) {
            return std::nullopt;
        }
        std::vector<std::string> names;
        for (const auto candidate : choices) {
            if (lowerCase(trimmed(*given)) == nameOf(candidate)) {
                return candidate;
            }
            names.push_back(inQuotes(nameOf(candidate)));
        }
        throw mustBe(name, listInWords(names, "or"));
    }

    void require(bool holds, const std::string& name, const std::string& expectation) const
    {
        if (!holds) {
            throw mustBe(name, expectation);
        }
    }

    void finish(UnknownFields unknownFields) const
    {
        for (const auto& [name, value] : m_object.items()) {
            if (unknownFields == UnknownFields::Refuse && std::ranges::find(m_known, name) == m_known.end()) {
                throw badInput({.what = "There is an unknown field " + inQuotes(name) + " in " + m_place + ".",
                                .remedy = "The fields are " + listInWords(m_known) + "."});
            }
        }
    }

private:
    Failure mustBe(const std::string& name, const std::string& expectation) const
    {
        return badInput({.what = inQuotes(name) + " in " + m_place + " must be " + expectation + "."});
    }

    const Json& m_object;
    std::string m_place;
    std::vector<std::string> m_known;
};

Case readCase(ObjectReader reader, UnknownFields unknownFields)
{
    Case benchmark;
    benchmark.id = reader.text("id").value_or("");
    benchmark.model = reader.text("model").value_or("");
    benchmark.runtime = reader.choice("runtime", {Runtime::LibTorch});
    benchmark.target.device = reader.choice("device", {Device::Cpu, Device::Gpu});
    benchmark.target.precision = reader.choice("precision", {Precision::Fp32, Precision::Fp16});
    benchmark.mode = reader.choice("mode", {Mode::Inference, Mode::Training});
    benchmark.batch = reader.wholeNumber("batch").value_or(benchmark.batch);
    benchmark.threads = reader.wholeNumber("threads");
    benchmark.clocks = reader.optionalChoice("clocks", {Clocks::Free, Clocks::Pinned});
    benchmark.powerMode = reader.textOrWholeNumber("power_mode");
    benchmark.durationS = reader.number("duration_s").value_or(benchmark.durationS);
    benchmark.repeats = reader.wholeNumber("repeats").value_or(benchmark.repeats);
    benchmark.warmupSteps = reader.wholeNumber("warmup_steps").value_or(benchmark.warmupSteps);
    benchmark.warmupS = reader.number("warmup_s").value_or(benchmark.warmupS);
    benchmark.timeoutS = reader.number("timeout_s").value_or(benchmark.timeoutS);
    reader.finish(unknownFields);
    reader.require(!benchmark.model.empty(), "model", "given");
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
    const auto* cases = reader.find("cases");
    reader.finish(unknownFields);
    reader.require(version == planVersion, "version", std::to_string(planVersion));
    reader.require(cases != nullptr && cases->is_array() && cases->size() <= limits::cases, "cases",
                   "a list of at most " + std::to_string(limits::cases) + " cases");
    for (const auto& entry : *cases) {
        plan.cases.push_back(readCase({entry, "case " + std::to_string(plan.cases.size() + 1)}, unknownFields));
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
    return parsePlan(text);
}

void to_json(Json& json, const Plan& plan)
{
    json = {{"version", planVersion}, {"idle_s", plan.idleS}, {"sample_hz", plan.sampleHz}, {"cases", Json::array()}};
    for (const auto& benchmark : plan.cases) {
        json["cases"].push_back({{"id", benchmark.id},
                                 {"model", benchmark.model},
                                 {"runtime", nameOf(benchmark.runtime)},
                                 {"device", nameOf(benchmark.target.device)},
                                 {"precision", nameOf(benchmark.target.precision)},
                                 {"mode", nameOf(benchmark.mode)},
                                 {"batch", benchmark.batch},
                                 {"threads", jsonOf(benchmark.threads)},
                                 {"clocks", benchmark.clocks ? Json(nameOf(*benchmark.clocks)) : Json()},
                                 {"power_mode", jsonOf(benchmark.powerMode)},
                                 {"duration_s", benchmark.durationS},
                                 {"repeats", benchmark.repeats},
                                 {"warmup_steps", benchmark.warmupSteps},
                                 {"warmup_s", benchmark.warmupS},
                                 {"timeout_s", benchmark.timeoutS}});
    }
}

void from_json(const Json& json, Plan& plan)
{
    plan = readPlan(json, UnknownFields::Skip);
}

} // namespace jetbench
