#include "gui/cli/terminal_login.h"

#include "gui/cli/terminal.h"
#include "gui/library/keychain.h"

#include <QEventLoop>

#include <libssh/libssh.h>

#include <iostream>

namespace jetbench::cli {
namespace {

using Topic = LoginQuestion::Topic;

Failure unanswerable(const LoginQuestion& question, const Login& login)
{
    auto problem = question.problem();
    if (question.topic() == Topic::HostKey) {
        problem.remedy = "If that key is correct, add --host-key " + question.subject();
    } else if (question.topic() == Topic::ChangedHostKey) {
        problem.remedy = "If you changed the board, add --accept-changed-key --host-key " + question.subject();
    } else if (question.topic() == Topic::SudoPassword) {
        problem.remedy =
            login.sudoPassword
                ? ""
                : "There is no terminal to ask on. Give the password with --password-stdin, or leave out --sudo.";
    } else {
        problem.remedy = "There is no terminal to ask on. Log in with an SSH key, and add the key to the SSH agent if "
                         "it has a passphrase.";
    }
    return unreachable(problem);
}

std::string ask(const LoginQuestion& question)
{
    printNote(question.problem().text());
    if (question.isAboutHostKey()) {
        if (!isAnsweredYes(question.topic() == Topic::HostKey ? "Trust this board?" : "Did you change the board?")) {
            throw unreachable({.what = "The board was not trusted."});
        }
        return {};
    }
    const auto* field = question.topic() == Topic::KeyPassphrase ? "Passphrase: " : "Answer: ";
    std::cerr << (question.canBeRemembered() ? "Password: " : field);
    std::array<char, 1024> secret{};
    if (ssh_getpass("", secret.data(), secret.size(), 0, 0) != 0 || std::feof(stdin) != 0) {
        throw unreachable({.what = "Nothing was entered."});
    }
    return secret.data();
}

/// Empty if the keychain has no answer.
std::string recalled(Keychain& keychain, const LoginQuestion& question)
{
    QEventLoop waiting;
    QString secret;
    QObject::connect(&keychain, &Keychain::recalled, &waiting, [&](const QString& found) {
        secret = found;
        waiting.quit();
    });
    if (keychain.recall(question)) {
        waiting.exec();
    }
    return secret.toStdString();
}

} // namespace

bool isTrustedByArguments(const LoginQuestion& question, const Arguments& arguments)
{
    return (question.topic() == Topic::HostKey ||
            (question.topic() == Topic::ChangedHostKey && arguments.acceptsChangedKey)) &&
           std::ranges::any_of(arguments.hostKeys,
                               [&](const std::string& key) { return namesFingerprint(key, question.subject()); });
}

BoardLink connectAsking(const FleetMember& member, const Arguments& arguments)
{
    constexpr int mostQuestions = 8;
    auto login = member.login;
    Keychain keychain(QString::fromStdString(login.board));
    for (int asked = 0;;) {
        try {
            ProgressLine progress;
            return {login, member.job.sysroot, {}, [&](const std::string& text) { progress.show(text); }};
        } catch (const LoginQuestion& question) {
            if (const auto secret = recalled(keychain, question);
                !secret.empty() || isTrustedByArguments(question, arguments)) {
                question.answer(login, secret);
            } else if (!canAsk()) {
                throw unanswerable(question, login);
            } else if (++asked > mostQuestions) {
                throw;
            } else {
                question.answer(login, ask(question));
            }
        }
    }
}

} // namespace jetbench::cli
