#include "agent/runtimes/helper_process.h"
#include "agent/runtimes/llm/request_recorder.h"
#include "agent/runtimes/llm/token_server.h"
#include "shared/base/text.h"

#include <poll.h>

namespace jetbench::agent {
namespace {

/// Keeps the case's count of requests open, each following the one before it at once, and times their tokens.
class TokenSession final : public RunnerSession {
public:
    explicit TokenSession(std::unique_ptr<TokenServer> server)
        : m_server(std::move(server)), m_recorder(m_server->journal)
    {
    }

    BlockResult run(const Block& block) override
    {
        const bool isLive = m_server->benchmark.runtime.can(capability::liveRunner);
        BlockResult result;
        try {
            if (!block.onlyStarts && !std::exchange(m_isWarm, true)) {
                m_server->load();
                m_server->recordFacts();
                warmUp(block.warmupS.value_or(m_server->benchmark.warmupS));
            }
            result = block.leastSteps > 0 ? measure(block) : result;
            if (block.pausesAfter) {
                m_server->pause();
            }
        } catch (const CaseEnded& ended) {
            m_end = ended.end();
        } catch (const std::exception& error) {
            m_end = {std::string(status::failed), problemOf(error)};
        }
        keepTokensSoFar();
        result.isLive = isLive;
        result.isOver = m_end || !isLive;
        result.peakRssKib = m_server->context.caseProcess->peakRssKib;
        return result;
    }

    CaseEndRecord close() override { return m_server->close(m_end.value_or(CaseEndRecord{std::string(status::ok)})); }

private:
    static constexpr double longestStallS = 30;

    std::int64_t nowUs() const { return m_server->journal.nowUs(); }
    double secondsSince(std::int64_t timeUs) const { return static_cast<double>(nowUs() - timeUs) / 1e6; }

    /// Short requests, since a whole one can take minutes. Only a prompt that should be cached is sent whole.
    void warmUp(double leastS)
    {
        constexpr int warmUpTokens = 8;
        m_server->journal.add(PhaseRecord{"warm-up"});
        m_slots.resize(1);
        m_outputTokens = std::min(m_server->size.output, warmUpTokens);
        const auto startUs = nowUs();
        serve([&] {
            const bool goesOn = m_finished < 2 || secondsSince(startUs) < leastS;
            return goesOn ? std::optional(m_server->prompts.forWarmUp(m_finished)) : std::nullopt;
        });
        if (m_server->benchmark.options.contains("cache_prompts")) {
            serve([&, end = m_finished + 1] {
                return m_finished < end ? std::optional(m_server->nextPrompt()) : std::nullopt;
            });
        }
        m_recorder.takeMeasured();
    }

    BlockResult measure(const Block& block)
    {
        m_slots.resize(m_server->benchmark.batch);
        m_recorder.beginMeasuring(m_slots.size());
        m_outputTokens = m_server->size.output;
        m_finished = m_tokens = 0;
        const auto startUs = nowUs();
        std::size_t sent = 0;
        serve([&] {
            const bool goesOn = sent++ < m_slots.size() || secondsSince(startUs) < block.leastS;
            return goesOn ? std::optional(m_server->nextPrompt()) : std::nullopt;
        });
        auto result = m_recorder.takeMeasured();
        if (result.steps == 0) {
            throw failed({.what = "No answer had two tokens that arrived separately, so no token could be timed.",
                          .because = "The model ends its answers immediately, or something buffers the stream.",
                          .remedy = "Ask for more output tokens, or give prompts of your own.",
                          .code = failure_code::server});
        }
        result.samplesPerS = m_tokens / secondsSince(startUs);
        result.shortestS = secondsSince(startUs) * static_cast<double>(m_slots.size()) / m_finished;
        return result;
    }

    /// Until `next` has no more, and all answers are in.
    void serve(const std::function<std::optional<Prompt>()>& next)
    {
        m_progressUs = nowUs();
        for (auto watched = fillSlots(next); !watched.empty(); watched = fillSlots(next)) {
            poll(watched.data(), watched.size(), static_cast<int>(stopPollPeriod.count()));
            const auto timeUs = nowUs();
            for (std::size_t slot = 0; slot < m_slots.size(); ++slot) {
                if (auto& request = m_slots[slot];
                    request && watched[slot].revents != 0 && read(slot, *request, timeUs)) {
                    request.reset();
                }
            }
            m_recorder.catchUp(m_slots, false);
            m_server->keepWatch();
            failOnStall();
        }
        m_recorder.catchUp(m_slots, true);
    }

    /// Empty once no request is open.
    std::vector<pollfd> fillSlots(const std::function<std::optional<Prompt>()>& next)
    {
        std::vector<pollfd> watched;
        for (auto& request : m_slots) {
            if (const auto prompt = request ? std::nullopt : next()) {
                const auto [path, body] = m_server->requestFor(*prompt, m_outputTokens);
                const auto sentUs = nowUs();
                request.emplace(*prompt, m_server->http.send(path, body), sentUs);
            }
            watched.push_back({request ? request->descriptor() : -1, POLLIN, 0});
        }
        return std::ranges::any_of(watched, [](const pollfd& each) { return each.fd >= 0; }) ? watched
                                                                                             : std::vector<pollfd>();
    }

    /// Returns whether the request is done with.
    bool read(std::size_t slot, OpenRequest& request, std::int64_t timeUs)
    {
        const bool hadTokens = request.hasTokens();
        if (request.read(timeUs)) {
            m_progressUs = timeUs;
            if (!hadTokens) {
                m_recorder.takeFirstToken(slot, request.record());
            }
        }
        if (!request.isOver()) {
            return false;
        }
        m_progressUs = timeUs;
        if (const auto answer = request.refusal()) {
            // The first refusal is of the usual form, and so says most.
            m_refusal = m_refusal ? m_refusal : answer;
            return !m_prefillSPerToken && m_server->changesForm(answer->status)
                       ? true
                       : throw refusal(m_refusal.value_or(*answer));
        }
        request.finish(timeUs);
        const auto& record = request.record();
        m_refusal.reset();
        m_server->prompts.learn(request.prompt, record.usage.prompt);
        m_recorder.takeEnd(slot, request, m_server->hasReloaded(record.usage), m_outputTokens == 1);
        const double prefillS =
            static_cast<double>(std::max<std::int64_t>(record.firstTokenUs - record.sentUs, 0)) / 1e6;
        m_prefillSPerToken = prefillS / std::max(record.usage.prompt - record.usage.cached, 1);
        m_tokens += record.usage.output;
        ++m_finished;
        return true;
    }

    /// A prompt holds up the other requests too, for as long as its length calls for.
    void failOnStall() const
    {
        constexpr double allowance = 4;
        double promptTokens = 0;
        for (const auto& request : m_slots) {
            if (request && !request->hasTokens()) {
                promptTokens += request->prompt.words > 0 ? request->prompt.tokens
                                                          : static_cast<double>(request->prompt.text.size());
            }
        }
        const double timeoutS = m_server->benchmark.timeoutS;
        const double loadS = promptTokens > 0 ? m_server->facts.loadMs.value_or(0) / 1000 : 0;
        const double prefillS = promptTokens * m_prefillSPerToken.value_or(timeoutS);
        const double limitS = std::min(longestStallS + (allowance * (loadS + prefillS)), timeoutS);
        if (secondsSince(m_progressUs) > limitS) {
            throw failed({.what = "The server has stalled: it sent no token for " + formatFixed(limitS, 0) + " s.",
                          .code = failure_code::timeout});
        }
    }

    void keepTokensSoFar()
    {
        for (std::size_t slot = 0; slot < m_slots.size(); ++slot) {
            if (auto request = std::exchange(m_slots[slot], std::nullopt)) {
                m_recorder.takeEnd(slot, *request, false, m_outputTokens == 1);
            }
        }
        m_recorder.catchUp(m_slots, true);
    }

    std::unique_ptr<TokenServer> m_server;
    RequestRecorder m_recorder;
    RequestSlots m_slots;
    bool m_isWarm = false;
    int m_outputTokens = 0;
    int m_finished = 0;
    int m_tokens = 0;
    std::int64_t m_progressUs = 0;
    std::optional<double> m_prefillSPerToken; ///< Unset until a request has been answered.
    std::optional<HttpAnswer> m_refusal;
    std::optional<CaseEndRecord> m_end;
};

} // namespace

std::unique_ptr<RunnerSession> openTokenSession(std::unique_ptr<TokenServer> server)
{
    return std::make_unique<TokenSession>(std::move(server));
}

} // namespace jetbench::agent
