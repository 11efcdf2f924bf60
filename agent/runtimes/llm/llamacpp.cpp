#include "agent/runtimes/helper_process.h"
#include "agent/runtimes/llm/token_server.h"
#include "agent/runtimes/supervised_process.h"
#include "shared/base/regex.h"
#include "shared/base/text.h"
#include "shared/models/recognition.h"

namespace jetbench::agent {
namespace {

Path llamaServerFor(const Case& benchmark)
{
    if (const auto& chosen = benchmark.setup.server) {
        const auto path = withHome(chosen->substr(chosen->starts_with(onBoardPrefix) ? onBoardPrefix.size() : 0));
        const auto found = findProgram((isPresent(path / "llama-server") ? path / "llama-server" : path).string());
        return found ? *found : throw failed({.what = "There is no program " + inQuotes(*chosen) + " on the board."});
    }
    for (const auto* usual :
         {"llama-server", "~/llama.cpp/build/bin/llama-server", "/opt/llama.cpp/build/bin/llama-server"}) {
        if (const auto found = findProgram(withHome(usual).string())) {
            return *found;
        }
    }
    throw failed({.what = "There is no llama-server on the board.",
                  .remedy = "Build llama.cpp there, with -DGGML_CUDA=ON for the GPU. If llama-server is not in PATH, "
                            "give its location with --server, or under Server in the window."});
}

/// A llama-server of the run's own, on loopback.
class LlamaServer final : public TokenServer {
public:
    LlamaServer(const PreparedCase& prepared, RunJournal runJournal)
        : TokenServer(prepared, runJournal, {"127.0.0.1", freeLoopbackPort()})
    {
        constexpr int keyWords = 24;
        http.apiKey = prompts.randomWords(keyWords); // Or any account on the board could use the server.
        std::erase(*http.apiKey, ' ');
        canSwitchCacheOff = true;
    }

    void load() override
    {
        const auto file = fileOnBoard(context.job, benchmark.source().location);
        plan(recogniseModel(file).languageModel.value_or(LanguageModel()));
        journal.add(PhaseRecord{"model-load"});
        // Newer builds say where the layers are only at a verbosity at which older ones log every token.
        if (!start(file, benchmark.target.device == Device::Gpu)) {
            close({std::string(status::ok)});
            start(file, false);
        }
        const auto build = http.ask("/props").json()["build_info"];
        version = "llama.cpp" + (build.is_string() ? ' ' + build.get<std::string>() : "");
        m_isLoaded = true;
    }

    std::pair<std::string, Json> requestFor(const Prompt& prompt, int outputTokens) override
    {
        return {"/completion",
                {{"prompt", prompt.words > 0 ? idsOf(prompt.tokens) : Json(prompt.text)},
                 {"n_predict", outputTokens},
                 {"stream", true},
                 {"ignore_eos", true},
                 {"temperature", 0},
                 {"cache_prompt", benchmark.options.contains("cache_prompts")}}};
    }

    void keepWatch() override
    {
        if (m_process && (std::exchange(m_isPaused, false) || Clock::now() - m_lastLook > stopPollPeriod / 2)) {
            follow({});
        }
    }

    void pause() override
    {
        if (m_process) {
            m_process->pause();
            m_isPaused = true;
        }
    }

    CaseEndRecord close(CaseEndRecord end) override
    {
        if (!m_process) {
            return end;
        }
        // A connection breaks a moment before the process has gone, whose own end says more.
        const Seconds wait(end.problem && end.problem->code == failure_code::server ? 1 : 0);
        const auto take = [this](std::string_view line) { takeLine(line); };
        const auto start = Clock::now();
        bool endsIt = false;
        m_process->follow({.onOutput = take,
                           .onError = take,
                           .interrupt =
                               [&] {
                                   endsIt = Clock::now() - start >= wait;
                                   return endsIt ? std::optional(end) : std::nullopt;
                               },
                           .marksEnd = false,
                           .pollPeriod = std::chrono::milliseconds(10)});
        return endsIt ? m_process->end().value_or(end) : ownEnd();
    }

private:
    /// False as soon as it turns out too verbose, which is before it reads the weights.
    bool start(const Path& file, bool isVerbose)
    {
        const auto startTime = Clock::now();
        m_process = std::make_unique<SupervisedProcess>(commandFor(file, isVerbose), journal, context);
        while (!isReady() && !(isVerbose && m_logsDebugLines)) {
            if (Clock::now() - startTime > Seconds(benchmark.timeoutS)) {
                throw failed(noProgressProblem(Seconds(benchmark.timeoutS), m_process->log.lastLines(linesQuoted)));
            }
            follow(std::chrono::milliseconds(10));
        }
        facts.loadMs = 1000 * Seconds(Clock::now() - startTime).count();
        follow({});
        return !(isVerbose && m_logsDebugLines);
    }

    Command commandFor(const Path& file, bool isVerbose) const
    {
        const auto layers = gpuLayers();
        Command command{{llamaServerFor(benchmark), "-m", file, "--host", http.endpoint().host, "--port",
                         std::to_string(http.endpoint().port), "-c",
                         std::to_string(std::int64_t{size.contextTokens()} * benchmark.batch), "-np",
                         std::to_string(benchmark.batch), "-ngl", std::to_string(layers.value_or(999))},
                        {deviceOrder, {"LLAMA_API_KEY", http.apiKey.value_or("")}}};
        if (benchmark.threads) {
            command.arguments = command.arguments + Arguments{"-t", std::to_string(*benchmark.threads)};
        }
        // These are variables, since an older server would refuse their flags.
        if (!benchmark.options.contains("cache_prompts")) {
            command.environment["LLAMA_ARG_CACHE_RAM"] = "0"; // It would copy each finished request's cache.
        }
        if (benchmark.target.device == Device::Cpu) {
            command.environment["CUDA_VISIBLE_DEVICES"] =
                ""; // Even without layers there, the GPU would read the prompt.
        }
        if (isVerbose) {
            command.environment.insert({{"LLAMA_LOG_VERBOSITY", "4"}, {"LLAMA_LOG_PREFIX", "1"}});
        }
        return command;
    }

    bool isReady()
    {
        try {
            return http.ask("/health").status == 200;
        } catch (const CaseEnded&) {
            throw;
        } catch (const Failure&) {
            return false; // It does not listen yet.
        }
    }

    /// The prompt's length is exact only as token ids.
    const Json& idsOf(int tokens)
    {
        auto& ids = m_idsByCount[tokens];
        if (ids.is_null()) {
            const auto answer =
                http.ask("/tokenize", {{"content", prompts.randomWords(tokens)}, {"add_special", true}});
            ids = answer.json()["tokens"];
            if (!ids.is_array() || std::ssize(ids) < tokens) {
                throw refusal(answer);
            }
            ids.erase(ids.begin() + tokens, ids.end());
        }
        return ids;
    }

    void follow(std::chrono::milliseconds wait)
    {
        const auto take = [this](std::string_view line) { takeLine(line); };
        m_lastLook = Clock::now();
        m_process->follow({.onOutput = take,
                           .onError = take,
                           .interrupt = [] { return std::nullopt; },
                           .isDone = [] { return true; },
                           .pollPeriod = wait});
        if (m_process->end()) {
            throw CaseEnded(ownEnd());
        }
    }

    /// While it serves, it logs every request, and at a high verbosity their text.
    void takeLine(std::string_view line)
    {
        static const Regex offloaded(R"(offloaded (\d+)/(\d+) layers to GPU)");
        static const Regex trouble(R"(^(?:[\d.]+ )?E |\berror\b[: ]|failed to |out of memory|GGML_ASSERT|NvMapMem)");
        static const Regex debugLine(R"(^(?:[\d.]+ )?D )");
        if (debugLine.search(line.substr(0, 20))) {
            m_logsDebugLines = true;
            return;
        }
        if (const auto counts = m_isLoaded ? std::nullopt : offloaded.search(line); counts && facts.gpuShare != 0.0) {
            facts.gpuLayers = leadingNumber<int>(counts->at(1));
            facts.allLayers = leadingNumber<int>(counts->at(2));
            facts.gpuShare = facts.gpuLayers.value_or(0) / std::max(1.0, 1.0 * facts.allLayers.value_or(1));
        } else if (!m_isLoaded &&
                   (contains(line, "no usable GPU found") || contains(line, "failed to initialize CUDA"))) {
            facts.gpuShare = facts.gpuLayers = 0;
        } else if (trouble.search(line.substr(0, 200)) && !contains(line, "{\"")) {
            if (auto text = m_process->log.take(line); m_errors.size() < 20) {
                m_errors.push_back(std::move(text));
            }
            return;
        }
        if (!m_isLoaded) {
            m_process->log.take(line);
        }
    }

    /// Of a process that was not told to end.
    CaseEndRecord ownEnd() const
    {
        auto end = m_process->end().value_or(CaseEndRecord());
        const auto problem = end.problem.value_or(Problem());
        const auto lacksMemory = std::ranges::find_if(m_errors, [](const std::string& line) {
            return contains(line, "out of memory") || contains(line, "failed to allocate") ||
                   contains(line, "NvMapMem");
        });
        if (end.status == status::cancelled || end.status == status::unavailable) {
            return end;
        }
        end.status = status::failed;
        if (lacksMemory != m_errors.end()) {
            end.problem = {outOfMemorySentence, asSentence(*lacksMemory), useLessModelMemory,
                           failure_code::outOfMemory};
        } else if (problem.code == failure_code::killed) {
            end.problem = {"llama-server was killed.", problem.because, useLessModelMemory, problem.code};
        } else {
            end.problem = {
                m_isLoaded ? "llama-server ended in the middle of the run." : "llama-server could not load the model.",
                m_errors.empty() ? joinNonEmpty({problem.what, problem.because}, " ") : asSentence(m_errors.front()),
                "", problem.code == failure_code::crashed ? problem.code : failure_code::server};
        }
        recordFacts();
        return end;
    }

    std::unique_ptr<SupervisedProcess> m_process;
    Clock::time_point m_lastLook;
    bool m_isPaused = false;
    bool m_isLoaded = false;
    bool m_logsDebugLines = false;
    std::vector<std::string> m_errors;
    std::map<int, Json> m_idsByCount;
};

struct LlamaRuntime final : Runtime {
    using Runtime::Runtime;

    std::string locate(const Case& benchmark) override { return llamaServerFor(benchmark); }

    std::unique_ptr<PreparedCase> prepare(const Case& benchmark) override
    {
        requireGpuFor(benchmark, context.board);
        locate(benchmark);
        return std::make_unique<TokenCase<LlamaServer>>(benchmark, context);
    }
};

} // namespace

std::unique_ptr<Runtime> runtimes::llamacpp::make(RuntimeContext& context)
{
    return std::make_unique<LlamaRuntime>(context);
}

} // namespace jetbench::agent
