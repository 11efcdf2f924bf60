#pragma once

#include "gui/link/ssh_session.h"

namespace jetbench {

/// A session that is logged in, with the jump hosts that carry it. libssh would leave those to the `ssh` program,
/// whose questions and errors never reach us.
class SshConnection {
public:
    /// Throws a LoginQuestion, another Failure, or Cancelled.
    SshConnection(const Login& login, const ShouldStop& shouldStop);
    ~SshConnection();
    SshConnection(const SshConnection&) = delete;
    SshConnection& operator=(const SshConnection&) = delete;

    ssh_session session() const;
    const std::string& fingerprint() const { return m_fingerprint; }

private:
    struct Route;
    std::unique_ptr<Route> m_route;
    std::string m_fingerprint;
};

} // namespace jetbench
