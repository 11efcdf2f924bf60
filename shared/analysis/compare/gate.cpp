#include "shared/analysis/compare/gate.h"

#include "shared/analysis/compare/gate_figures.h"
#include "shared/base/text.h"

#include <algorithm>

namespace jetbench {
namespace {

using Outcome = Gate::Outcome;

void addReason(Gate& gate, Outcome outcome, const CaseResult& subject, const std::string& reason)
{
    gate.isDecided = gate.isDecided && outcome != Outcome::Inconclusive;
    if (outcome != Outcome::Inconclusive || gate.limits.failsIfUndecided) {
        gate.outcome = std::max(gate.outcome, outcome);
    }
    gate.reasons.push_back(joinNonEmpty({subject.settings.id, reason}, " "));
}

void holdToLimit(Gate& gate, const CaseResult& subject, const std::string& figure, const Ratio& ratio,
                 double limitPercent)
{
    const double limit = 1 + (limitPercent / 100);
    const auto change = "its " + figure + " changed by " + ratio.text() + '.';
    if (ratio.low > limit) {
        addReason(gate, Outcome::Slower, subject,
                  (figure.starts_with("p5") || figure == "p99" ? "is slower than the limit allows: "
                                                               : "exceeds the limit: ") +
                      change);
    } else if (ratio.high <= limit) {
        addReason(gate, Outcome::Passed, subject, "passes: " + change);
    } else {
        addReason(gate, Outcome::Inconclusive, subject,
                  "is undecided: " + change + " The true change may be within " + changeText(limit) + ", or above it.");
    }
}

void holdOtherFigures(Gate& gate, const CaseResult& subject, const GatedCase& before, const GatedCase& after)
{
    // A run has few prompts, so they can fail a gate, but not leave it undecided.
    if (const auto limitPercent = gate.limits.p50Percent; limitPercent && subject.facts.timing == tokenTiming) {
        if (const auto ratio = firstTokenFigure().ratioOf(before, after);
            ratio && ratio->low > 1 + (*limitPercent / 100)) {
            holdToLimit(gate, subject, firstTokenFigure().name, *ratio, *limitPercent);
        }
    }
    for (const auto& figure : gateFigures()) {
        const auto limitPercent = gate.limits.*figure.limitPercent;
        if (const auto ratio = limitPercent ? figure.ratioOf(before, after) : std::nullopt) {
            holdToLimit(gate, subject, figure.name, *ratio, limitPercent.value_or(0));
        } else if (limitPercent) {
            addReason(gate, Outcome::Refused, subject,
                      "cannot be judged by its " + std::string(figure.name) + ": that needs " + figure.lack +
                          " in each recording.");
        }
    }
}

/// Where a new version of a model or a script has a new name.
bool differsOnlyInName(const Case& one, const Case& other)
{
    const auto how = [](const Case& each) {
        return std::tuple(each.isCommand(), each.target, each.mode, each.batch, each.threads, each.options, each.clocks,
                          each.powerMode);
    };
    const auto isUsers = [](const Case& each) { return each.isCommand() || !each.source().isOwn(); };
    return isUsers(one) && isUsers(other) && (one.model != other.model || one.command != other.command) &&
           how(one) == how(other);
}

const CaseResult* counterpartOf(const CaseResult& before, const std::vector<CaseResult>& befores,
                                const std::vector<CaseResult>& afters)
{
    const auto withId = [](const std::vector<CaseResult>& cases, const CaseResult& like) {
        return std::ranges::find(cases, like.settings.id, [](const CaseResult& each) { return each.settings.id; });
    };
    if (const auto same = withId(afters, before); same != afters.end()) {
        return &*same;
    }
    const auto isRenamed = [&](const CaseResult& after) {
        const auto isItsOrigin = [&](const CaseResult& each) {
            return withId(afters, each) == afters.end() && differsOnlyInName(each.settings, after.settings);
        };
        return withId(befores, after) == befores.end() && isItsOrigin(before) &&
               std::ranges::count_if(befores, isItsOrigin) == 1;
    };
    return std::ranges::count_if(afters, isRenamed) == 1 ? &*std::ranges::find_if(afters, isRenamed) : nullptr;
}

void judgeAcrossRuns(Gate& gate, const GatedCase& gated, const Snapshot& later)
{
    const auto& before = gated.result;
    const auto* after = counterpartOf(before, gated.snapshot.results->cases, later.results->cases);
    const auto ratio = after != nullptr && after->status == status::ok ? stepRatio(before, *after) : std::nullopt;
    if (!before.isComparable() && before.status == status::cancelled) {
        addReason(gate, Outcome::Refused, before, "cannot be judged: recording A ends before this case was measured.");
    } else if (!before.isComparable()) {
        addReason(gate, Outcome::Passed, before, "is left out: A did not measure it.");
    } else if (after == nullptr) {
        addReason(gate, Outcome::Missing, before, "did not run in B, whose plan has no such case.");
    } else if (!ratio) {
        addReason(gate, Outcome::Missing, before,
                  joinNonEmpty({"did not run in B.", after->problem.value_or(Problem()).what}, " "));
    } else if (!ratio->restsOnRepeats()) {
        addReason(gate, Outcome::Refused, before,
                  "cannot be judged: that needs three repeats or more, and A has " +
                      std::to_string(before.repeatP50sMs.size()) + " and B " +
                      std::to_string(after->repeatP50sMs.size()) + ". Record both with --repeats 5.");
    } else if (before.facts.timing != after->facts.timing) {
        addReason(gate, Outcome::Refused, before, "cannot be judged: A and B time it in different ways.");
    } else {
        if (const auto limitPercent = gate.limits.p50Percent) {
            holdToLimit(gate, before, before.facts.timing == tokenTiming ? "mean" : "p50",
                        {ratio->estimate, ratio->low(), ratio->high()}, *limitPercent);
        }
        holdOtherFigures(gate, before, gated, {later, *after});
    }
}

} // namespace

void GateLimits::applyTo(Pairing& pairing) const
{
    pairing.gatePercent = p50Percent ? p50Percent : pairing.gatePercent;
    if (p99Percent) {
        pairing.leastSteps = std::max(pairing.leastSteps, 2000);
        pairing.turnS = pairing.turnS.value_or(turnForTailS);
    }
    if (energyPercent) {
        pairing.turnS = std::max(pairing.turnS.value_or(0), turnForPowerS);
    }
}

std::string_view Gate::outcomeName() const
{
    static constexpr std::array<std::string_view, 5> names{"passed", "inconclusive", "refused", "missing", "slower"};
    return names.at(static_cast<std::size_t>(outcome));
}

ExitStatus Gate::exitStatus() const
{
    static constexpr std::array statuses{ExitStatus::Done, ExitStatus::Inconclusive, ExitStatus::BadInput,
                                         ExitStatus::Failed, ExitStatus::Slower};
    return statuses.at(static_cast<std::size_t>(outcome));
}

std::string Gate::text() const
{
    static constexpr std::array<std::string_view, 5> headings{"passes", "is UNDECIDED, and so fails",
                                                              "cannot judge these recordings", "fails", "fails"};
    const bool isUndecided = !isDecided && outcome <= Outcome::Inconclusive;
    const auto heading = isUndecided && outcome == Outcome::Passed
                             ? "is UNDECIDED, and passes only because --fail-if-inconclusive is not given"
                             : std::string(headings.at(static_cast<std::size_t>(outcome)));
    return "The gate " + (limits.p50Percent ? "at " + changeText(1 + (*limits.p50Percent / 100)) + ' ' : "") + heading +
           ".\n  " + joinNonEmpty(reasons, "\n  ") +
           (isUndecided ? "\nTo decide it, use run --paired with a longer --time-limit, or record more repeats." : "");
}

Gate gateOn(const Comparison& comparison, const GateLimits& limits)
{
    Gate gate{limits};
    const auto& earlier = *comparison.sides.at(0).snapshot;
    for (const auto& result : earlier.results->cases) {
        judgeAcrossRuns(gate, {earlier, result}, *comparison.sides.at(1).snapshot);
    }
    if (std::ranges::none_of(earlier.results->cases, &CaseResult::isComparable)) {
        gate.outcome = Outcome::Refused;
        gate.reasons.emplace_back("A has no measured case to compare B with.");
    }
    return gate;
}

Gate gateOn(const Snapshot& paired, const GateLimits& limits)
{
    Gate gate{limits};
    const auto& cases = paired.results->cases;
    const auto& pairs = paired.results->pairs;
    for (const auto& pair : pairs) {
        const auto& own = cases[pair.caseIndex];
        if (own.facts.timing != cases[pair.baseline].facts.timing) {
            addReason(gate, Outcome::Refused, own,
                      "cannot be judged: it and its baseline are timed in different ways.");
        } else if (limits.p50Percent) {
            holdToLimit(gate, own, pair.comparesMeans ? "mean" : "p50", pair.ratio, *limits.p50Percent);
        } else if (!limits.hasAny()) {
            addReason(gate, pair.change() == Change::Inconclusive ? Outcome::Inconclusive : Outcome::Passed, own,
                      "has the verdict " + inQuotes(nameOf(pair.change())) + '.');
        }
        holdOtherFigures(gate, own, {paired, cases[pair.baseline]}, {paired, own});
    }
    for (const auto& result : cases) {
        // A target that the board lacks is no fault, unless the same target ran for another case.
        const bool isLackOfBoard =
            result.status == status::unavailable && std::ranges::none_of(cases, [&](const CaseResult& other) {
                return other.status == status::ok && other.settings.target == result.settings.target;
            });
        if ((result.pairedChanges.empty() || result.status != status::ok) && (!isLackOfBoard || pairs.empty())) {
            addReason(gate, Outcome::Missing, result,
                      joinNonEmpty({"was not compared.", result.problem.value_or(Problem()).what}, " "));
        }
    }
    return gate;
}

} // namespace jetbench
