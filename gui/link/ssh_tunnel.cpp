#include "gui/link/ssh_tunnel.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

namespace jetbench {
namespace {

SshChannel forwardTo(ssh_session jumpHost, ssh_session carried, const std::string& name)
{
    unsigned port = 0;
    ssh_options_get_port(carried, &port);
    const auto host = sshOption(carried, SSH_OPTIONS_HOST);
    try {
        return {jumpHost, [&](ssh_channel channel) {
                    return ssh_channel_open_forward(channel, host.c_str(), static_cast<int>(port), "127.0.0.1", 0);
                }};
    } catch (const Failure& failure) {
        throw unreachable({.what = "The jump host cannot reach " + name + ".",
                           .because = failure.problem().because,
                           .remedy = "Check that the board is on, and that the jump host allows forwarding."});
    }
}

ino_t inodeOf(int socket)
{
    struct stat status{};
    return fstat(socket, &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

} // namespace

SshTunnel::SshTunnel(std::unique_ptr<SshTunnel> carrier, SshSession jumpHost, ssh_session carried,
                     const std::string& name)
    : m_carrier(std::move(carrier)),
      m_jumpHost(std::move(jumpHost)),
      m_channel(forwardTo(m_jumpHost.get(), carried, name))
{
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, m_sockets.data()) != 0) {
        throw unreachable({.what = "Cannot reach " + name + ".", .because = systemErrorSentence(errno)});
    }
    m_carriedInode = inodeOf(m_sockets[1]);
    ssh_options_set(carried, SSH_OPTIONS_FD, &m_sockets[1]);
    m_pump = std::jthread([this](const std::stop_token& stop) { pump(stop); });
}

SshTunnel::~SshTunnel()
{
    m_pump = {};
    close(m_sockets[0]);
    // libssh closes its end after some errors only, and the number may then be another file's.
    if (inodeOf(m_sockets[1]) == m_carriedInode) {
        close(m_sockets[1]);
    }
}

void SshTunnel::pump(const std::stop_token& stop)
{
    const int socket = m_sockets[0];
    std::string inward;
    std::string outward;
    std::array<char, 65536> chunk{};
    while (!stop.stop_requested()) {
        const auto received = outward.empty() ? recv(socket, chunk.data(), chunk.size(), 0) : -1;
        outward.append(chunk.data(), std::max<ssize_t>(received, 0));
        const auto taken = m_channel.offer(outward).value_or(0);
        outward.erase(0, taken);
        inward += m_channel.takeOutput(); // The carried session's own window bounds this.
        const auto sent = std::max<ssize_t>(send(socket, inward.data(), inward.size(), MSG_NOSIGNAL), 0);
        inward.erase(0, sent);
        if (received == 0 || (inward.empty() && m_channel.hasEnded())) {
            break;
        }
        const auto events = static_cast<short>((outward.empty() ? POLLIN : 0) | (inward.empty() ? 0 : POLLOUT));
        std::array<pollfd, 2> awaited{m_channel.awaitedEvents(), {socket, events, 0}};
        poll(awaited.data(), awaited.size(), taken > 0 || sent > 0 ? 0 : 50);
    }
    shutdown(socket, SHUT_RDWR);
}

} // namespace jetbench
