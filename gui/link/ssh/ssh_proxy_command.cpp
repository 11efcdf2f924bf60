#include "gui/link/ssh/ssh_proxy_command.h"

#include "shared/base/text.h"

#include <QString>
#include <QThread>

#include <array>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace jetbench {
namespace {

/// Under ProxyUseFdpass the command connects a socket, sends it to us, and ends.
SshSocket receiveSocket(const SshSocket& command, const SshHost& host, const ShouldStop& shouldStop)
{
    if (!command.waitFor(POLLIN, host.settings.connectTimeout(), shouldStop)) {
        throwCannotReach(host, noAnswerSentence(host));
    }
    char byte = 0;
    iovec data{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
    const auto* header =
        recvmsg(command.descriptor(), &message, MSG_CMSG_CLOEXEC) == 1 ? CMSG_FIRSTHDR(&message) : nullptr;
    if (header == nullptr || header->cmsg_type != SCM_RIGHTS) {
        throwCannotReach(host, "The ProxyCommand did not provide a connection.");
    }
    int descriptor = -1;
    std::memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
    return SshSocket(descriptor);
}

} // namespace

// QProcess would tie the link to one thread.
SshSocket SshProxyCommand::start(const SshHost& host, const ShouldStop& shouldStop)
{
    auto [ours, theirs] = SshSocket::makePair();
    m_errors = memfd_create("proxy-errors", MFD_CLOEXEC);
    posix_spawn_file_actions_t files{};
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, theirs.descriptor(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, theirs.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, m_errors, STDERR_FILENO);
    auto shell = qEnvironmentVariableIsEmpty("SHELL") ? "/bin/sh" : qgetenv("SHELL").toStdString();
    std::string option = "-c";
    auto command = "exec " + host.settings.expanded("proxycommand");
    const std::array<char*, 4> arguments{shell.data(), option.data(), command.data(), nullptr};
    pid_t process = 0;
    const int error = posix_spawnp(&process, shell.c_str(), &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        throwCannotReach(host, "Cannot start " + shell + " for the ProxyCommand. " + systemErrorSentence(error));
    }
    m_process = process;
    theirs = SshSocket(); // Or we would never see the command's end.
    return host.settings.isOn("proxyusefdpass") ? receiveSocket(ours, host, shouldStop) : std::move(ours);
}

SshProxyCommand::~SshProxyCommand()
{
    if (m_process > 0) {
        kill(m_process, SIGTERM);
        for (int waitedMs = 0; waitpid(m_process, nullptr, WNOHANG) == 0; ++waitedMs) {
            if (waitedMs == 500) {
                kill(m_process, SIGKILL);
            }
            QThread::msleep(1);
        }
    }
    if (m_errors >= 0) {
        close(m_errors);
    }
}

std::string SshProxyCommand::complaint() const
{
    std::array<char, 1024> start{};
    const auto count = m_errors < 0 ? 0 : pread(m_errors, start.data(), start.size(), 0);
    const auto text = QString::fromUtf8(start.data(), std::max<ssize_t>(count, 0)).simplified().toStdString();
    return text.empty() ? "" : "The ProxyCommand said: " + inQuotes(text) + '.';
}

} // namespace jetbench
