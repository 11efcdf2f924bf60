#include "shared/analysis/ratings/expectation.h"

#include "shared/analysis/findings/finding_type.h"
#include "shared/analysis/findings/step_interval.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/expected_speed.h"

namespace jetbench {
namespace {

std::optional<Expectation> gapOf(const CaseResult& result)
{
    const auto given = result.settings.option<std::string>("expect");
    if (!given || !result.isComparable()) {
        return std::nullopt;
    }
    ExpectedSpeed speed;
    try {
        speed = ExpectedSpeed::parse(*given);
    } catch (const Failure&) {
        return std::nullopt; // The plan in a recording is not validated.
    }
    const int samples = result.settings.isLanguageModel() ? 1 : result.settings.batch;
    Expectation gap{.given = std::string(trimmed(*given)),
                    .isRate = speed.isRate,
                    .expectedMs = speed.isRate ? 1000 * samples / speed.value : speed.value,
                    .measuredMs = result.tokens ? result.comparedStepMs()
                                                : result.latencyMs.mean.value_or(result.comparedStepMs())};
    if (speed.isRate && result.settings.isCommand() && result.pipeline.rate) {
        gap.measuredMs = 1000 / result.pipeline.rate->fps;
    }
    gap.gapMs = gap.measuredMs - gap.expectedMs;
    gap.leftMs = std::max(gap.gapMs, 0.0);
    return gap;
}

/// Start-up is in no step, and the time between steps is only in a rate.
bool bearsOnGap(const Finding& finding, const Expectation& gap)
{
    const bool isBetweenSteps =
        finding.id == cause::outsideNetwork || finding.id == cause::slowStage || finding.id == cause::stageGrew;
    return finding.id != cause::slowStart && finding.id != cause::unexplained && finding.id != cause::modelReloaded &&
           (gap.isRate || !isBetweenSteps) && std::ranges::count(finding.cases, gap.caseIndex) > 0;
}

} // namespace

std::string Expectation::text() const
{
    const auto opening = "Expected " + given + (isRate ? ", which is " + formatNumber(expectedMs) + " ms" : "") +
                         ". The mean here is " + formatNumber(measuredMs) + " ms";
    if (gapMs <= 0) {
        return opening + ", which meets the expected speed.";
    }
    std::vector<std::string> sentences{opening + ", a gap of " + formatNumber(gapMs) + " ms."};
    const auto share = [this](double ms) { return formatNumber(ms) + " ms (" + percentText(ms / gapMs) + ")"; };
    for (const auto& part : parts) {
        sentences.push_back(causeTitle(part.finding) +
                            (part.ms ? " explains " + share(*part.ms) + '.' : " may explain some of it."));
    }
    if (leftMs < gapMs) {
        sentences.push_back(leftMs > 0 ? share(leftMs) + " is unexplained." : "Nothing is left unexplained.");
    } else {
        sentences.emplace_back(parts.empty() ? "No finding explains the gap." : "The whole gap remains unexplained.");
    }
    sentences.emplace_back(
        leftMs > 0 ? "Check that the expected figure is for the same runtime, precision, batch and input." : "");
    return joinNonEmpty(sentences, " ");
}

std::vector<Expectation> expectationsOf(const std::vector<CaseResult>& cases, const Findings& findings)
{
    std::vector<Expectation> all;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const auto found = gapOf(cases[index]);
        if (!found) {
            continue;
        }
        auto& gap = all.emplace_back(*found);
        gap.caseIndex = index;
        for (const auto& finding : findings.ranked) {
            if (gap.leftMs <= 0 || !bearsOnGap(finding, gap)) {
                continue;
            }
            auto& part = gap.parts.emplace_back(Expectation::Part{std::string(finding.id)});
            if (finding.confidence != Confidence::Possible && finding.shareByCase.contains(index)) {
                // Each takes its share of what the ones before have left, so no time counts twice.
                part.ms = std::min(gap.leftMs, finding.shareByCase.at(index) * (gap.expectedMs + gap.leftMs));
                gap.leftMs -= *part.ms;
            }
        }
    }
    return all;
}

} // namespace jetbench
