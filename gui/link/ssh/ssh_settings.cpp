#include "gui/link/ssh/ssh_settings.h"

#include "gui/link/ssh/board_address.h"
#include "gui/link/ssh/ssh_tool.h"
#include "gui/link/transport.h"
#include "shared/base/text.h"

#include <QtGlobal>

#include <array>
#include <pwd.h>

namespace jetbench {
namespace {

// ssh prints key files with their tokens unreplaced, but replaces those of ControlPath, for which we have no other
// use. So it can tell us their values. The home folder comes last, since it may hold any character.
constexpr std::string_view localTokens = "CiLlud";
constexpr auto askForLocalTokens = "ControlPath=%C|%i|%L|%l|%u|%d";

std::vector<std::string> argumentsFor(const BoardAddress& address, const std::optional<std::string>& configFile,
                                      const std::vector<std::string>& options)
{
    std::vector<std::string> arguments{"-G", "-T", "-o", askForLocalTokens};
    if (configFile) {
        arguments.insert(arguments.end(), {"-F", *configFile});
    }
    if (address.user) {
        arguments.insert(arguments.end(), {"-l", *address.user});
    }
    if (address.port) {
        arguments.insert(arguments.end(), {"-p", std::to_string(*address.port)});
    }
    arguments.insert(arguments.end(), options.begin(), options.end());
    arguments.insert(arguments.end(), {"--", address.host});
    return arguments;
}

std::optional<std::string> homeOf(const std::string& user)
{
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 16384> strings{};
    getpwnam_r(user.c_str(), &entry, strings.data(), strings.size(), &found);
    return found == nullptr ? std::nullopt : std::optional<std::string>(found->pw_dir);
}

} // namespace

SshSettings::SshSettings(const std::string& address, const std::optional<std::string>& configFile,
                         const std::vector<std::string>& options, const ShouldStop& shouldStop)
{
    const auto parts = BoardAddress::parse(address);
    const auto resolved = runSshTool("ssh", argumentsFor(parts, configFile, options), shouldStop);
    if (!resolved.succeeded) {
        std::vector<std::string> sentences;
        std::ranges::transform(split(resolved.errors, "\r\n"), std::back_inserter(sentences),
                               [](std::string_view line) { return "ssh: " + std::string(line) + '.'; });
        throw badInput(
            {.what = "The SSH config cannot be used for " + address + ".", .because = joinNonEmpty(sentences, " ")});
    }
    for (const auto line : split(resolved.output, "\n")) {
        if (const auto blank = line.find(' '); blank != std::string_view::npos) {
            m_values.emplace(line.substr(0, blank), line.substr(blank + 1));
        }
    }

    if (const auto types = text("pubkeyacceptedkeytypes"); !types.empty()) { // Its name before OpenSSH 8.5.
        m_values.emplace("pubkeyacceptedalgorithms", types);
    }
    const auto alias = text("hostkeyalias");
    m_tokens = {{'%', "%"},         {'h', text("hostname")}, {'j', text("proxyjump")},
                {'n', parts.host},  {'p', text("port")},     {'k', alias.empty() ? parts.host : alias},
                {'r', text("user")}};
    auto values = text("controlpath");
    for (const char token : localTokens) {
        const auto end = token == localTokens.back() ? values.size() : std::min(values.find('|'), values.size());
        m_tokens[token] = values.substr(0, end);
        values.erase(0, end + 1);
    }
}

std::string SshSettings::text(const std::string& keyword) const
{
    const auto found = m_values.find(keyword);
    return found == m_values.end() ? "" : found->second;
}

int SshSettings::number(const std::string& keyword) const
{
    return leadingNumber<int>(text(keyword)).value_or(0);
}

bool SshSettings::isOn(const std::string& keyword) const
{
    const auto value = text(keyword);
    return !value.empty() && value != "no" && value != "false";
}

std::string SshSettings::expanded(const std::string& keyword) const
{
    return withTokens(text(keyword), false);
}

std::vector<std::string> SshSettings::paths(const std::string& keyword) const
{
    std::vector<std::string> all;
    for (auto [entry, end] = m_values.equal_range(keyword); entry != end; ++entry) {
        if (lowerCase(entry->second) != "none") {
            all.push_back(withHome(withTokens(entry->second, true)));
        }
    }
    return all;
}

std::vector<std::string> SshSettings::knownHostsFiles(const std::string& keyword) const
{
    std::vector<std::string> files;
    const auto line = text(keyword);
    for (const auto word : split(lowerCase(line) == "none" ? "" : std::string_view(line), " ")) {
        // ssh prints no quotes, so a word that does not begin like a path continues a name with a space in it.
        if (files.empty() || word.starts_with('/') || word.starts_with('~')) {
            files.push_back(withHome(std::string(word)));
        } else {
            files.back().append(" ").append(word);
        }
    }
    return files;
}

std::chrono::seconds SshSettings::connectTimeout() const
{
    if (const int seconds = number("connecttimeout"); seconds > 0) {
        return std::chrono::seconds(seconds);
    }
    // A command may have a login of its own to do first.
    return text("proxycommand").empty() ? linkTimeout : std::chrono::seconds(30);
}

std::string SshSettings::withTokens(std::string_view value, bool withVariables) const
{
    std::string result;
    while (!value.empty()) {
        const auto closing = withVariables && value.starts_with("${") ? value.find('}') : std::string_view::npos;
        if (closing != std::string_view::npos) {
            result += qgetenv(std::string(value.substr(2, closing - 2)).c_str()).toStdString();
            value.remove_prefix(closing + 1);
        } else if (value.size() > 1 && value[0] == '%' && m_tokens.contains(value[1])) {
            result += m_tokens.at(value[1]);
            value.remove_prefix(2);
        } else {
            result += value[0];
            value.remove_prefix(1);
        }
    }
    return result;
}

std::string SshSettings::withHome(const std::string& path) const
{
    if (!path.starts_with('~')) {
        return path;
    }
    const auto slash = std::min(path.find('/'), path.size());
    const auto home = slash == 1 ? m_tokens.at('d') : homeOf(path.substr(1, slash - 1));
    return home ? *home + path.substr(slash) : path;
}

void throwCannotReach(const SshHost& host, std::string because)
{
    throw unreachable({.what = "Cannot reach " + host.address + ".",
                       .because = std::move(because),
                       .remedy = "Check the address, and that the board is on and accepts SSH."});
}

std::string noAnswerSentence(const SshHost& host)
{
    return "There was no answer within " + std::to_string(host.settings.connectTimeout().count()) + " s.";
}

} // namespace jetbench
