#include "shared/protocol/plan/step_pattern.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

namespace jetbench {

namespace {

constexpr double longestPrintedMs = 1e9;

/// Milliseconds in the unit of a number with this text around it, or 0 for a rate.
double msPerUnitBetween(std::string_view before, std::string_view after)
{
    static const Regex unitAfter(
        R"(^ ?(?:(s|secs?|seconds?)|(us|µs|μs)|(ns)|(ms|msecs?|milliseconds?)|fps|hz|qps|(?:frames|it|img|images|samples)/s(?:ec)?)(?![a-z]))");
    static const Regex rateBefore(R"((?:\bfps|\bperf|images/sec|frame ?rate)[ \t]*[:=]?[ \t]*$)");
    constexpr std::size_t reach = 24;
    const auto following = lowerCase(after.substr(0, reach));
    if (const auto groups = unitAfter.search(following)) {
        for (const auto& [group, ms] : {std::pair(1, 1e3), {2, 1e-3}, {3, 1e-6}, {4, 1.0}}) {
            if (!groups->at(group).empty()) {
                return ms;
            }
        }
        return 0;
    }
    return rateBefore.search(lowerCase(before.substr(before.size() - std::min(before.size(), reach)))) ? 0 : 1;
}

} // namespace

std::span<const StepPattern::ReadyPattern> StepPattern::readyPatterns()
{
    using enum ReadyPattern::Form;
    constexpr auto yolo = R"(^(?:\d+|image \d+/\d+ .*|video \d+/\d+ .*): \d+x\d+ (?:.* )?\(?([\d.]+)(?:ms|s\))$)";
    static constexpr std::array<ReadyPattern, 7> patterns{{
        {"keras", Keras, true},
        {"tqdm", Tqdm, true},
        {"tf_cnn_benchmarks", Expression, true, R"(images/sec: ([\d.]+) \+/-)"},
        {"ultralytics", Expression, false, yolo},
        {"yolov5", Expression, false, yolo},
        {"deepstream", DeepStream, true},
        {"gstreamer", GStreamer}, // It only turns the tracer on, whose lines are read under any pattern.
    }};
    return patterns;
}

bool StepPattern::isReady(std::string_view pattern)
{
    return std::ranges::count(readyPatterns(), pattern, &ReadyPattern::name) > 0;
}

StepPattern::StepPattern(const std::string& pattern, std::optional<std::string> unit) : m_unit(std::move(unit))
{
    constexpr std::size_t longestPattern = 1000;
    std::string readyNames;
    for (const auto& ready : readyPatterns()) {
        readyNames.append(ready.name).append(", ");
        m_ready = ready.name == pattern ? &ready : m_ready;
    }
    if (m_ready != nullptr && m_ready->expression == nullptr) {
        return;
    }
    const auto refusal = [&](const std::string& because) {
        return badInput({.what = inQuotes(pattern.substr(0, longestPattern)) + " is not a valid step pattern.",
                         .because = because,
                         .remedy = "Give " + readyNames + R"(or an expression like "took ([\d.]+) ms".)"});
    };
    if (pattern.size() > longestPattern) {
        throw refusal("It is longer than the limit of 1000 characters.");
    }
    try {
        m_expression.emplace(m_ready != nullptr ? m_ready->expression : pattern);
    } catch (const Failure& failure) {
        throw refusal(failure.problem().what);
    }
    if (m_expression->groupCount() == 0) {
        throw refusal("It has no group in parentheses for the step time.");
    }
    m_stageNames = m_expression->groupNames();
    // A name such as "total" is meant for the step itself, and goes before a group that only brackets some text.
    for (const auto* name : {"step", "frame", "total", "fps", "ms", ""}) {
        const auto found = std::find(m_stageNames.begin() + 1, m_stageNames.end(), name);
        if (m_stepGroup == 0 && found != m_stageNames.end()) {
            m_stepGroup = found - m_stageNames.begin();
            m_unit = *found == "fps" && !m_unit ? "fps" : m_unit;
            found->clear();
        }
    }
}

std::optional<PrintedStep> StepPattern::read(const std::string& line)
{
    using enum ReadyPattern::Form;
    constexpr double shortestMs = 1e-6;
    std::optional<PrintedStep> step;
    if (m_expression) {
        step = match(line);
    } else if (m_ready->form == Keras) {
        step = m_bar.readKeras(line);
    } else if (m_ready->form == Tqdm) {
        step = m_bar.readTqdm(line);
    } else if (const auto at = line.find("**PERF"); m_ready->form == DeepStream && at != std::string::npos) {
        const auto fps = meanFpsIn(std::string_view(line).substr(at));
        step = fps ? std::optional(PrintedStep{1000 / *fps}) : std::nullopt;
        m_hasReadRate = m_hasReadRate || fps;
    }
    return step && step->stepMs >= shortestMs && step->stepMs <= longestPrintedMs ? step : std::nullopt;
}

std::optional<PrintedStep> StepPattern::match(const std::string& line)
{
    bool gaveUp = false;
    const auto groups = m_expression ? m_expression->search(line, &gaveUp) : std::nullopt;
    m_abandonedSearches += gaveUp ? 1 : 0;
    if (!groups) {
        return std::nullopt;
    }
    for (std::size_t group = 1; group < groups->size(); ++group) {
        if (const auto stageMs = m_stageNames[group].empty() ? std::nullopt : msIn(line, groups->at(group), true)) {
            std::erase_if(m_stagesMs, [&](const auto& earlier) { return earlier.first == m_stageNames[group]; });
            m_stagesMs.emplace_back(m_stageNames[group], *stageMs);
        }
    }
    // Stages may stand on lines of their own. The last one then ends the step.
    std::optional<double> stepMs;
    if (m_stepGroup > 0) {
        stepMs = msIn(line, groups->at(m_stepGroup), false);
    } else if (!m_stagesMs.empty() && m_stagesMs.back().first == m_stageNames.back()) {
        stepMs = std::accumulate(m_stagesMs.begin(), m_stagesMs.end(), 0.0,
                                 [](double sumMs, const auto& stage) { return sumMs + stage.second; });
    }
    return stepMs ? std::optional(PrintedStep{.stepMs = *stepMs, .stagesMs = std::exchange(m_stagesMs, {})})
                  : std::nullopt;
}

std::optional<double> StepPattern::msIn(std::string_view line, std::string_view group, bool isStage)
{
    static const std::map<std::string, double> msPerGivenUnit{{"ms", 1}, {"s", 1e3}, {"us", 1e-3}, {"fps", 0}};
    // Of "1,234" it cannot be told whether the comma is a decimal one.
    const auto number = contains(group, ",") ? std::nullopt : leadingNumber<double>(group);
    if (!number) {
        return std::nullopt;
    }
    const auto* numberEnd = group.data() + std::min(group.find_first_not_of(" .0123456789eE+-"), group.size());
    const double msPerUnit =
        m_unit && !(isStage && m_unit == "fps")
            ? msPerGivenUnit.at(*m_unit)
            : msPerUnitBetween({line.data(), group.data()}, {numberEnd, line.data() + line.size()});
    m_hasReadRate = m_hasReadRate || (msPerUnit == 0 && !isStage);
    const double timeMs = msPerUnit > 0 ? *number * msPerUnit : 1000 / *number;
    return timeMs >= 0 && timeMs <= longestPrintedMs ? std::optional(timeMs) : std::nullopt;
}

// deepstream-app prints "29.9 (30.1)" for each stream, and the Python samples a dict.
std::optional<double> meanFpsIn(std::string_view figures)
{
    static const Regex stream(R"((\d+\.\d+)\s*\([\d.\s]*\)|['"]:\s*(\d+(?:\.\d+)?)\s*[,}])");
    constexpr double slowestFps = 1e-3;
    constexpr double fastestFps = 1e6;
    double sum = 0;
    int count = 0;
    while (const auto groups = stream.search(figures)) {
        const auto fps = leadingNumber<double>(std::max(groups->at(1), groups->at(2))).value_or(0);
        if (fps >= slowestFps && fps <= fastestFps) {
            sum += fps;
            ++count;
        }
        figures = {groups->at(0).end(), figures.end()};
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

std::vector<double> stageTimesMsIn(std::string_view line)
{
    std::vector<double> timesMs;
    const auto parts = split(textAfter(line, "Speed:", "").value_or(""), ",");
    for (const auto& names :
         {std::pair("ms preprocess", "ms pre-process"), {"ms inference", "ms inference"}, {"ms post", "ms NMS"}}) {
        const auto part = std::ranges::find_if(
            parts, [&](std::string_view text) { return contains(text, names.first) || contains(text, names.second); });
        const auto timeMs = part == parts.end() ? std::nullopt : leadingNumber<double>(*part);
        if (!timeMs) {
            return {};
        }
        timesMs.push_back(*timeMs);
    }
    return timesMs;
}

} // namespace jetbench
