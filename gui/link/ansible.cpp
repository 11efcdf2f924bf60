#include "gui/link/ansible.h"

#include "shared/analysis/fleet/fleet.h"
#include "shared/base/text.h"

#include <QProcess>
#include <QRegularExpression>
#include <QScopeGuard>

namespace jetbench {
namespace {

/// With `mayFail`, some hosts may.
QString outputOfAnsible(const Inventory& inventory, const QString& program, const QStringList& arguments,
                        const ShouldStop& shouldStop, bool mayFail = false)
{
    auto environment = QProcessEnvironment::systemEnvironment();
    for (const auto& [name, value] : {std::pair("LC_ALL", "C.UTF-8"),
                                      {"ANSIBLE_INVENTORY_UNPARSED_FAILED", "1"}, // Or it would go on with no hosts.
                                      {"ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED", "1"},
                                      {"ANSIBLE_LOAD_CALLBACK_PLUGINS", "0"},
                                      {"ANSIBLE_ASK_PASS", "0"},
                                      {"ANSIBLE_BECOME_ASK_PASS", "0"},
                                      {"ANSIBLE_FORCE_COLOR", "0"},
                                      {"ANSIBLE_VERBOSITY", "0"}}) {
        environment.insert(name, value);
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(inventory.workingFolder));
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(program, arguments);
    if (!process.waitForStarted()) {
        throw badInput(
            {.what = "Cannot start " + program.toStdString() + ", which JetBench needs to read an inventory.",
             .remedy = "Install Ansible: sudo apt install ansible-core"});
    }
    const auto end = qScopeGuard([&] {
        process.kill();
        process.waitForFinished();
    });
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(50)) {
        throwIfCancelled(shouldStop);
    }
    throwIfCancelled(shouldStop); // Ctrl+C reaches Ansible too.
    const auto output = QString::fromUtf8(process.readAllStandardOutput());
    if (process.exitStatus() != QProcess::NormalExit || (process.exitCode() != 0 && (!mayFail || output.isEmpty()))) {
        constexpr int longestComplaint = 1200;
        const auto complaint = QString::fromUtf8(process.readAllStandardError()).simplified().left(longestComplaint);
        throw badInput({.what = "Ansible cannot use the inventory.", .because = asSentence(complaint.toStdString())});
    }
    return output;
}

Json configuredDefaults(const Inventory& inventory, const ShouldStop& shouldStop)
{
    static const QMap<QString, const char*> variables{{"DEFAULT_REMOTE_USER", "ansible_user"},
                                                      {"DEFAULT_REMOTE_PORT", "ansible_port"},
                                                      {"DEFAULT_PRIVATE_KEY_FILE", "ansible_private_key_file"},
                                                      {"HOST_KEY_CHECKING", "ansible_host_key_checking"},
                                                      {"ssh_args", "ansible_ssh_args"},
                                                      {"ssh_common_args", "ansible_ssh_common_args"},
                                                      {"ssh_extra_args", "ansible_ssh_extra_args"}};
    static const QRegularExpression setting(R"(^(\w+)\(.*?\) = (.*)$)", QRegularExpression::MultilineOption);
    const auto dump =
        outputOfAnsible(inventory, "ansible-config", {"dump", "--only-changed", "--type", "all"}, shouldStop, true);
    auto defaults = Json::object();
    for (const auto& match : setting.globalMatch(dump)) {
        if (variables.contains(match.captured(1))) {
            defaults[variables[match.captured(1)]] = match.captured(2).toStdString();
        }
    }
    return defaults;
}

/// ansible-inventory prints templates and vault texts as they are. The module `debug` fills them in, with no login.
void fillInTemplates(Json& hosts, const Inventory& inventory, const QStringList& selection,
                     const std::vector<std::string>& wanted, const ShouldStop& shouldStop)
{
    static const QRegularExpression answer(R"re(^(\S+) \| (?:SUCCESS|FAILED!) => (\{.*?^\}))re",
                                           QRegularExpression::MultilineOption |
                                               QRegularExpression::DotMatchesEverythingOption);
    // Ansible defines some of these itself while it runs a task, so they are taken from the inventory's own.
    const Json task{
        {"msg",
         "{% set own = hostvars[inventory_hostname] %}{% set names = " + jsonText(wanted) +
             " | select('in', own) | list %}{{ dict(names | zip(names | map('extract', own) | map('string'))) }}"}};
    auto arguments = selection + QStringList{"--module-name=debug", "--args=" + QString::fromStdString(jsonText(task))};
    if (std::ranges::count(wanted, "ansible_become_password") == 0) { // Any task would try to fill these in.
        arguments.append("--extra-vars=ansible_become_password= ansible_become_pass=");
    }
    const auto output = outputOfAnsible(inventory, "ansible", arguments, shouldStop, true);
    for (const auto& match : answer.globalMatch(output)) {
        const auto name = match.captured(1).toStdString();
        const auto message = Json::parse(match.captured(2).toStdString()).value("msg", Json());
        if (hosts.contains(name) && message.is_object()) {
            hosts[name].update(message);
        } else if (hosts.contains(name)) {
            hosts[name]["error"] = message.is_string() ? message.get<std::string>() : message.dump();
        }
    }
}

} // namespace

Json askAnsibleForHosts(const Inventory& inventory, const std::vector<std::string>& wanted,
                        const ShouldStop& shouldStop)
try {
    const auto source = "--inventory=" + QString::fromStdString(inventory.path);
    const auto listed =
        Json::parse(outputOfAnsible(inventory, "ansible-inventory", {source, "--list"}, shouldStop).toStdString());
    const auto variables = listed.at("_meta").at("hostvars");
    // ansible-inventory takes no pattern before version 2.15.
    const QStringList selection{
        "all", source, "--limit=" + (inventory.limit.empty() ? "all" : QString::fromStdString(inventory.limit))};
    auto names = outputOfAnsible(inventory, "ansible", selection + QStringList{"--list-hosts"}, shouldStop)
                     .split('\n', Qt::SkipEmptyParts)
                     .mid(1);
    if (names.isEmpty() || std::cmp_greater(names.size(), mostFleetBoards)) {
        throw badInput({.what = "The inventory gives " + std::to_string(names.size()) +
                                " hosts, and JetBench takes from 1 to " + std::to_string(mostFleetBoards) + "."});
    }
    const auto defaults = configuredDefaults(inventory, shouldStop);
    auto hosts = Json::object();
    bool hasTemplates = false;
    for (const auto& line : names) {
        const auto name = line.trimmed().toStdString();
        auto& own = hosts[name] = defaults;
        for (const auto& key : wanted) {
            if (variables.contains(name) && variables.at(name).contains(key)) {
                own[key] = variables.at(name).at(key);
                hasTemplates = hasTemplates || own[key].is_object() || contains(own[key].dump(), "{{");
            }
        }
    }
    if (hasTemplates) {
        fillInTemplates(hosts, inventory, selection, wanted, shouldStop);
    }
    return hosts;
} catch (const Json::exception&) {
    throw failed({.what = "Ansible printed something that JetBench cannot read."});
}

} // namespace jetbench
