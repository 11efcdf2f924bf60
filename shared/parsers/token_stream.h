#pragma once

#include "shared/base/line_splitter.h"
#include "shared/base/problem.h"
#include "shared/protocol/token_records.h"

namespace jetbench {

/// Reads the streamed answer to one request: llama-server's events, OpenAI's, or Ollama's lines.
class TokenStream {
public:
    /// Throws a Failure for an error that the server sends, and for what is no event. What came before still counts.
    void feed(std::string_view bytes);
    /// After the last bytes. Throws a Failure unless the answer was whole, with the server's count of its tokens.
    TokenUsage finish();

    /// The events so far that brought text. One may hold several tokens.
    int chunks() const { return m_chunks; }
    /// Where the server keeps a running count.
    std::optional<int> tokens() const { return m_tokens; }
    /// Zero until the server has said it.
    int promptTokens() const { return m_usage.prompt; }

private:
    void takeLine(std::string_view line);
    void takeOpenAiEvent(const Json& event);
    void takeLlamaEvent(const Json& event);
    void takeOllamaEvent(const Json& event);

    LineSplitter m_lines;
    int m_chunks = 0;
    std::optional<int> m_tokens;
    TokenUsage m_usage;
    bool m_showsReasoning = false;
    bool m_isDone = false;
};

inline constexpr auto raiseTheContext = "Use shorter prompts, or a larger context with --context-tokens.";
Failure contextTooShort();
/// The sentence in a server's error, whichever of the usual forms that has.
std::string serverErrorIn(std::string_view body);
/// Discarded for what is no JSON. It leaves out what is nested deeper than in any server's answer.
Json serverJsonOf(std::string_view text);

} // namespace jetbench
