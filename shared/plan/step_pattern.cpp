#include "shared/plan/step_pattern.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"

#include <algorithm>
#include <array>
#include <regex>

namespace jetbench {
namespace {

double millisecondsOf(double number, std::string_view unit)
{
    if (unit == "it/s" || unit == "+/-") {
        return 1000 / number;
    }
    if (unit == "us") {
        return number / 1000;
    }
    return unit.starts_with('s') ? 1000 * number : number;
}

} // namespace

struct StepPattern::Expression {
    std::regex compiled;
};

std::span<const StepPattern::ReadyPattern> StepPattern::readyPatterns()
{
    static constexpr std::array<ReadyPattern, 4> patterns{{
        {"keras", R"((\d+)(s|ms|us)/step)", true},
        {"tqdm", R"(([\d.]+) ?(it/s|s/it))", true},
        {"tf_cnn_benchmarks", R"(images/sec: ([\d.]+) (\+/-))", true},
        {"ultralytics", R"(^(?:\d+|image \d+/\d+ .*|video \d+/\d+ .*): \d+x\d+ (?:.* )?([\d.]+)ms$)", false},
    }};
    return patterns;
}

StepPattern::StepPattern(const std::string& pattern)
{
    constexpr std::size_t longestPattern = 1000;
    for (const auto& ready : readyPatterns()) {
        m_ready = ready.name == pattern ? &ready : m_ready;
    }
    const auto refusal = [&](const std::string& because) {
        return badInput(
            {.what = inQuotes(pattern.substr(0, longestPattern)) + " is no step pattern.",
             .because = because,
             .remedy =
                 R"(Give keras, tqdm, tf_cnn_benchmarks, ultralytics, or an expression like "took ([\d.]+) ms".)"});
    };
    if (pattern.size() > longestPattern) {
        throw refusal("It is longer than the limit of 1000 characters.");
    }
    try {
        m_expression =
            std::make_unique<Expression>(Expression{std::regex(m_ready != nullptr ? m_ready->expression : pattern)});
    } catch (const std::regex_error& error) {
        throw refusal(asSentence(error.what()));
    }
    if (m_expression->compiled.mark_count() == 0) {
        throw refusal("It has no group in brackets for the milliseconds.");
    }
}

StepPattern::~StepPattern() = default;

std::optional<double> StepPattern::stepMsIn(const std::string& line) const
{
    constexpr double shortestMs = 1e-6;
    constexpr double longestMs = 1e9;
    std::smatch groups;
    if (!std::regex_search(line, groups, m_expression->compiled)) {
        return std::nullopt;
    }
    const auto digits = groups.str(1);
    // Of "1,234" it cannot be told whether the comma is a decimal one.
    const auto number = contains(digits, ",") ? std::nullopt : leadingNumber<double>(digits);
    const double stepMs = millisecondsOf(number.value_or(0), m_ready != nullptr ? groups.str(2) : "");
    return stepMs >= shortestMs && stepMs <= longestMs ? std::optional(stepMs) : std::nullopt;
}

std::vector<double> stageTimesMsIn(std::string_view line)
{
    std::vector<double> timesMs;
    const auto parts = split(textAfter(line, "Speed:", "").value_or(""), ",");
    for (const auto* stage : {"ms preprocess", "ms inference", "ms postprocess"}) {
        const auto part = std::ranges::find_if(parts, [&](std::string_view text) { return contains(text, stage); });
        const auto timeMs = part == parts.end() ? std::nullopt : leadingNumber<double>(*part);
        if (!timeMs) {
            return {};
        }
        timesMs.push_back(*timeMs);
    }
    return timesMs;
}

} // namespace jetbench
