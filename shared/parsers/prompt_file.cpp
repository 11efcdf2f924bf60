#include "shared/parsers/prompt_file.h"

#include "shared/base/json_fields.h"
#include "shared/base/problem.h"
#include "shared/base/regex.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

Failure badPrompts(const std::string& because)
{
    return badInput(
        {.what = "The prompts cannot be read.",
         .because = because,
         .remedy = R"(Save them in UTF-8, one on each line, or as JSON Lines such as {"prompt": "Hello"}.)"});
}

Json shallowJsonOf(std::string_view text)
{
    const auto limitDepth = [](int depth, Json::parse_event_t, Json&) {
        return depth < 16 ? true : throw badPrompts("They are nested too deeply.");
    };
    return Json::parse(text, limitDepth, false);
}

std::string promptIn(const Json& entry, std::size_t number)
{
    std::vector<std::string> parts;
    const auto add = [&](const Json& object, const char* field) {
        if (object.contains(field) && object[field].is_string()) {
            parts.push_back(object[field]);
        }
    };
    if (entry.is_string()) {
        parts.push_back(entry);
    }
    for (const auto* field : {"prompt", "text"}) {
        add(parts.empty() ? entry : Json(), field);
    }
    for (const auto& message : parts.empty() && entry.contains("messages") ? entry["messages"] : Json()) {
        add(message, "content");
        for (const auto& part : message.contains("content") ? message["content"] : Json()) {
            add(part, "text");
        }
    }
    const auto prompt = joinNonEmpty(parts, "\n\n");
    return !prompt.empty() ? prompt
                           : throw badPrompts("Entry " + std::to_string(number) +
                                              (entry.is_discarded() ? " is not valid JSON."
                                                                    : R"( has no "prompt", "text" or "messages".)"));
}

} // namespace

std::vector<std::string> readPrompts(std::string_view bytes)
{
    constexpr std::size_t mostBytes = 16U << 20U;
    static const Regex jsonStart(R"(^(?:\{\s*"|\[\s*[{"\]]))");
    if (bytes.size() > mostBytes) {
        throw badPrompts("The file is larger than the limit of 16 MiB.");
    }
    const auto text = trimmed(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    const auto withoutBadBytes = Json(text).dump(-1, ' ', false, Json::error_handler_t::ignore);
    if (text.find('\0') != std::string_view::npos || withoutBadBytes != jsonText(text)) {
        throw badPrompts("The file is not text in UTF-8.");
    }
    std::vector<std::string> prompts;
    const auto lines = split(text, "\r\n");
    if (!jsonStart.search(text.substr(0, 1000))) {
        prompts.assign(lines.begin(), lines.end());
    } else if (const auto whole = shallowJsonOf(text); !whole.is_discarded()) {
        for (const auto& entry : whole.is_array() ? whole : Json::array({whole})) {
            prompts.push_back(promptIn(entry, prompts.size() + 1));
        }
    } else if (text.starts_with('[')) {
        throw badPrompts("The file is not valid JSON.");
    } else {
        for (const auto line : lines) {
            prompts.push_back(promptIn(shallowJsonOf(line), prompts.size() + 1));
        }
    }
    return prompts.empty() ? throw badPrompts("The file has no prompts.") : prompts;
}

} // namespace jetbench
