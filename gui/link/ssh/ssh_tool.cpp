#include "gui/link/ssh/ssh_tool.h"

#include <QDeadlineTimer>
#include <QProcess>

namespace jetbench {

SshToolResult runSshTool(const std::string& program, const std::vector<std::string>& arguments,
                         const ShouldStop& shouldStop, const std::string& input)
{
    QStringList words;
    std::ranges::transform(arguments, std::back_inserter(words), QString::fromStdString);
    QProcess process;
    process.start(QString::fromStdString(program), words);
    if (!process.waitForStarted()) {
        throw failed({.what = "Cannot start " + program + ", which JetBench needs to read your SSH settings.",
                      .remedy = "Install OpenSSH's client: sudo apt install openssh-client"});
    }
    const auto end = qScopeGuard([&] {
        process.kill();
        process.waitForFinished();
    });
    process.write(input.data(), std::ssize(input));
    process.closeWriteChannel();
    // Long, since a "Match exec" may wait for the user to sign in somewhere.
    const QDeadlineTimer deadline(std::chrono::minutes(2));
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(50)) {
        throwIfCancelled(shouldStop);
        if (deadline.hasExpired()) {
            throw unreachable({.what = program + " did not finish within 2 minutes.",
                               .remedy = "Check the \"Match exec\" commands in your SSH config."});
        }
    }
    return {process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0,
            process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

} // namespace jetbench
