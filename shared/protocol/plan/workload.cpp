#include "shared/protocol/plan/workload.h"

#include "shared/base/json_fields.h"
#include "shared/base/problem.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

constexpr std::size_t mostAxes = 8;
constexpr double mostElements = 4e9;

} // namespace

FunctionInFile::FunctionInFile(std::string_view text) : path(text)
{
    if (const auto colon = text.rfind(':');
        colon != std::string_view::npos && kindOfModelFile(text.substr(0, colon)) == ModelSource::Kind::PythonFile) {
        path = text.substr(0, colon);
        function = text.substr(colon + 1);
    }
}

Input Input::parse(std::string_view text)
{
    static const std::vector<std::string> types{"float32", "float16", "float64", "int64",
                                                "int32",   "int8",    "uint8",   "bool"};
    const auto equals = text.rfind('=');
    Input input{.name = std::string(trimmed(text.substr(0, equals == std::string_view::npos ? 0 : equals)))};
    const auto rest = lowerCase(text.substr(equals + 1));
    input.type = trimmed(textAfter(rest, ":", "").value_or(input.type));

    double elements = 1;
    for (const auto axis : split(std::string_view(rest).substr(0, rest.find(':')), "x,")) {
        const bool isNumber = axis.find_first_not_of("0123456789") == std::string_view::npos;
        input.shape.push_back(isNumber ? leadingNumber<std::int64_t>(axis).value_or(0) : 0);
        elements *= static_cast<double>(input.shape.back());
    }
    if (input.shape.empty() || input.shape.size() > mostAxes || elements == 0 ||
        std::ranges::count(types, input.type) == 0) {
        throw badInput({.what = inQuotes(text) + " is not a valid input shape.",
                        .remedy = "Write it as 1x3x224x224 or NAME=1x128:int64, with up to 8 sizes. The types are " +
                                  listInWords(types) + "."});
    }
    if (elements > mostElements) {
        throw badInput({.what = "The input " + inQuotes(text) + " has more than the limit of 4 billion elements."});
    }
    return input;
}

std::string Input::text() const
{
    std::vector<std::string> sizes(shape.size());
    std::ranges::transform(shape, sizes.begin(),
                           [](std::int64_t size) { return size > 0 ? std::to_string(size) : "?"; });
    return (name.empty() ? "" : name + '=') + joinNonEmpty(sizes, "x") + (type == Input().type ? "" : ':' + type);
}

bool Input::hasBatchAxis() const
{
    constexpr std::int64_t shortestSide = 16;
    constexpr std::int64_t longestUsualBatch = 1024;
    const auto areSides = [](std::int64_t one, std::int64_t other) {
        return std::min(one, other) >= shortestSide && std::max(one, other) / 4 < std::min(one, other);
    };
    if (shape.size() == 3) {
        return !(shape[0] == 3 && areSides(shape[1], shape[2])) && !(shape[2] == 3 && areSides(shape[0], shape[1]));
    }
    return shape.size() > 1 || (shape.size() == 1 && shape[0] <= longestUsualBatch);
}

std::pair<std::string, std::string> parseAssignment(std::string_view text)
{
    const auto equals = text.find('=');
    if (equals == std::string_view::npos || trimmed(text.substr(0, equals)).empty()) {
        throw badInput({.what = inQuotes(text) + " is not of the form NAME=VALUE."});
    }
    return {std::string(trimmed(text.substr(0, equals))), std::string(text.substr(equals + 1))};
}

std::string jsonOfTypedValue(std::string_view text)
{
    constexpr std::size_t longestParsed = 1000; // This bounds the nesting too.
    text = trimmed(text);
    if (text == "True" || text == "False" || text == "None") {
        return text == "None" ? "null" : lowerCase(text);
    }
    if (text.size() > 1 && text.starts_with('\'') && text.ends_with('\'')) {
        return jsonText(text.substr(1, text.size() - 2));
    }
    const bool isTuple = text.starts_with('(') && text.ends_with(')');
    const auto json = isTuple ? '[' + std::string(text.substr(1, text.size() - 2)) + ']' : std::string(text);
    return jsonText(json.size() <= longestParsed && Json::accept(json) ? Json::parse(json) : Json(text));
}

} // namespace jetbench
