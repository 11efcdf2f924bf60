#include "gui/cli/terminal.h"

#include "shared/base/text.h"
#include "shared/report/report_text.h"

#include <QRegularExpression>

#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <poll.h>

namespace jetbench::cli {
namespace {

constexpr std::string_view clearLine = "\r\x1b[K";

volatile std::sig_atomic_t hasInterrupt = 0;
volatile std::sig_atomic_t hasHangUp = 0;

/// It answers by itself, since the program may be waiting for a board that does not.
void noteInterrupt(int /*number*/)
{
    static constexpr char answer[] = "\nStopping. Press Ctrl+C again to quit immediately.\n"; // NOLINT(*-c-arrays)
    hasInterrupt = 1;
    [[maybe_unused]] const auto written = write(STDERR_FILENO, answer, sizeof answer - 1);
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

void catchSignals()
{
    struct sigaction interrupt{};
    interrupt.sa_handler = noteInterrupt;
    interrupt.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &interrupt, nullptr);
    sigaction(SIGTERM, &interrupt, nullptr);
    // A closing terminal hangs up twice: once itself, and once through the shell.
    if (std::signal(SIGHUP, [](int) { hasHangUp = 1; }) == SIG_IGN) {
        static_cast<void>(std::signal(SIGHUP, SIG_IGN)); // nohup means it.
    }
}

bool wasInterrupted()
{
    return hasInterrupt != 0;
}

bool wasHungUp()
{
    return hasHangUp != 0;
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

bool canAsk()
{
    return isatty(STDIN_FILENO) != 0 && isErrorTerminal();
}

std::optional<std::string> typedLine()
{
    pollfd input{STDIN_FILENO, POLLIN, 0};
    std::string line(4096, '\0');
    if (!canAsk() || tcgetpgrp(STDIN_FILENO) != getpgrp() || poll(&input, 1, 0) <= 0) {
        return std::nullopt;
    }
    line.resize(std::max<ssize_t>(read(STDIN_FILENO, line.data(), line.size()), 0));
    return line.empty() ? std::nullopt : std::optional(std::string(trimmed(line)));
}

bool isAnsweredYes(const std::string& question)
{
    std::cerr << question << " [yes/no] ";
    std::string answer;
    std::getline(std::cin, answer);
    return trimmed(answer) == "yes" || trimmed(answer) == "y";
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
