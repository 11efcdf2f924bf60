#include "agent/runtimes/ollama_models.h"

#include "agent/os/process_stat.h"
#include "agent/runtimes/diagnosis.h"
#include "agent/runtimes/helper_process.h"
#include "agent/runtimes/llm/listener.h"
#include "agent/runtimes/llm/token_server.h"
#include "shared/base/text.h"
#include "shared/parsers/gguf_file.h"
#include "shared/parsers/token_stream.h"

#include <thread>

namespace jetbench::agent {
namespace {

/// OLLAMA_HOST is also what the server listens on, such as ":8080" or "0.0.0.0".
Endpoint ollamaEndpointOf(const std::optional<std::string>& chosen)
{
    constexpr int usualPort = 11434;
    const auto address = chosen.value_or(environmentVariable("OLLAMA_HOST").value_or(""));
    auto endpoint =
        Endpoint::parse(address.empty() || address.starts_with(':') ? "127.0.0.1" + address : address, usualPort);
    endpoint.host = endpoint.host == "0.0.0.0" || endpoint.host == "::" ? "localhost" : endpoint.host;
    endpoint.path.resize(endpoint.path.size() - (endpoint.path.ends_with("/v1") ? 3 : 0));
    return endpoint;
}

HttpClient ollamaClient(const std::optional<std::string>& address, const StopRequest& stop)
{
    return {ollamaEndpointOf(address), [&stop] {
                if (stop.isRequested()) {
                    throw CaseEnded(stoppedEnd());
                }
            }};
}

Json askOllama(HttpClient& http, const char* path, const Json& body = {}, Seconds timeout = Seconds(30))
{
    const auto answer = http.ask(http.endpoint().path + path, body, timeout);
    return answer.status == 200 ? answer.json() : throw refusal(answer);
}

/// By their names in lower case: "/api/tags" has those that are installed, and "/api/ps" those that are loaded.
std::map<std::string, Json> ollamaModelsAt(HttpClient& http, const char* path, Seconds timeout = Seconds(30))
{
    std::map<std::string, Json> models;
    for (auto list = askOllama(http, path, {}, timeout); const auto& model : list["models"]) {
        models[lowerCase(model.value("name", ""))] = model;
    }
    return models;
}

std::string ollamaNameOf(const Case& benchmark)
{
    const auto name = lowerCase(benchmark.model.substr(ollamaPrefix.size()));
    return contains(name.substr(name.rfind('/') + 1), ":") ? name : name + ":latest";
}

std::int64_t heldMibOf(const std::map<std::string, Json>& loaded, const std::string& name)
{
    return loaded.contains(name) ? loaded.at(name).value("size", std::int64_t{0}) >> 20 : 0;
}

/// Of "2026-05-04T14:38:31.8+02:00". A time centuries away is how Ollama writes "never".
std::optional<std::int64_t> keepAliveSOf(const std::string& expiry)
{
    constexpr std::int64_t decadeS = 315'360'000;
    std::tm time{};
    const auto zone = expiry.substr(std::min(expiry.find_last_of("Z+-"), expiry.size()));
    if (strptime((expiry.substr(0, 19) + zone).c_str(), "%Y-%m-%dT%H:%M:%S%z", &time) == nullptr) {
        return std::nullopt;
    }
    const auto offsetS = time.tm_gmtoff;
    const std::int64_t leftS = timegm(&time) - offsetS - std::time(nullptr);
    return leftS > decadeS ? -1 : std::max<std::int64_t>(leftS, 1);
}

/// Throws a Failure that says what to start or to fetch.
LanguageModel describeOllamaModel(HttpClient& http, const Case& benchmark)
{
    std::map<std::string, Json> installed;
    try {
        installed = ollamaModelsAt(http, "/api/tags");
    } catch (const CaseEnded&) {
        throw;
    } catch (const Failure& failure) {
        throw failed({.what = "Ollama does not answer.",
                      .because = failure.problem().text(),
                      .remedy = "Start it with ollama serve. If it has another address, set OLLAMA_HOST on the board, "
                                "or give an endpoint."});
    }
    const auto name = ollamaNameOf(benchmark);
    if (!installed.contains(name)) {
        throw failed({.what = "Ollama has no model " + inQuotes(name) + '.',
                      .remedy = "Download it on the board: ollama pull " + name});
    }
    const auto metadata = askOllama(http, "/api/show", {{"model", name}})["model_info"];
    auto model = languageModelOf(metadata);
    model.weightBytes = installed[name].value("size", std::int64_t{0});
    model.bytesPerToken =
        hasExperts(metadata) || contains(jsonText(metadata), ".vision.") ? std::nullopt : model.weightBytes;
    if (metadata.contains("general.parameter_count")) {
        model.parameters = metadata["general.parameter_count"].get<std::int64_t>();
    }
    return model;
}

class OllamaServer final : public TokenServer {
public:
    OllamaServer(const PreparedCase& prepared, RunJournal runJournal)
        : TokenServer(prepared, runJournal, ollamaEndpointOf(prepared.benchmark.setup.endpoint)),
          m_name(ollamaNameOf(benchmark))
    {
        http.apiKey = benchmark.setup.endpoint ? context.job.apiKey : std::nullopt;
    }

    void load() override
    {
        attach();
        version = "Ollama " + askOllama(http, "/api/version").value("version", "");
        const auto before = ollamaModelsAt(http, "/api/ps");
        const bool isLoaded = before.contains(m_name);
        plan(describeOllamaModel(http, benchmark), heldMibOf(before, m_name));
        chooseOptions(isLoaded ? before.at(m_name).value("context_length", 0) : 0);

        journal.add(PhaseRecord{"model-load"});
        m_loadedBefore = before;
        const auto start = Clock::now();
        askOllama(http, "/api/generate", {{"model", m_name}, {"options", m_options}, {"stream", false}},
                  Seconds(benchmark.timeoutS));
        const TokenUsage loading{.loadMs = 1000 * Seconds(Clock::now() - start).count()};
        m_hasLoadedIt = hasReloaded(loading) || !isLoaded;
        facts.loadMs = m_hasLoadedIt ? loading.loadMs : std::nullopt;
        if (const auto now = ollamaModelsAt(http, "/api/ps");
            now.contains(m_name) && now.at(m_name).value("size", 0.0) > 0) {
            facts.gpuShare = now.at(m_name).value("size_vram", 0.0) / now.at(m_name).value("size", 1.0);
            m_contextTokens = now.at(m_name).value("context_length", 0);
        }
    }

    std::pair<std::string, Json> requestFor(const Prompt& prompt, int outputTokens) override
    {
        auto options = m_options;
        options["num_predict"] = outputTokens;
        // A generated prompt needs no chat template, and a model goes on for longer without one.
        return {http.endpoint().path + "/api/generate",
                {{"model", m_name},
                 {"prompt", prompt.text},
                 {"raw", prompt.words > 0},
                 {"stream", true},
                 {"options", options}}};
    }

    /// Each loaded model has a process. Ollama reports some tenths of a second of loading for every request.
    bool hasReloaded(const TokenUsage& usage) override
    {
        constexpr double shortestLoadMs = 1000;
        if (m_contextTokens > 0 && usage.prompt + usage.output > m_contextTokens) {
            throw contextTooShort();
        }
        const pid_t server = context.caseProcess->id;
        if (server == 0) {
            return usage.loadMs >= shortestLoadMs;
        }
        const auto known = facts.processIds.size();
        for (const auto id : withDescendants(server)) {
            if (std::ranges::count(facts.processIds, id) == 0) {
                facts.processIds.push_back(id);
            }
        }
        if (facts.processIds.size() > known) {
            recordFacts();
        }
        return facts.processIds.size() > known;
    }

    void keepWatch() override
    {
        if (!m_isRestoring) {
            TokenServer::keepWatch();
        }
    }

    CaseEndRecord close(CaseEndRecord end) override
    {
        end = TokenServer::close(std::move(end));
        try {
            m_isRestoring = true;
            restore(Seconds(context.stop.isRequested() || end.status != status::ok ? 3 : 120));
        } catch (const std::exception& error) {
            journal.add(NoticeRecord{{.what = "The models that Ollama has loaded may differ from before the run.",
                                      .because = problemOf(error).what}});
        }
        return end;
    }

private:
    /// Only what the case needs, since any other change would make Ollama load the model again.
    void chooseOptions(int loadedContextTokens)
    {
        constexpr int smallestUsualContextTokens = 2048;
        if (size.chosenContext ||
            size.contextTokens() > (loadedContextTokens > 0 ? loadedContextTokens : smallestUsualContextTokens)) {
            m_options["num_ctx"] = size.contextTokens();
        } else if (loadedContextTokens > 0) {
            m_options["num_ctx"] = loadedContextTokens;
        }
        const bool mayHaveGpu = context.board.gpu || context.board.isJetson || facts.isRemote;
        if (const auto layers = gpuLayers(); layers && (mayHaveGpu || *layers > 0)) {
            m_options["num_gpu"] = *layers;
        }
        if (benchmark.threads) {
            m_options["num_thread"] = *benchmark.threads;
        }
    }

    /// Unloads what the run has loaded, and loads again what it has pushed out.
    void restore(Seconds timeout)
    {
        if (!m_loadedBefore) {
            return;
        }
        auto now = ollamaModelsAt(http, "/api/ps", timeout);
        if (m_hasLoadedIt && now.erase(m_name) > 0) {
            askOllama(http, "/api/generate", {{"model", m_name}, {"keep_alive", 0}, {"stream", false}}, timeout);
            for (const auto start = Clock::now();
                 Clock::now() - start < timeout && ollamaModelsAt(http, "/api/ps", timeout).contains(m_name);) {
                std::this_thread::sleep_for(stopPollPeriod / 5);
            }
        }
        for (const auto& [name, model] : *m_loadedBefore) {
            if (!now.contains(name) && !loadAgain(name, model, timeout)) {
                journal.add(NoticeRecord{
                    {.what = "Ollama did not load " + inQuotes(name) + " again after the run had unloaded it."}});
            }
        }
    }

    bool loadAgain(const std::string& name, const Json& model, Seconds timeout)
    {
        Json request{
            {"model", name}, {"stream", false}, {"keep_alive", jsonOf(keepAliveSOf(model.value("expires_at", "")))}};
        if (model.contains("context_length")) {
            request["options"]["num_ctx"] = model["context_length"];
        }
        return std::ranges::any_of(std::array{"/api/generate", "/api/embed"}, [&](const char* path) {
            return http.ask(http.endpoint().path + path, request, timeout).status == 200;
        });
    }

    std::string m_name;
    Json m_options = Json::object();
    std::optional<std::map<std::string, Json>> m_loadedBefore;
    int m_contextTokens = 0;
    bool m_hasLoadedIt = true;
    bool m_isRestoring = false;
};

struct OllamaRuntime final : Runtime {
    using Runtime::Runtime;

    std::string locate(const Case& benchmark) override
    {
        auto http = clientFor(benchmark);
        if (mayContact(benchmark)) {
            describeOllamaModel(http, benchmark);
        }
        return http.endpoint().authority();
    }

    void describe(const Case& benchmark, InspectionRecord& inspection) override
    {
        if (auto http = clientFor(benchmark); mayContact(benchmark)) {
            inspection.languageModel = describeOllamaModel(http, benchmark);
            inspection.heldMib = heldMibOf(ollamaModelsAt(http, "/api/ps"), ollamaNameOf(benchmark));
        }
    }

    std::unique_ptr<PreparedCase> prepare(const Case& benchmark) override
    {
        locate(benchmark);
        if (clientFor(benchmark).isLocal()) {
            requireGpuFor(benchmark, context.board);
        }
        return std::make_unique<TokenCase<OllamaServer>>(benchmark, context);
    }

    /// The window inspects an address while it is still being typed.
    bool mayContact(const Case& benchmark) const { return !context.job.onlyInspects || !benchmark.setup.endpoint; }

    HttpClient clientFor(const Case& benchmark) const
    {
        auto http = ollamaClient(benchmark.setup.endpoint, context.stop);
        http.apiKey = benchmark.setup.endpoint ? context.job.apiKey : std::nullopt;
        return http;
    }
};

} // namespace

std::vector<std::string> installedOllamaModels(const StopRequest& stop)
{
    std::vector<std::string> names;
    try {
        auto http = ollamaClient(std::nullopt, stop);
        const auto& host = http.endpoint().host;
        const auto server =
            host == "localhost" || host.starts_with("127.") ? listenerOn(http.endpoint().port).processId : std::nullopt;
        if (server && readProcessStat(*server).value_or(ProcessStat()).use.name == "ollama") {
            for (const auto& [name, model] : ollamaModelsAt(http, "/api/tags", Seconds(2))) {
                names.push_back(name);
            }
        }
    } catch (const std::exception&) {
        return {}; // A run with one of its models would say why.
    }
    return names;
}

std::unique_ptr<Runtime> runtimes::ollama::make(RuntimeContext& context)
{
    return std::make_unique<OllamaRuntime>(context);
}

} // namespace jetbench::agent
