#include "shared/stats/pairs.h"

#include "shared/base/text.h"
#include "shared/stats/student_t.h"

#include <algorithm>

namespace jetbench {
namespace {

Pair pairOf(const PairedRounds& paired, std::size_t baselineSide, std::size_t side)
{
    const auto& [cases, marginPercent, comparesMeans] = paired.pairing;
    Pair pair{.baseline = cases[baselineSide],
              .caseIndex = cases[side],
              .marginPercent = marginPercent,
              .comparesMeans = comparesMeans};
    const auto logRatios = paired.logRatios(baselineSide, side);
    for (std::size_t count = 1; count <= logRatios.size(); ++count) {
        pair.ratio =
            pair.history.emplace_back(confidenceSequence(std::span(logRatios).first(count), paired.errorRate()));
    }
    if (std::ranges::count(paired.sidesOpenAtTimeLimit, side) > 0 && pair.ratio.isBounded()) {
        pair.ratio = pair.history.back() = intervalAtTimeLimit(logRatios, paired.errorRate());
    }
    for (const auto& round : paired.rounds) {
        pair.freshReason = round->freshReason && !round->costs[side].empty() ? round->freshReason : pair.freshReason;
    }
    return pair;
}

} // namespace

Ratio intervalAtTimeLimit(std::span<const LogRatio> logRatios, double errorRate)
{
    // The sequence guards against looks without end. In 500 rounds it leaves this much of its error rate unused.
    constexpr double unusedShare = 0.4;
    const auto count = static_cast<double>(logRatios.size());
    const auto [mean, squares] = momentsOf(logRatios);
    const double halfWidth =
        studentQuantile(1 - (unusedShare * errorRate / 2), count - 1) * std::sqrt(squares / (count - 1) / count);
    return {std::exp(mean), std::exp(mean - halfWidth), std::exp(mean + halfWidth)};
}

std::vector<Pair> pairsIn(const Recording& recording)
{
    std::vector<Pair> pairs;
    for (const auto& paired : recording.pairings) {
        const auto& cases = paired.pairing.cases;
        const auto baseline = recording.leader ? recording.leader->caseIndex : cases.front();
        const std::size_t baselineSide = std::ranges::find(cases, baseline) - cases.begin();
        for (std::size_t side = 0; side < cases.size() && baselineSide < cases.size(); ++side) {
            if (side != baselineSide) {
                pairs.push_back(pairOf(paired, baselineSide, side));
            }
        }
    }
    std::erase_if(pairs, [&](const Pair& pair) { return recording.leader && pair.history.empty(); });
    return pairs;
}

std::string sentenceOn(const Pair& pair, const std::vector<CaseResult>& cases)
{
    const auto& own = cases[pair.caseIndex];
    const auto& baseline = cases[pair.baseline];
    const auto names = [&](const std::string& between) {
        return inQuotes(own.label) + between + inQuotes(baseline.label);
    };
    const auto figures =
        std::string(pair.comparesMeans ? "mean time" : "time") +
        (own.settings.batch == baseline.settings.batch ? " " : " per " + own.sampleNoun() + ' ') + pair.ratio.text() +
        '.' +
        (own.facts.timing == baseline.facts.timing || pair.history.empty() ? "" : " They are timed in different ways.");
    const auto rounds = pair.history.size();
    switch (pair.change()) {
    case Change::Same:
        return names(" is the same as ") + " within " + formatShort(pair.marginPercent) + "%: " + figures;
    case Change::Inconclusive:
        return names(" against ") + " is inconclusive" +
               (rounds == 0 ? ": no round was finished."
                            : " after " + std::to_string(rounds) + (rounds == 1 ? " round: " : " rounds: ") + figures);
    default: return names(" is " + std::string(nameOf(pair.change())) + " than ") + ": " + figures;
    }
}

std::string noteOnFreshProcesses(const std::vector<Pair>& pairs)
{
    const auto found = std::ranges::find_if(pairs, [](const Pair& pair) { return pair.freshReason.has_value(); });
    if (found == pairs.end()) {
        return {};
    }
    const auto* reason = found->freshReason == fresh_reason::memory
                             ? "the cases do not fit in memory together"
                             : "JetBench cannot pause a command, trtexec or a server that is already running";
    return "Each case was restarted for every turn, because " +
           std::string(found->freshReason == fresh_reason::board ? "the cases need different board settings" : reason) +
           ". That removes less noise than alternating quickly between running cases.";
}

} // namespace jetbench
