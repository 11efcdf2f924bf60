#include "shared/parsers/token_stream.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/protocol/failure_codes.h"

namespace jetbench {
namespace {

constexpr std::size_t longestServerError = 300;

Failure serverFault(const std::string& what, std::string_view because = {}, const std::string& remedy = {})
{
    return failed({what, asSentence(because.substr(0, longestServerError)), remedy, failure_code::server});
}

const Json& partOf(const Json& object, const char* field)
{
    static const Json none;
    return object.contains(field) ? object[field] : none;
}

std::optional<double> amountOf(const Json& object, const char* field, double scale = 1)
{
    const auto& value = partOf(object, field);
    const double amount = value.is_number() ? scale * value.get<double>() : -1;
    return amount >= 0 && amount < 1e9 ? std::optional(amount) : std::nullopt;
}

std::optional<int> tokenCountOf(const Json& object, const char* field)
{
    constexpr double mostTokens = 1 << 22;
    const auto count = amountOf(object, field);
    return count <= mostTokens ? count : std::nullopt;
}

bool hasAnyText(const Json& object, std::initializer_list<const char*> fields)
{
    return std::ranges::any_of(fields, [&](const char* field) {
        const auto& value = partOf(object, field);
        return value.is_string() ? !value.get_ref<const std::string&>().empty() : !value.empty();
    });
}

} // namespace

void TokenStream::feed(std::string_view bytes)
{
    m_lines.feed(bytes, [this](std::string_view line) { takeLine(trimmed(line)); });
}

TokenUsage TokenStream::finish()
{
    const auto rest = trimmed(m_lines.unfinishedLine());
    if (!rest.empty() && !rest.ends_with("[DONE]") &&
        serverJsonOf(rest.substr(std::min(rest.find('{'), rest.size()))).is_discarded()) {
        throw serverFault("The server's answer broke off in the middle of an event.");
    }
    takeLine(rest);
    if (!m_isDone) {
        throw serverFault("The server's answer broke off before its last event.");
    }
    if (m_usage.prompt == 0 || (m_usage.output == 0 && m_chunks > 0)) {
        throw serverFault("The server does not report how many tokens it has read and generated.",
                          "A chunk of its answer is not always one token",
                          "Use a server version that supports stream_options.include_usage.");
    }
    return m_usage;
}

void TokenStream::takeLine(std::string_view line)
{
    const bool isError = line.starts_with("error:"); // From older llama-servers.
    if (!isError && !line.starts_with("data:") && !line.starts_with('{')) {
        return; // A ping, or an event's name.
    }
    const auto text = line.starts_with('{') ? line : trimmed(line.substr(line.find(':') + 1));
    if (text == "[DONE]" || text.empty()) {
        m_isDone = m_isDone || !text.empty();
        return;
    }
    const auto event = serverJsonOf(text);
    if (isError || !partOf(event, "error").is_null() || partOf(event, "object") == "error") {
        throw serverFault("The server ended its answer with an error.", serverErrorIn(text));
    }
    if (!event.is_object()) {
        throw serverFault("The server sent an incomplete event.");
    }
    if (event.contains("done")) {
        takeOllamaEvent(event);
    } else if (event.contains("stop")) {
        takeLlamaEvent(event);
    } else {
        takeOpenAiEvent(event);
    }
    if (const auto& timings = partOf(event, "timings"); timings.is_object()) {
        m_usage.prefillMs = amountOf(timings, "prompt_ms");
        m_usage.decodeMs = amountOf(timings, "predicted_ms");
        m_usage.cached =
            std::max(m_usage.prompt - tokenCountOf(timings, "prompt_n").value_or(m_usage.prompt - m_usage.cached), 0);
    }
}

void TokenStream::takeOpenAiEvent(const Json& event)
{
    const auto& choices = partOf(event, "choices");
    const auto& choice = choices.is_array() && !choices.empty() ? choices[0] : choices;
    if (choice.contains("message")) {
        throw serverFault("The server does not stream its answer, so no token can be timed.");
    }
    const bool hasText =
        hasAnyText(choice, {"text"}) ||
        hasAnyText(partOf(choice, "delta"), {"content", "reasoning_content", "reasoning", "tool_calls"});
    const bool isLast = !partOf(choice, "finish_reason").is_null();
    if (const auto& reason = partOf(choice, "finish_reason"); reason == "abort" || reason == "error") {
        throw serverFault("The server aborted its answer before the end.");
    }
    m_showsReasoning = m_showsReasoning || hasAnyText(partOf(choice, "delta"), {"reasoning_content", "reasoning"});
    m_chunks += hasText ? 1 : 0;
    m_isDone = m_isDone || isLast;
    const auto& usage = partOf(event, "usage");
    if (const auto output = tokenCountOf(usage, "completion_tokens")) {
        // Reasoning that is not streamed is over before the first token.
        const auto reasoning = tokenCountOf(partOf(usage, "completion_tokens_details"), "reasoning_tokens").value_or(0);
        m_usage.output = m_showsReasoning ? *output : std::max(*output - reasoning, std::min(m_chunks, *output));
        m_usage.prompt = tokenCountOf(usage, "prompt_tokens").value_or(0);
        m_usage.cached = tokenCountOf(partOf(usage, "prompt_tokens_details"), "cached_tokens").value_or(0);
        m_tokens = m_tokens || (hasText && !isLast) ? output : std::nullopt;
    }
}

void TokenStream::takeLlamaEvent(const Json& event)
{
    if (partOf(event, "truncated") == true) {
        throw contextTooShort();
    }
    m_isDone = partOf(event, "stop") == true;
    m_chunks += hasAnyText(event, {"content"}) ? 1 : 0;
    m_usage.prompt = tokenCountOf(event, "tokens_evaluated").value_or(m_usage.prompt);
    if (const auto output = tokenCountOf(event, "tokens_predicted")) {
        m_usage.output = *output;
        m_tokens = m_tokens || !m_isDone || m_chunks == 0 ? output : std::nullopt;
    }
}

void TokenStream::takeOllamaEvent(const Json& event)
{
    constexpr double msPerNs = 1e-6;
    m_isDone = partOf(event, "done") == true;
    m_chunks += hasAnyText(event, {"response", "thinking"}) ? 1 : 0;
    m_usage = {.prompt = tokenCountOf(event, "prompt_eval_count").value_or(0),
               .output = tokenCountOf(event, "eval_count").value_or(0),
               .prefillMs = amountOf(event, "prompt_eval_duration", msPerNs),
               .decodeMs = amountOf(event, "eval_duration", msPerNs),
               .loadMs = amountOf(event, "load_duration", msPerNs)};
}

Failure contextTooShort()
{
    return serverFault("A request did not fit into the server's context, and was truncated.", {}, raiseTheContext);
}

std::string serverErrorIn(std::string_view body)
{
    const auto json = serverJsonOf(body);
    const auto& error = partOf(json, "error");
    for (const auto* text : {&partOf(error, "message"), &error, &partOf(json, "message"), &partOf(json, "detail")}) {
        if (text->is_string()) {
            return text->get<std::string>().substr(0, longestServerError);
        }
    }
    return std::string(trimmed(body).starts_with('<') ? "It sent a web page"
                                                      : trimmed(body).substr(0, longestServerError));
}

Json serverJsonOf(std::string_view text)
{
    constexpr int deepest = 16;
    return Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth < deepest; }, false);
}

} // namespace jetbench
