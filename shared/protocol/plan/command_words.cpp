#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/model_source.h"
#include "shared/protocol/plan/workload.h"

#include <algorithm>
#include <utility>

namespace jetbench {
namespace {

/// Takes a quoted part, an escaped character or a plain one from the front of `rest`.
std::string takeWordPart(std::string_view& rest, std::string_view line)
{
    const auto take = [&] {
        if (rest.empty()) {
            throw badInput({.what = "The command " + inQuotes(line) + " ends inside quotes, or with a backslash."});
        }
        return std::string(std::exchange(rest, rest.substr(1)).substr(0, 1));
    };
    const auto escaped = [&] {
        const auto next = take();
        return next == "\n" ? "" : next;
    };
    const auto first = take();
    if (contains("|&;<>()`", first)) {
        throw badInput({.what = "No shell runs the command " + inQuotes(line) + ", so " + first + " would not work.",
                        .remedy = "Put it in quotes, or write the command as sh -c '...'."});
    }
    if (first != "'" && first != "\"") {
        return first == "\\" ? escaped() : first;
    }
    std::string part;
    for (auto next = take(); next != first; next = take()) {
        const bool escapes = first == "\"" && next == "\\" && contains("$`\"\\\n", rest.substr(0, 1));
        part += escapes ? escaped() : next;
    }
    return part;
}

} // namespace

CommandLine parseCommandLine(std::string_view line)
{
    CommandLine command;
    for (auto rest = line; !trimmed(rest).empty();) {
        rest.remove_prefix(trimmed(rest).data() - rest.data());
        const bool isAssignment =
            command.words.empty() && contains(rest, "=") && isPythonName(rest.substr(0, rest.find('=')));
        std::string word;
        while (!trimmed(rest.substr(0, 1)).empty()) {
            word += takeWordPart(rest, line);
        }
        if (isAssignment) {
            const auto [name, value] = parseAssignment(word);
            command.environment[name] = value;
        } else {
            command.words.push_back(word);
        }
    }
    if (command.words.empty()) {
        throw badInput({.what = "The command is empty."});
    }
    return command;
}

} // namespace jetbench
