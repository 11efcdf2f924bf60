#include "shared/base/error_gist.h"

#include "shared/base/text.h"

#include <algorithm>

namespace jetbench {
namespace {

constexpr auto none = std::string_view::npos;

/// "ValueError: ..." or "package.module.Name: ...".
bool namesException(std::string_view line)
{
    const auto name = line.substr(0, line.find(':'));
    const bool isName = std::ranges::all_of(
        name, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter == '.'; });
    const auto last = name.substr(name.rfind('.') + 1);
    return isName && !last.empty() &&
           (last.ends_with("Error") || last.ends_with("Exception") ||
            (last != name && name != line && std::isupper(static_cast<unsigned char>(last.front())) != 0));
}

std::optional<std::string> exceptionIn(const std::vector<std::string_view>& lines)
{
    for (auto index = lines.size(); index-- > 0;) {
        if (const auto message = textAfter(lines[index], "what():", "")) {
            return std::string(trimmed(*message));
        }
        if (namesException(lines[index])) {
            const bool goesOn = lines[index].ends_with(':') && index + 1 < lines.size();
            return std::string(lines[index]) + (goesOn ? ' ' + std::string(lines[index + 1]) : "");
        }
    }
    return std::nullopt;
}

/// ONNX Runtime puts "FILE.cc:LINE RESULT FUNCTION(PARAMETERS) " before a message, and again for each caller.
std::string_view withoutSourceLocations(std::string_view text)
{
    for (const std::string_view ending : {".cc:", ".cpp:", ".h:"}) {
        const auto location = text.rfind(ending);
        const auto opening = text.find('(', location);
        if (opening == none || !leadingNumber<int>(text.substr(location + ending.size()))) {
            continue;
        }
        auto end = opening + 1;
        for (int depth = 1; depth > 0 && end < text.size(); ++end) {
            depth += (text[end] == '(' ? 1 : 0) - (text[end] == ')' ? 1 : 0);
        }
        text = trimmed(text.substr(end));
        text.remove_prefix(text.starts_with("const ") ? 6 : 0);
    }
    return text;
}

std::string withoutOnnxWrapping(std::string_view line)
{
    const auto tag = line.rfind("[ONNXRuntimeError] : ");
    if (tag == none) {
        return std::string(line);
    }
    auto message = line.substr(tag);
    for (int field = 0; field < 3; ++field) { // The tag, a number and the number's name.
        message = textAfter(message, " : ", "").value_or(message);
    }
    if (message.starts_with("Load model from ")) {
        message = textAfter(message, " failed:", "").value_or(message);
    }
    return "ONNX Runtime says: " + std::string(trimmed(withoutSourceLocations(message)));
}

} // namespace

std::string gistOfError(std::string_view text)
{
    const auto lines = split(text, "\n");
    if (contains(text, "\nException raised from ") && !lines.empty()) { // LibTorch lists its frames after the message.
        return std::string(trimmed(textAfter(text, "what():", "\n").value_or(lines.front())));
    }
    const auto exception = exceptionIn(lines);
    if (!exception) {
        return std::string(text);
    }
    auto gist = withoutOnnxWrapping(*exception);
    // The Python runner ends with the place in the user's file.
    if (const auto place = text.rfind(" (in "); place != none && contains(text.substr(place), ", line ") &&
                                                text.ends_with(')') && !gist.ends_with(text.substr(place))) {
        gist += text.substr(place);
    }
    return gist;
}

} // namespace jetbench
