#include "gui/link/inventory.h"

#include "gui/link/ansible.h"
#include "gui/link/ssh/board_address.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

using Synonyms = std::vector<std::string>;

/// As in Ansible, the last of the names that is set counts.
const std::map<std::string, Synonyms>& hostVariables()
{
    static const std::map<std::string, Synonyms> all{
        {"connection", {"ansible_connection"}},
        {"host", {"ansible_host", "ansible_ssh_host"}},
        {"port", {"ansible_port", "ansible_ssh_port"}},
        {"user", {"ansible_user", "ansible_ssh_user"}},
        {"key", {"ansible_private_key_file", "ansible_ssh_private_key_file"}},
        {"password", {"ansible_password", "ansible_ssh_pass", "ansible_ssh_password"}},
        {"sudo password", {"ansible_become_password", "ansible_become_pass", "ansible_sudo_pass"}},
        {"key checking", {"ansible_host_key_checking", "ansible_ssh_host_key_checking"}},
        {"arguments", {"ansible_ssh_args"}},
        {"common arguments", {"ansible_ssh_common_args"}},
        {"extra arguments", {"ansible_ssh_extra_args"}},
        {"python", {"jetbench_python"}},
        {"container", {"jetbench_container"}},
        {"sysroot", {"jetbench_sysroot"}}};
    return all;
}

std::optional<std::string> variableOf(const Json& host, const std::string& meaning)
{
    std::optional<std::string> text;
    for (const auto& name : hostVariables().at(meaning)) {
        if (const auto value = host.value(name, Json()); !value.is_null()) {
            text = value.is_string() ? value.get<std::string>() : value.dump();
        }
    }
    return text;
}

/// In the order in which Ansible gives them to ssh, for which the first of each counts.
std::vector<std::string> sshOptionsOf(const Json& host, const std::filesystem::path& folder)
{
    std::vector<std::string> options;
    const auto addWords = [&](const char* meaning) {
        const auto words = parseCommandLine("ssh " + variableOf(host, meaning).value_or("")).words;
        options.insert(options.end(), words.begin() + 1, words.end());
    };
    addWords("arguments");
    for (const auto& [meaning, option] : {std::pair("port", "Port="), {"key", "IdentityFile="}, {"user", "User="}}) {
        if (auto value = variableOf(host, meaning)) {
            if (meaning == std::string_view("key") && !value->starts_with('~')) {
                value = folder / *value;
            }
            options.insert(options.end(), {"-o", option + ('"' + *value + '"')});
        }
    }
    addWords("common arguments");
    addWords("extra arguments");
    // Ansible would also accept a key that has changed.
    if (const auto checks = lowerCase(variableOf(host, "key checking").value_or(""));
        checks == "false" || checks == "no" || checks == "0") {
        options.insert(options.end(), {"-o", "StrictHostKeyChecking=accept-new"});
    }
    return options;
}

void describeMember(FleetMember& member, const Json& host, const std::string& folder)
{
    if (host.contains("error")) {
        throw badInput(
            {.what = "Ansible cannot fill in the host's variables.", .because = asSentence(host.value("error", ""))});
    }
    auto& [name, login, job, problem] = member;
    login.name = name;
    job.python = job.python ? job.python : variableOf(host, "python");
    job.container = job.container ? job.container : variableOf(host, "container");
    job.sysroot = variableOf(host, "sysroot") ? variableOf(host, "sysroot") : job.sysroot;
    login.sudoPassword = login.sudoPassword ? login.sudoPassword : variableOf(host, "sudo password");

    const auto connection = variableOf(host, "connection").value_or("ssh");
    if (connection.ends_with("local")) {
        login.board = localBoardName;
        return;
    }
    if (!contains(connection, "ssh") && connection != "smart" && connection != "paramiko") {
        throw badInput({.what = "JetBench reaches boards over SSH, and not over " + inQuotes(connection) + "."});
    }
    login.board = variableOf(host, "host").value_or(name);
    if (login.board == localBoardName) {
        throw badInput({.what = "JetBench uses the name \"local\" for this computer.",
                        .remedy = "Give the host an ansible_host."});
    }
    login.answers.password = variableOf(host, "password");
    login.sshOptions = sshOptionsOf(host, folder);
    // ssh hands its config file on to the jump hosts.
    if (const auto flag = std::ranges::find(login.sshOptions, "-F"); login.sshOptions.end() - flag > 1) {
        login.sshConfigFile = flag[1];
    }
}

} // namespace

std::vector<FleetMember> Inventory::read(const FleetMember& usual, const ShouldStop& shouldStop) const
{
    std::vector<std::string> wanted;
    for (const auto& [meaning, names] : hostVariables()) {
        if (meaning != "sudo password" ||
            usual.login.allowsRoot) { // It is often in a vault that only a playbook opens.
            wanted.insert(wanted.end(), names.begin(), names.end());
        }
    }
    const auto hosts = askAnsibleForHosts(*this, wanted, shouldStop);
    std::vector<FleetMember> members;
    for (const auto& host : hosts.items()) {
        auto& member = members.emplace_back(usual);
        member.name = host.key();
        try {
            describeMember(member, host.value(), workingFolder);
        } catch (const Failure& failure) {
            member.problem = failure.problem();
        }
    }
    return members;
}

} // namespace jetbench
