#include "shared/analysis/compare/comparison_verdict.h"

#include "shared/base/text.h"
#include "shared/pairing/ratio.h"

#include <cmath>

namespace jetbench {
namespace {

std::string onOneCase(const Side& side, const Side& baseline, const StepRatio& ratio)
{
    const auto speed = formatNumber(1 / ratio.estimate) + "× the speed (" + speedupInterval(ratio) + ")";
    const auto reach = ". The smallest detectable change is " + detectableChange(ratio) + ".";
    switch (ratio.change()) {
    case Change::Same: return side.label() + " is the same as " + baseline.label() + ", at " + speed + reach;
    case Change::Inconclusive:
        return side.label() + " against " + baseline.label() + " is inconclusive, at " + speed + reach;
    default:
        return side.label() + " is " + std::string(nameOf(ratio.change())) + " than " + baseline.label() + ", at " +
               speed + reach;
    }
}

std::string onSeveralCases(const Side& side, const Side& baseline, const std::vector<StepRatio>& ratios)
{
    std::vector<std::string> parts;
    for (const auto change : {Change::Slower, Change::Faster, Change::Same, Change::Inconclusive}) {
        if (const auto count = std::ranges::count(ratios, change, &StepRatio::change); count > 0) {
            parts.push_back((change == Change::Same ? "the " : "") + std::string(nameOf(change)) + " in " +
                            (count == std::ssize(ratios) ? "all" : std::to_string(count)));
        }
    }
    const auto [fastest, slowest] = std::ranges::minmax(ratios, {}, &StepRatio::estimate);
    return "Of " + std::to_string(ratios.size()) + " cases, " + side.label() + " against " + baseline.label() + " is " +
           listInWords(parts) + ", at " + formatNumber(1 / slowest.estimate) + "× to " +
           formatNumber(1 / fastest.estimate) +
           "× the speed. The smallest change that is detectable in all of them is " +
           detectableChange(std::ranges::max(ratios, {}, &StepRatio::margin)) + ".";
}

/// The speed of a language model is that of its tokens, so a change in its prefill is told apart.
std::string onFirstTokens(const Comparison& comparison)
{
    const auto prefillPerS = [](const CaseResult* result) {
        return result != nullptr && result->tokens ? result->tokens->prefillPerS.value_or(0) : 0;
    };
    double largest = ratioBeyondNoise;
    std::string sentence;
    for (const auto& match : comparison.matches) {
        for (std::size_t side = 0; side < match.cases.size(); ++side) {
            const double speed = prefillPerS(match.cases[side]) / prefillPerS(match.cases[match.baseline]);
            if (match.ratios[side] && std::isnormal(speed) && std::max(speed, 1 / speed) > largest) {
                largest = std::max(speed, 1 / speed);
                sentence = "That result is for token generation. " + comparison.sides[side].label() +
                           " reads prompts at " + formatNumber(speed) + "× the speed" +
                           (comparison.matches.size() > 1 ? " in " + match.label : "") + '.';
            }
        }
    }
    return sentence;
}

std::string caveats(const Comparison& comparison)
{
    bool lacksRepeats = false;
    for (const auto& match : comparison.matches) {
        lacksRepeats = lacksRepeats || std::ranges::any_of(match.ratios, [](const auto& ratio) {
                           return ratio && !ratio->restsOnRepeats() && ratio->change() == Change::Inconclusive;
                       });
    }
    const auto differs = [&](std::string_view name) {
        return std::ranges::count(comparison.differences, name, &Difference::name) > 0;
    };
    return joinNonEmpty({onFirstTokens(comparison),
                         differs("Batch") ? "Speeds are compared per sample where both batch sizes are known." : "",
                         differs("Timing") ? "The runs are timed in different ways." : "",
                         lacksRepeats && !comparison.isLive()
                             ? "Use three or more repeats, or a paired run, to detect smaller changes."
                             : ""},
                        " ");
}

std::string withoutRatios(const Comparison& comparison)
{
    if (comparison.matches.empty()) {
        return "These runs have only sensor data, and no steps to compare.";
    }
    return comparison.isLive() ? "Waiting for measured steps from two boards."
                               : "The runs have no measured case in common.";
}

} // namespace

std::string verdictOn(const Comparison& comparison)
{
    std::map<std::pair<std::size_t, std::size_t>, std::vector<StepRatio>> byPair;
    for (const auto& match : comparison.matches) {
        for (std::size_t side = 0; side < comparison.sides.size(); ++side) {
            if (const auto& ratio = match.ratios[side]) {
                byPair[{side, match.baseline}].push_back(*ratio);
            }
        }
    }
    if (byPair.empty()) {
        return withoutRatios(comparison);
    }
    std::vector<std::string> sentences;
    for (const auto& [pair, ratios] : byPair) {
        const auto& side = comparison.sides[pair.first];
        const auto& baseline = comparison.sides[pair.second];
        sentences.push_back(ratios.size() == 1 ? onOneCase(side, baseline, ratios.front())
                                               : onSeveralCases(side, baseline, ratios));
    }
    return joinNonEmpty({comparison.isLive() ? "So far:" : "", joinNonEmpty(sentences, "\n"), caveats(comparison)},
                        " ");
}

std::string speedupInterval(const StepRatio& ratio)
{
    return formatNumber(1 / ratio.high()) + " to " + formatNumber(1 / ratio.low());
}

std::string detectableChange(const StepRatio& ratio)
{
    const double percent = ratio.detectablePercent() - 1e-9;
    return (percent < 9.9 ? formatFixed(std::ceil(10 * percent) / 10, 1) : formatFixed(std::ceil(percent), 0)) + '%';
}

} // namespace jetbench
