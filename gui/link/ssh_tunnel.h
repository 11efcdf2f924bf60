#pragma once

#include "gui/link/ssh_channel.h"

#include <array>
#include <thread>

namespace jetbench {

/// Carries a session through a jump host, in a thread of its own. That session must end before the tunnel does.
class SshTunnel {
public:
    /// `carried` is configured, and not yet connected. Throws an unreachable Failure.
    SshTunnel(std::unique_ptr<SshTunnel> carrier, SshSession jumpHost, ssh_session carried, const std::string& name);
    ~SshTunnel();
    SshTunnel(const SshTunnel&) = delete;
    SshTunnel& operator=(const SshTunnel&) = delete;

private:
    void pump(const std::stop_token& stop);

    std::unique_ptr<SshTunnel> m_carrier;
    SshSession m_jumpHost;
    SshChannel m_channel;
    std::array<int, 2> m_sockets{-1, -1}; ///< Ours, and the carried session's.
    ino_t m_carriedInode = 0;
    std::jthread m_pump;
};

} // namespace jetbench
