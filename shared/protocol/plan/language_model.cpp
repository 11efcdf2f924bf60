#include "shared/protocol/plan/language_model.h"

#include "shared/base/problem.h"
#include "shared/base/regex.h"
#include "shared/base/text.h"

namespace jetbench {

Endpoint Endpoint::parse(std::string_view address, int usualPort)
{
    static const Regex form(
        R"(^(?:[Hh][Tt][Tt][Pp]://)?(?:\[([0-9A-Fa-f:.]+)\]|([\w][\w.-]*))(?::(\d{1,5}))?(/[\w./~%-]*)?$)");
    // Neither message quotes the address, which may hold a key.
    if (lowerCase(trimmed(address)).starts_with("https:")) {
        throw badInput(
            {.what = "An endpoint has to be plain HTTP.",
             .remedy = "Give the server's own HTTP port instead of a proxy's, such as http://localhost:8000."});
    }
    const auto parts = form.search(trimmed(address));
    const int port = parts ? leadingNumber<int>(parts->at(3)).value_or(usualPort) : 0;
    if (!parts || port < 1 || port > 65535) {
        throw badInput({.what = "An endpoint is an address such as http://localhost:8000/v1.",
                        .remedy = "Leave out any user, password or query. Put an API key in JETBENCH_API_KEY."});
    }
    const auto path = parts->at(4);
    return {std::string(parts->at(1)).append(parts->at(2)), port,
            std::string(path.substr(0, path.find_last_not_of('/') + 1))};
}

std::string Endpoint::authority() const
{
    return (contains(host, ":") ? '[' + host + ']' : host) + ':' + std::to_string(port);
}

RequestSize::RequestSize(const Case& benchmark, const std::optional<LanguageModel>& model)
    : chosenContext(benchmark.option<double>("context_tokens"))
{
    constexpr int usualPrompt = 512; // This and the next are llama-bench's.
    constexpr int usualOutput = 128;
    const int room = std::min(chosenContext.value_or(limits::tokens),
                              model.value_or(LanguageModel()).contextTokens.value_or(limits::tokens));
    prompt = static_cast<int>(benchmark.option<double>("prompt_tokens").value_or(std::clamp(room / 2, 1, usualPrompt)));
    output = static_cast<int>(benchmark.option<double>("output_tokens").value_or(std::clamp(room / 4, 1, usualOutput)));
}

int RequestSize::contextTokens() const
{
    constexpr int granule = 256; // llama.cpp rounds up to that anyway.
    constexpr int spare = 32;
    return chosenContext.value_or((prompt + output + spare + granule - 1) / granule * granule);
}

bool haveSameLengths(const Case& one, const Case& other)
{
    const RequestSize first(one);
    const RequestSize second(other);
    return first.prompt == second.prompt && first.output == second.output;
}

std::optional<MemoryFit> memoryFitOf(const Case& benchmark, const RequestSize& size, const LanguageModel& model,
                                     std::int64_t availableMib)
{
    constexpr int usualContextOfOllama = 4096;
    constexpr double buffersMib = 300; // The server itself, and the activations of a batch of 512 tokens.
    if (!model.weightBytes) {
        return std::nullopt;
    }
    auto contextTokens = std::int64_t{size.contextTokens()} * benchmark.batch;
    if (benchmark.source().kind == ModelSource::Kind::Ollama && !size.chosenContext) {
        contextTokens = std::max(size.contextTokens(), usualContextOfOllama);
    }
    const double cacheBytes =
        static_cast<double>(model.cacheBytesPerToken.value_or(0)) * static_cast<double>(contextTokens);
    const double mib = buffersMib + ((static_cast<double>(*model.weightBytes) + cacheBytes) / (1 << 20));
    return MemoryFit{contextTokens, std::llround(std::min(mib, 1e15)), availableMib};
}

std::string fitSentence(const MemoryFit& fit)
{
    return "With a context of " + std::to_string(fit.contextTokens) + " tokens it needs about " +
           std::to_string(fit.neededMib) + " MiB, and " + (fit.fits() ? "fits" : "does not fit") + " into the " +
           std::to_string(fit.availableMib) + " MiB of RAM that are available.";
}

void validateLanguageModel(const Case& benchmark)
{
    const auto refuseIf = [](bool isWrong, Problem problem) {
        if (isWrong) {
            throw badInput(std::move(problem));
        }
    };
    const auto& setup = benchmark.setup;
    if (!benchmark.isLanguageModel()) {
        refuseIf(setup.prompts || setup.server,
                 {.what = "Prompts and a server program can only be used with a language model.",
                  .remedy = "Give a .gguf file, ollama:NAME, or an endpoint."});
        return;
    }
    if (setup.endpoint) {
        Endpoint::parse(*setup.endpoint);
    }
    refuseIf(trimmed(benchmark.model).empty() || benchmark.model == ollamaPrefix,
             {.what = "The language model has no name.", .remedy = "Write it as in ollama:llama3.2:3b."});
    refuseIf(!setup.inputs.empty() || setup.project || benchmark.isProfiled || benchmark.python ||
                 benchmark.target.precision != Precision::AsBuilt,
             {.what = "A language model takes no input shape, project, profile, Python or precision.",
              .remedy = "Its settings are the prompt tokens, the output tokens and the concurrency."});
    refuseIf(benchmark.batch > limits::concurrency, {.what = "The concurrency must be from 1 to 256."});
    refuseIf(setup.prompts && benchmark.options.contains("prompt_tokens"),
             {.what = "Prompt tokens cannot be set for your own prompts.", .remedy = "Leave the prompt tokens out."});
    refuseIf(benchmark.options.contains("gpu_layers") && benchmark.target.device != Device::Gpu,
             {.what = "GPU layers are for a case on the GPU.", .remedy = "Choose that case, or leave them out."});
    const RequestSize size(benchmark);
    refuseIf(size.contextTokens() <= size.output + (setup.prompts ? 0 : size.prompt),
             {.what = "The context must be longer than the prompt and the output together."});
}

} // namespace jetbench
