#include "shared/stats/verdict.h"

#include "shared/base/text.h"
#include "shared/protocol/plan/language_model.h"
#include "shared/stats/accuracy.h"
#include "shared/stats/frame_verdict.h"

#include <cmath>
#include <functional>

namespace jetbench {
namespace {

/// Cases are ranked by a column of the table: by p50, or where their batches differ by throughput.
struct Ranking {
    explicit Ranking(const std::vector<CaseResult>& cases)
    {
        for (const auto& result : cases) {
            if (result.isComparable()) {
                measured.push_back(&result);
            }
        }
        isByThroughput = any([&](const CaseResult* one) { return one->settings.batch != measured[0]->settings.batch; });
        std::ranges::stable_sort(measured, {}, [&](const CaseResult* result) { return msPerSample(*result); });
    }

    bool any(const std::function<bool(const CaseResult*)>& holds) const { return std::ranges::any_of(measured, holds); }

    double msPerSample(const CaseResult& result) const
    {
        return isByThroughput && result.samplesPerS ? 1000 / *result.samplesPerS
                                                    : result.comparedStepMs() / result.settings.batch;
    }

    double leadOver(const CaseResult& other) const { return msPerSample(other) / msPerSample(*measured.front()); }

    bool mixesWork() const
    {
        return any([&](const CaseResult* other) {
            const auto& [one, two] = std::tie(other->settings, measured.front()->settings);
            return one.mode != two.mode || one.command != two.command || !haveSameLengths(one, two) ||
                   one.isLanguageModel() != two.isLanguageModel() || (one.model == two.model && one.setup != two.setup);
        });
    }

    std::vector<const CaseResult*> measured; ///< The fastest first.
    bool isByThroughput = false;
};

bool haveRepeats(const CaseResult& one, const CaseResult& other)
{
    return std::min(one.repeatP50sMs.size(), other.repeatP50sMs.size()) >= repeatsForSmallDifference;
}

/// trtexec's latency is the host's, and with several streams it says little of the rate.
std::string partsOfStep(const CaseResult& result)
{
    const auto queriesPerS = result.facts.stated ? result.facts.stated->queriesPerS : std::nullopt;
    const bool isByTrtexec = result.facts.stated || result.facts.enqueueMs || result.facts.timing == averagedTiming;
    return std::string(isByTrtexec && result.computeMs ? " That is the latency on the host; the device computes for " +
                                                             formatNumber(*result.computeMs) + " ms of it."
                                                       : "") +
           (queriesPerS ? " The throughput is " + formatNumber(*queriesPerS) + " queries/s." : "");
}

/// The table also shows throughput, which slow steps can pull far from what the medians suggest.
std::string remarkOnThroughput(const Ranking& ranking)
{
    const auto& [best, second] = std::tie(*ranking.measured[0], *ranking.measured[1]);
    const double lead = best.samplesPerS.value_or(0) / second.samplesPerS.value_or(INFINITY);
    return lead > 0 && std::abs(std::log(lead / ranking.leadOver(second))) > 0.05
               ? " By throughput, which includes the slow steps, it is " + formatNumber(lead) + "× as fast as " +
                     second.label + '.'
               : "";
}

std::string rankingText(const Ranking& ranking)
{
    const auto& measured = ranking.measured;
    const auto& best = *measured.front();
    const auto stepTime = formatNumber(best.comparedStepMs()) + " ms per step" +
                          (best.facts.timing == averagedTiming ? " (the running mean that it prints)" : "");
    constexpr std::size_t mostRates = 3;
    if (measured.size() <= mostRates && !ranking.any([](const auto* each) { return !each->pipeline.rate; })) {
        auto inOrder = measured;
        std::ranges::sort(inOrder);
        std::vector<std::string> sentences;
        for (const auto* result : inOrder) {
            sentences.insert(sentences.end(), {rateSentence(*result), deadlineSentence(*result)});
        }
        return joinNonEmpty(sentences, " ");
    }
    if (measured.size() == 1) {
        const bool isCold = best.steps == 1 && best.settings.isCommand() && best.facts.timing != averagedTiming;
        return best.label + (isCold ? " took " + formatNumber(best.comparedStepMs()) + " ms for one cold call."
                                    : " takes " + stepTime + '.' + partsOfStep(best));
    }
    if (ranking.mixesWork()) {
        return std::to_string(measured.size()) + " cases were measured; they do different work and are not ranked.";
    }
    const bool mixesTimings = ranking.any([&](const auto* other) { return other->facts.timing != best.facts.timing; });
    const bool mixesModels =
        ranking.any([&](const auto* other) { return other->settings.model != best.settings.model; });
    const auto caveat = std::string(mixesTimings ? " The cases are timed in different ways." : "") +
                        (mixesModels ? " The models differ." : "");
    const auto timesAsFast = [&](const CaseResult& slow) {
        return formatNumber(ranking.leadOver(slow)) + "× as fast as " + slow.label;
    };
    const auto& second = *measured[1];
    const auto& worst = *measured.back();
    const bool hasRate = ranking.isByThroughput && best.samplesPerS;
    const auto speed = hasRate ? formatNumber(best.samplesPerS.value_or(0)) + " samples/s" : stepTime;
    const bool tookTurns = best.pairedChanges.contains(second.settings.id); // Their own sentence follows.
    if (isClearlyFaster(best, second) && !tookTurns) {
        return best.label + " is fastest" + (ranking.isByThroughput ? " per sample at " : " at ") + speed + ": " +
               timesAsFast(second) + (&second == &worst ? "" : " and " + timesAsFast(worst)) + '.' +
               remarkOnThroughput(ranking) + caveat;
    }
    const auto opening = best.label + (hasRate ? " processes " : " takes ") + speed +
                         (&second != &worst && isClearlyFaster(best, worst) ? ", " + timesAsFast(worst) : "") + '.';
    if (tookTurns) {
        return opening + caveat;
    }
    return opening + " It measured " + formatFixed((ranking.leadOver(second) - 1) * 100, 0) + "% faster than " +
           second.label + ", but that is inconclusive" +
           (haveRepeats(best, second) ? ": their repeats overlap." : " without a paired run.") +
           remarkOnThroughput(ranking) + caveat;
}

std::string speedText(const Ranking& ranking)
{
    constexpr std::size_t mostListed = 3;
    const auto& measured = ranking.measured;
    if (ranking.any([](const CaseResult* each) { return !each->tokens; })) {
        return rankingText(ranking);
    }
    if (measured.size() > 1 && !ranking.mixesWork()) {
        const auto& [best, second] = std::tie(*measured[0], *measured[1]);
        const auto lead = best.label + " is " + formatNumber(ranking.leadOver(second)) + "× as fast as " +
                          second.label +
                          (isClearlyFaster(best, second) ? "." : ", which is inconclusive without a paired run.");
        return joinNonEmpty({tokenSentence(best), best.pairedChanges.contains(second.settings.id) ? "" : lead}, " ");
    }
    auto listed = measured.size() > mostListed ? std::vector{measured.front(), measured.back()} : measured;
    std::ranges::sort(listed);
    std::vector<std::string> sentences(listed.size());
    std::ranges::transform(listed, sentences.begin(), [](const CaseResult* each) { return tokenSentence(*each); });
    return joinNonEmpty(sentences, " ") +
           (listed.size() < measured.size() ? " The other cases lie between these." : "");
}

std::string pairsText(const std::vector<Pair>& pairs, const std::vector<CaseResult>& cases)
{
    constexpr std::size_t mostSentences = 3;
    std::vector<std::string> parts;
    if (pairs.size() <= mostSentences) {
        std::ranges::transform(pairs, std::back_inserter(parts),
                               [&](const Pair& pair) { return sentenceOn(pair, cases); });
        return joinNonEmpty(parts, " ");
    }
    for (const auto change : {Change::Faster, Change::Slower, Change::Same, Change::Inconclusive}) {
        if (const auto count = std::ranges::count(pairs, change, &Pair::change); count > 0) {
            parts.push_back(std::to_string(count) + (change == Change::Same ? " the " : " ") +
                            std::string(nameOf(change)));
        }
    }
    return "Of " + std::to_string(pairs.size()) + " cases in the paired run: " + listInWords(parts) + ". " +
           sentenceOn(std::ranges::min(pairs, {}, [](const Pair& pair) { return pair.ratio.estimate; }), cases);
}

std::string tokenRatesOf(const CaseResult& result)
{
    const auto rates = result.facts.tokens.value_or(TokenRates());
    const auto part = [](const char* name, std::optional<double> perS) {
        return perS ? name + formatNumber(*perS) : "";
    };
    return result.label + ": " +
           joinNonEmpty({part("prompt ", rates.prefillPerS), part("generation ", rates.decodePerS)}, " and ") +
           " tokens/s.";
}

std::string withoutSteps(const CaseResult& result)
{
    if (result.profile && result.status == status::ok) {
        return "There are times for layers, but none for whole steps.";
    }
    if (!result.wallS || result.status == status::failed) {
        return "Nothing was measured.";
    }
    const auto* advice = result.settings.command.stepPattern
                             ? "No line of its output matched the step pattern."
                             : "Give a step pattern to read step times from its output.";
    return result.label + " ran for " + formatNumber(*result.wallS) + " s. " +
           (result.pipeline.stages.empty() ? advice
                                           : "To get its frame rate, use --frame to name the stage that is one frame.");
}

/// What a ranking by speed would hide, for the first few cases that it concerns.
std::string remarks(const std::vector<CaseResult>& cases)
{
    constexpr std::size_t mostRemarks = 3;
    std::vector<std::string> sentences;
    int warningCount = 0;
    for (const auto& each : cases) {
        if (!each.isComparable()) {
            continue;
        }
        const auto* result = &each;
        if (auto warning = warningOfWrongAnswers(*result, cases); !warning.empty()) {
            sentences.insert(sentences.begin() + warningCount++, std::move(warning));
        }
        if (result->difference && result->difference->notFinite > 0) {
            sentences.push_back(result->label + " gives NaN or infinite outputs.");
        }
        if (result->settings.findsLargestBatch) {
            const bool isLimit = result->settings.batch == limits::batch;
            sentences.push_back("Batch " + std::to_string(result->settings.batch) +
                                (isLimit ? ", JetBench's limit, fits on " : " is the largest that fits on ") +
                                result->settings.target.label() + ".");
        }
        if (result->missedFrames > 0 && !result->settings.isCommand()) {
            sentences.push_back(result->label + " missed " + std::to_string(result->missedFrames.value_or(0)) + " of " +
                                std::to_string(result->frames.value_or(0)) + " frames.");
        }
    }
    sentences.resize(mostRemarks);
    return joinNonEmpty(sentences, " ");
}

std::string absentees(const std::vector<CaseResult>& cases, std::string_view status, const std::string& predicate)
{
    constexpr std::size_t mostNames = 3;
    std::vector<std::string> labels;
    for (const auto& result : cases) {
        if (result.status == status) {
            labels.push_back(result.label);
        }
    }
    if (labels.empty()) {
        return {};
    }
    return (labels.size() > mostNames ? std::to_string(labels.size()) + " cases" : listInWords(labels)) + " " +
           predicate + ".";
}

} // namespace

bool isClearlyFaster(const CaseResult& fast, const CaseResult& slow)
{
    if (const auto paired = fast.pairedChanges.find(slow.settings.id);
        paired != fast.pairedChanges.end() && paired->second != Change::Inconclusive) {
        return paired->second == Change::Faster;
    }
    if (fast.tokens && fast.settings.batch != slow.settings.batch) {
        return fast.samplesPerS >= ratioBeyondNoise * slow.samplesPerS.value_or(INFINITY);
    }
    if (haveRepeats(fast, slow) && fast.pairedChanges.empty() && slow.pairedChanges.empty()) {
        return std::ranges::max(fast.comparedRepeatsMs()) / fast.settings.batch <
               std::ranges::min(slow.comparedRepeatsMs()) / slow.settings.batch;
    }
    return slow.comparedStepMs() / slow.settings.batch >=
           ratioBeyondNoise * fast.comparedStepMs() / fast.settings.batch;
}

std::vector<const CaseResult*> unsettledAmong(const std::vector<CaseResult>& cases)
{
    constexpr std::size_t mostCases = 4;
    const Ranking ranking(cases);
    std::vector<const CaseResult*> close;
    if (ranking.mixesWork()) {
        return {};
    }
    for (const auto* result : ranking.measured) {
        const auto& best = *ranking.measured.front();
        const auto paired = best.pairedChanges.find(result->settings.id);
        const bool isSettled = paired != best.pairedChanges.end() && paired->second != Change::Inconclusive;
        if (close.size() < mostCases && !isSettled && !isClearlyFaster(best, *result)) {
            close.push_back(result);
        }
    }
    std::ranges::sort(close);
    return close.size() > 1 ? close : std::vector<const CaseResult*>();
}

std::string verdictOn(const std::vector<CaseResult>& cases, const std::vector<Pair>& pairs, bool isLive)
{
    if (cases.empty()) {
        return {};
    }
    if (cases.front().facts.tokens) {
        std::vector<std::string> sentences(cases.size());
        std::ranges::transform(cases, sentences.begin(), tokenRatesOf);
        return joinNonEmpty(sentences, " ");
    }
    const Ranking ranking(cases);
    const auto& measured = ranking.measured;
    const bool ranInOrder = ranking.any([](const CaseResult* result) { return result->ranInOrder; });
    const bool isRanked = !measured.empty() && (pairs.empty() || ranInOrder);
    const auto outcome = joinNonEmpty({isRanked ? speedText(ranking) : "", pairsText(pairs, cases)}, " ");
    const bool isUnderWay = std::ranges::any_of(cases, [&](const CaseResult& result) {
        return result.status == status::running || result.status == status::waiting || (isLive && !pairs.empty());
    });
    if (isUnderWay) {
        const auto* waiting = cases.front().wallS && !cases.front().settings.command.stepPattern
                                  ? "The command is running."
                                  : "Waiting for the first measured steps.";
        return outcome.empty() ? waiting : "So far: " + outcome;
    }
    return joinNonEmpty({outcome.empty() ? withoutSteps(cases.front()) : outcome,
                         cases.front().pipeline.rate ? "" : deadlineSentence(cases.front()), remarks(cases),
                         noteOnFreshProcesses(pairs), absentees(cases, status::failed, "failed"),
                         absentees(cases, status::unavailable, "could not run"),
                         absentees(cases, status::cancelled,
                                   cases.size() == 1 && cases.front().wallS ? "was stopped" : "did not finish")},
                        " ");
}

} // namespace jetbench
