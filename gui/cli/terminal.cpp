#include "gui/cli/terminal.h"

#include "shared/base/text.h"
#include "shared/report/report_text.h"

#include <QRegularExpression>

#include <libssh/libssh.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <iostream>

namespace jetbench::cli {
namespace {

using Topic = LoginQuestion::Topic;

constexpr std::string_view clearLine = "\r\x1b[K";

volatile std::sig_atomic_t wasInterrupted = 0;

Failure unanswerable(const LoginQuestion& question, const Login& login)
{
    auto problem = question.problem();
    problem.remedy =
        question.topic() == Topic::HostKey
            ? "If that is right, add --host-key " + question.fingerprint()
            : "There is no terminal to ask on: log in with a key, from the SSH agent if it has a passphrase.";
    if (question.topic() == Topic::SudoPassword) {
        problem.remedy = login.sudoPassword
                             ? ""
                             : "There is no terminal to ask on: give it with --password-stdin, or leave out --sudo.";
    }
    return unreachable(problem);
}

std::string ask(const LoginQuestion& question)
{
    printNote(question.problem().text());
    if (question.topic() == Topic::HostKey) {
        std::cerr << "Trust this board? [yes/no] ";
        std::string answer;
        std::getline(std::cin, answer);
        if (trimmed(answer) != "yes" && trimmed(answer) != "y") {
            throw unreachable({.what = "The board was not trusted."});
        }
        return {};
    }
    std::cerr << (question.topic() == Topic::KeyPassphrase ? "Passphrase: " : "Password: ");
    std::array<char, 1024> secret{};
    if (ssh_getpass("", secret.data(), secret.size(), 0, 0) != 0 || std::feof(stdin) != 0) {
        throw unreachable({.what = "Nothing was entered."});
    }
    return secret.data();
}

std::string withoutSeconds(const std::string& text)
{
    static const QRegularExpression seconds(R"(, \d+ s$)");
    return QString::fromStdString(text).remove(seconds).toStdString();
}

} // namespace

bool isErrorTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

void printResult(const std::string& text)
{
    if (!(std::cout << text << std::flush)) {
        throw failed({.what = "Cannot write to standard output.", .because = systemErrorSentence(errno)});
    }
}

void printNote(const std::string& text)
{
    std::cerr << safeForTerminal(text) << '\n';
}

ShouldStop catchInterrupt()
{
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (number != SIGHUP || action.sa_handler != SIG_IGN) { // nohup means it.
            action.sa_handler = [](int) { wasInterrupted = 1; };
            action.sa_flags = SA_RESETHAND | SA_RESTART;
            sigaction(number, &action, nullptr);
        }
    }
    return [] { return wasInterrupted != 0; };
}

std::string readPasswordLine()
{
    std::string line;
    std::getline(std::cin, line);
    line.resize(std::min(line.size(), line.find('\r')));
    if (line.empty()) {
        throw badInput({.what = "There is no password on standard input."});
    }
    return line;
}

BoardLink connectAsking(Login login, const std::optional<std::string>& sysroot,
                        const std::vector<std::string>& hostKeys)
{
    constexpr int mostQuestions = 5;
    for (int asked = 0;; ++asked) {
        try {
            ProgressLine progress;
            return {login, sysroot, {}, [&](const std::string& text) { progress.show(text); }};
        } catch (const LoginQuestion& question) {
            if (question.topic() == Topic::HostKey && std::ranges::any_of(hostKeys, [&](const std::string& key) {
                    return namesFingerprint(key, question.fingerprint());
                })) {
                question.answer(login, {});
                continue;
            }
            if (isatty(STDIN_FILENO) == 0 || !isErrorTerminal()) {
                throw unanswerable(question, login);
            }
            if (asked >= mostQuestions) {
                throw;
            }
            question.answer(login, ask(question));
        }
    }
}

ProgressLine::~ProgressLine()
{
    if (isErrorTerminal() && !m_shown.empty()) {
        std::cerr << clearLine;
    }
}

void ProgressLine::printAbove(const std::string& line)
{
    if (isErrorTerminal()) {
        std::cerr << clearLine;
        m_shown.clear();
    }
    printNote(line);
}

void ProgressLine::show(const std::string& text)
{
    const auto line = isErrorTerminal() ? text : withoutSeconds(text);
    if (line.empty() || std::exchange(m_shown, line) == line) {
        return;
    }
    if (!isErrorTerminal()) {
        printNote(line);
        return;
    }
    // A line that wraps could not be renewed.
    winsize size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    std::cerr << clearLine << safeForTerminal(line).substr(0, size.ws_col > 1 ? size.ws_col - 1 : std::string::npos);
}

} // namespace jetbench::cli
