#include "shared/plan/progress_bar.h"

#include "shared/base/text.h"

#include <algorithm>
#include <regex>
#include <utility>

namespace jetbench {
namespace {

double numberIn(const std::ssub_match& group)
{
    return leadingNumber<double>(group.str()).value_or(0);
}

/// 0 where there is none.
std::int64_t countIn(const std::ssub_match& group)
{
    return leadingNumber<int>(group.str()).value_or(0);
}

/// Of "12s", "1:05" or "1:02:03".
double secondsIn(std::string_view text)
{
    double seconds = 0;
    for (const auto part : split(text, ":")) {
        seconds = (60 * seconds) + leadingNumber<double>(part).value_or(0);
    }
    return seconds;
}

/// Of the first rate in the text, such as "12.5it/s", "1.2Kit/s" or "2.50s/batch". Downloads are no steps.
std::optional<double> stepMsOfRate(const std::string& text, bool takesAnyUnit)
{
    static const std::regex rate(R"(([\d.]+)([kKM](?=[a-z ]))? ?(?:s/ ?([A-Za-z]+)|([A-Za-z]+)/s\b))");
    std::smatch groups;
    for (auto start = text.begin(); std::regex_search(start, text.end(), groups, rate); start = groups[0].second) {
        const auto unit = groups.str(3) + groups.str(4);
        if (unit == "it" || (takesAnyUnit && !unit.ends_with('B') && unit != "bytes")) {
            const double factor = groups[2] == "M" ? 1e6 : 1e3;
            const double number = numberIn(groups[1]) * (groups[2].matched ? factor : 1);
            return groups[3].matched ? 1000 * number : 1000 / number;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<PrintedStep> ProgressBar::readKeras(const std::string& line)
{
    constexpr double shortestEtaS = 10; // It is cut to whole seconds, so a shorter one is too coarse.
    static const std::regex counter(R"(^ *(\d+)/(\d+|Unknown) )");
    static const std::regex mean(R"((\d+)(s|ms|us)/step)");
    std::smatch counts;
    std::regex_search(line, counts, counter);
    const auto done = countIn(counts[1]);
    if (std::smatch groups; std::regex_search(line, groups, mean)) {
        const double fractionMs = groups[2] == "ms" ? 1 : 0.001;
        return PrintedStep{numberIn(groups[1]) * (groups[2] == "s" ? 1000 : fractionMs), advanceTo(done)};
    }
    // Within an epoch, Keras 2 prints only its mean step times the steps to come. After one step, that is the start-up.
    const double etaS = secondsIn(textAfter(line, "ETA: ", " ").value_or(""));
    if (const auto toCome = countIn(counts[2]) - done; done > 1 && toCome > 0 && etaS >= shortestEtaS) {
        return PrintedStep{1000 * (etaS + 0.5) / static_cast<double>(toCome), advanceTo(done)};
    }
    return std::nullopt;
}

std::optional<PrintedStep> ProgressBar::readTqdm(const std::string& line)
{
    constexpr double weightOfLastRate = 0.7;
    static const std::regex tqdmCounter(R"((?:^| )(\d+)(?:[A-Za-z./][\w./]*)?(?: [A-Za-z]+)? \[\d+:\d\d)");
    static const std::regex ultralyticsCounter(R"((?:━|╸|─) (\d+)(?:/(\d+))? )");
    std::smatch counts;
    const bool isTqdm = std::regex_search(line, counts, tqdmCounter);
    const bool isUltralytics = !isTqdm && std::regex_search(line, counts, ultralyticsCounter);
    const bool isBar = isTqdm || isUltralytics;
    const auto done = isBar ? countIn(counts[1]) : 0;
    auto stepMs = stepMsOfRate(isBar ? counts.suffix().str() : line, isBar);
    if (!stepMs) {
        return std::nullopt;
    }
    if (isUltralytics && done == countIn(counts[2])) {
        m_weightOfZero = 1; // A full bar shows the plain mean.
    } else if (isUltralytics) {
        // Each bar smooths its rate from zero, so that a steady 500 ms reads 1700, 1000, 769 and so on.
        m_weightOfZero = weightOfLastRate * (done < m_done ? 1 : m_weightOfZero);
        *stepMs *= 1 - m_weightOfZero;
    }
    return PrintedStep{*stepMs, advanceTo(done)};
}

std::int64_t ProgressBar::advanceTo(std::int64_t done)
{
    const auto before = std::exchange(m_done, done);
    return std::max<std::int64_t>(done > before ? done - before : done, 1);
}

} // namespace jetbench
