#include "shared/parsers/trtexec_output.h"

#include "shared/base/json_fields.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

constexpr std::string_view nameKey = R"("name")";

/// Nothing for a number that the text ends in, which may have been cut.
std::optional<double> millisecondsOf(std::string_view row, const std::string& key)
{
    const auto value = textAfter(textAfter(row, '"' + key + '"', "").value_or(""), ":", "").value_or("");
    const auto number = leadingNumber<double>(value);
    const bool isWhole = value.find_first_of(",}") != std::string_view::npos;
    return isWhole && number && isPlausibleMs(*number) ? number : std::nullopt;
}

/// The text after each "name" key, up to the next one.
std::vector<std::string_view> namedObjectsIn(std::string_view file)
{
    std::vector<std::string_view> objects;
    for (auto start = file.find(nameKey); start != std::string_view::npos;) {
        const auto end = file.find(nameKey, start += nameKey.size());
        objects.push_back(file.substr(start, end - start));
        start = end;
    }
    return objects;
}

std::string_view nameIn(std::string_view object, std::string_view nextKey)
{
    const auto quoted = object.substr(0, object.find(nextKey));
    const auto start = quoted.find('"') + 1;
    return quoted.substr(start, quoted.rfind('"') - start);
}

struct KnownFailure {
    std::string_view sign;
    const char* what;
    const char* remedy;
    const char* code = failure_code::error;
};

// The more telling sign comes first, since one failure brings on the next.
constexpr std::array<KnownFailure, 12> knownFailures{{
    {"Unknown option", "This trtexec does not know an option.", "trtexec --help lists the options of this version."},
    {"Cannot create DLA engine", "The board has no such DLA.", "Run it on the GPU.", failure_code::unsupported},
    {"serialization version", "The engine is for another version of TensorRT, or the file is not an engine.",
     "Build it on this board, from the ONNX file.", failure_code::badModel},
    {"Error opening engine", "trtexec cannot open the engine file.", ""},
    {"ngine deserialization failed", "trtexec cannot load the engine.", "Build it on this board, from the ONNX file.",
     failure_code::badModel},
    {"Static model does not take", "The model's inputs have fixed shapes.", "Leave the shapes out.",
     failure_code::badModel},
    {"Failed to parse onnx", "TensorRT cannot read the ONNX model.",
     "Export it with another opset (--opset, for a PyTorch model), or without that operator.", failure_code::badModel},
    {"Could not find any implementation", "TensorRT has no implementation of a layer.",
     "A larger workspace, or more free memory, often helps."},
    {"out of memory", outOfMemorySentence, useLessMemory, failure_code::outOfMemory},
    {"Saving engine to file failed", "The engine cannot be saved.", "Free some disk space."},
    {"Building engine failed", "TensorRT cannot build the engine.", ""},
    {"Engine set up failed", "TensorRT cannot build the engine.", ""},
}};

} // namespace

std::optional<TimedQuery> queryIn(std::string_view row)
{
    const auto startMs = millisecondsOf(row, "startComputeMs");
    const auto latencyMs = millisecondsOf(row, "latencyMs");
    if (!startMs || !latencyMs) {
        return std::nullopt;
    }
    double copyMs = 0;
    for (const auto* key : {"h2dMs", "d2hMs", "inMs", "outMs"}) {
        copyMs += millisecondsOf(row, key).value_or(0);
    }
    return TimedQuery{*startMs, *latencyMs, copyMs};
}

std::optional<PrintedQuery> printedQueryIn(std::string_view line)
{
    const auto timeMs = [&](std::string_view title) {
        return leadingNumber<double>(textAfter(line, title, "m").value_or("")).value_or(-1);
    };
    const double computeMs = timeMs("GPU latency:");
    const double latencyMs = timeMs("Host latency:");
    const double endToEndMs = timeMs("end to end");
    if (!contains(line, printedQuerySign) ||
        !std::ranges::all_of(std::array{computeMs, latencyMs, endToEndMs}, isPlausibleMs)) {
        return std::nullopt;
    }
    return PrintedQuery{latencyMs, std::max(latencyMs - computeMs, 0.0), endToEndMs};
}

void takeLaunchSetting(std::string_view line, FactsRecord& facts)
{
    for (const auto& [title, fact] :
         {std::pair("CUDA Graph: ", &facts.usesCudaGraph), {"Spin-wait: ", &facts.spinWaits}}) {
        if (const auto value = textAfter(line, title, " "); value == "Enabled" || value == "Disabled") {
            *fact = value == "Enabled";
        }
    }
    if (const auto figures = textAfter(line, "Enqueue Time: min", "")) {
        const auto medianMs = leadingNumber<double>(textAfter(*figures, "median =", "m").value_or(""));
        facts.enqueueMs = medianMs && isPlausibleMs(*medianMs) ? medianMs : facts.enqueueMs;
    }
    if (contains(line, "launched without using CUDA graph")) { // The engine could not be captured.
        facts.usesCudaGraph = false;
    }
}

std::vector<ProfileEntry> layersIn(std::string_view file)
{
    std::vector<ProfileEntry> layers;
    if (const auto rows = Json::parse(file, nullptr, false); rows.is_array()) {
        for (const auto& row : rows) {
            const auto stepMs = row.find("averageMs");
            const auto name = row.find("name");
            if (stepMs != row.end() && name != row.end() && stepMs->is_number() && name->is_string() &&
                isPlausibleMs(stepMs->get<double>())) {
                layers.push_back({name->get<std::string>(), stepMs->get<double>()});
            }
        }
        return layers;
    }
    // trtexec escapes nothing in a name, so its own file need not be valid JSON.
    for (const auto object : namedObjectsIn(file)) {
        if (const auto stepMs = millisecondsOf(object, "averageMs")) {
            layers.push_back({std::string(nameIn(object, R"("timeMs")")), *stepMs});
        }
    }
    return layers;
}

std::vector<float> outputsIn(std::string_view file)
{
    std::map<std::string_view, std::string_view> listByName;
    for (const auto object : namedObjectsIn(file)) {
        listByName[nameIn(object, R"("dimensions")")] =
            textAfter(textAfter(object, R"("values")", "").value_or(""), "[", "]").value_or("");
    }
    std::vector<float> values;
    for (const auto& [name, list] : listByName) {
        for (const auto entry : split(list, ",")) {
            values.push_back(static_cast<float>(leadingNumber<double>(entry).value_or(0)));
        }
    }
    return values;
}

std::vector<int> firstAxesOfOutputs(std::string_view part)
{
    constexpr std::string_view key = R"("dimensions" : ")";
    std::vector<int> axes;
    for (auto start = part.find(key); start != std::string_view::npos; start = part.find(key, start + 1)) {
        const auto sizes = part.substr(start + key.size());
        const bool isWhole = sizes.find_first_not_of("0123456789") != std::string_view::npos;
        if (const auto axis = leadingNumber<int>(sizes).value_or(0); isWhole && axis > 0) {
            axes.push_back(axis);
        }
    }
    return axes;
}

std::optional<int> batchOfInputBinding(std::string_view line)
{
    auto text = lowerCase(line);
    std::erase(text, ' ');
    const auto sizes = textAfter(textAfter(text, "inputbindingfor", "").value_or(""), "withdimensions", "");
    const auto batch = leadingNumber<int>(sizes.value_or(""));
    return batch > 0 ? batch : std::nullopt;
}

std::optional<std::string> tensorRtVersionIn(std::string_view text)
{
    const auto number = leadingNumber<int>(textAfter(text, "[TensorRT v", "]").value_or(""));
    if (!number) {
        return std::nullopt;
    }
    const int majorUnit = *number >= 100'000 ? 10'000 : 1000;
    return "TensorRT " + std::to_string(*number / majorUnit) + '.' + std::to_string(*number % majorUnit / 100) + '.' +
           std::to_string(*number % 100);
}

Problem trtexecFailure(std::string_view log)
{
    constexpr std::size_t longestQuote = 400;
    // A tactic that lacks memory is skipped, though some versions call that an error.
    auto errors = split(log, "\n");
    std::erase_if(errors, [](std::string_view line) { return !contains(line, "[E]") || contains(line, "tactic"); });
    const auto first = errors.empty() ? "" : textAfter(errors.front(), "[E]", "").value_or("");
    const auto* known = std::ranges::find_if(knownFailures, [&](const auto& each) { return contains(log, each.sign); });
    const auto failure = known == knownFailures.end() ? KnownFailure{"", "trtexec failed.", ""} : *known;
    return {failure.what, asSentence(first.substr(0, longestQuote)), failure.remedy, failure.code};
}

} // namespace jetbench
