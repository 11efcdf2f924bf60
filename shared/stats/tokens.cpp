#include "shared/stats/tokens.h"

#include "shared/base/text.h"
#include "shared/stats/case_result.h"

namespace jetbench {
namespace {

struct TokenRate {
    void add(double moreTokens, std::optional<double> moreMs)
    {
        tokens += moreMs > 0.0 ? moreTokens : 0;
        ms += std::max(moreMs.value_or(0), 0.0);
    }

    std::optional<double> perS() const
    {
        return tokens > 0 && ms > 0 ? std::optional(1000 * tokens / ms) : std::nullopt;
    }

    double tokens = 0;
    double ms = 0;
};

double msBetween(std::int64_t startUs, std::int64_t endUs)
{
    return (static_cast<double>(endUs) - static_cast<double>(startUs)) / 1000;
}

/// One that broke off counts only where there is no other.
std::vector<const RequestRecord*> requestsOf(const std::vector<const CaseRun*>& runs)
{
    std::vector<const RequestRecord*> requests;
    for (const auto* run : runs) {
        for (const auto& request : run->requests.values()) {
            requests.push_back(&request);
        }
    }
    if (std::ranges::any_of(requests, &RequestRecord::isWhole)) {
        std::erase_if(requests, [](const RequestRecord* request) { return !request->isWhole; });
    }
    std::ranges::sort(requests, {}, &RequestRecord::sentUs);
    return requests;
}

int medianCount(std::vector<const RequestRecord*> requests, int TokenUsage::* count)
{
    const auto middle = requests.begin() + (std::ssize(requests) / 2);
    std::ranges::nth_element(requests, middle, {}, [&](const RequestRecord* request) { return request->usage.*count; });
    return (*middle)->usage.*count;
}

void takeRates(Tokens& tokens, const std::vector<const RequestRecord*>& requests, bool wantsCache)
{
    TokenRate prefill;
    TokenRate decode;
    TokenRate total;
    TokenRate serversPrefill;
    TokenRate serversDecode;
    std::vector<float> firstTokensMs;
    std::int64_t busyUntilUs = 0;
    for (const auto* request : requests) {
        const auto& usage = request->usage;
        const double firstTokenMs = msBetween(request->sentUs, request->firstTokenUs);
        firstTokensMs.push_back(static_cast<float>(firstTokenMs));
        if (usage.prompt > usage.cached &&
            (usage.cached > 0 || !wantsCache)) { // Ollama does not say what it had cached.
            prefill.add(usage.prompt - usage.cached, firstTokenMs - usage.loadMs.value_or(0));
            serversPrefill.add(usage.prompt - usage.cached, usage.prefillMs);
        }
        // The first chunk may have held several tokens.
        decode.add(usage.output -
                       (request->marks.empty() ? 1 : std::max(static_cast<double>(request->marks[0][0]), 1.0)),
                   msBetween(request->firstTokenUs, request->lastTokenUs));
        serversDecode.add(usage.output, usage.output > 1 ? usage.decodeMs : std::nullopt);
        total.tokens += usage.output;
        total.ms += std::max(msBetween(std::max(busyUntilUs, request->sentUs), request->lastTokenUs), 0.0);
        busyUntilUs = std::max(busyUntilUs, request->lastTokenUs);
    }
    tokens.firstTokenMs = summariseLatency(firstTokensMs);
    tokens.prefillPerS = prefill.perS();
    tokens.decodePerS = decode.perS();
    tokens.totalPerS = total.perS();
    tokens.serversPrefillPerS = serversPrefill.perS();
    tokens.serversDecodePerS = serversDecode.perS();
}

/// The median rate in each of a few equal parts of the contexts that occurred.
std::vector<ContextRate> ratesByContext(const std::vector<const RequestRecord*>& requests)
{
    constexpr double parts = 8;
    std::vector<ContextRate> all;
    for (const auto* request : requests) {
        for (std::size_t index = 1; index < request->marks.size(); ++index) {
            const auto& [before, after] = std::tie(request->marks[index - 1], request->marks[index]);
            const double count = static_cast<double>(after[0]) - static_cast<double>(before[0]);
            if (const double ms = msBetween(before[1], after[1]); ms > 0 && count > 0 && before[0] >= 0) {
                all.push_back(
                    {request->usage.prompt + static_cast<double>(before[0]) + (count / 2), 1000 * count / ms});
            }
        }
    }
    std::ranges::sort(all, {}, &ContextRate::contextTokens);
    std::vector<ContextRate> medians;
    for (auto next = all.begin(); next != all.end();) {
        const double end = next->contextTokens + ((all.back().contextTokens - all.front().contextTokens) / parts);
        const auto last = std::ranges::upper_bound(next, all.end(), end, {}, &ContextRate::contextTokens);
        const auto middle = next + ((last - next) / 2);
        const double contextTokens = middle->contextTokens;
        std::ranges::nth_element(next, middle, last, {}, &ContextRate::perS);
        medians.push_back({contextTokens, middle->perS});
        next = last;
    }
    return medians;
}

Tokens statedTokens(const TokenRates& stated)
{
    Tokens tokens{.prompt = stated.prompt,
                  .output = stated.output,
                  .prefillPerS = stated.prefillPerS,
                  .decodePerS = stated.decodePerS,
                  .depth = stated.depth};
    if (stated.decodePerS > 0.0) {
        tokens.byContext = {
            {stated.depth.value_or(0) + (stated.output.value_or(0) / 2.0), stated.decodePerS.value_or(0)}};
    }
    return tokens;
}

} // namespace

std::optional<Tokens> tokensOf(const CaseResult& result, const std::vector<const CaseRun*>& runs)
{
    if (result.facts.tokens) {
        return statedTokens(*result.facts.tokens);
    }
    const auto requests = requestsOf(runs);
    if (!result.settings.isLanguageModel() || (requests.empty() && !result.latencyMs.mean)) {
        return std::nullopt;
    }
    // Only the first run can have started cold.
    Tokens tokens{.requests = requests.size(), .loadMs = runs.front()->facts.server.value_or(ServerFacts()).loadMs};
    if (result.facts.timing == tokenTiming && result.latencyMs.mean) {
        tokens.perTokenMs = result.latencyMs;
        tokens.decodePerS = 1000 / *result.latencyMs.mean; // Until a request has ended.
    }
    if (!requests.empty()) {
        if (const int prompt = medianCount(requests, &TokenUsage::prompt); prompt > 0) {
            tokens.prompt = prompt;
            tokens.cached = medianCount(requests, &TokenUsage::cached);
        }
        tokens.output = medianCount(requests, &TokenUsage::output);
        takeRates(tokens, requests, result.settings.options.contains("cache_prompts"));
        tokens.byContext = ratesByContext(requests);
    }
    if (result.energy && tokens.totalPerS) {
        tokens.perTokenMj = result.energy->meanMw / *tokens.totalPerS;
        tokens.energyWindow = "whole requests, with their prefill and the idle board's share, over the output tokens";
    }
    return tokens;
}

std::string tokenSentence(const CaseResult& result)
{
    const auto tokens = result.tokens.value_or(Tokens());
    const bool isShared = result.settings.batch > 1 && tokens.totalPerS;
    const auto decoding =
        tokens.decodePerS ? formatNumber(*tokens.decodePerS) + (isShared ? " tokens/s per request" : " tokens/s") : "";
    const auto firstTokenMs = tokens.firstTokenMs.value_or(LatencyMs()).p50;
    const auto rates =
        joinNonEmpty({decoding, isShared ? formatNumber(tokens.totalPerS.value_or(0)) + " in total" : ""}, ", ");
    return result.label + ": " +
           joinNonEmpty({rates, firstTokenMs ? formatNumber(*firstTokenMs) + " ms to the first token" : ""}, ", and ") +
           '.';
}

} // namespace jetbench
