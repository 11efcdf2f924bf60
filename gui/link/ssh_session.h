#pragma once

#include "gui/link/login.h"

#include <libssh/libssh.h>

#include <memory>

namespace jetbench {

struct SshSessionCloser {
    void operator()(ssh_session session) const
    {
        ssh_disconnect(session);
        ssh_free(session);
    }
};
using SshSession = std::unique_ptr<ssh_session_struct, SshSessionCloser>;

/// A board, or a jump host on the way to one.
struct SshHost {
    std::string address;
    std::optional<std::string> configFile;
    HostAnswers answers;
};

// The steps of logging in. Each throws a LoginQuestion, another Failure, or Cancelled.
SshSession configureSsh(const SshHost& host);
void connectSsh(ssh_session session, const SshHost& host, const ShouldStop& shouldStop);
/// Returns the key's fingerprint.
std::string verifyHostKey(ssh_session session, const SshHost& host);
void authenticate(ssh_session session, const SshHost& host, const std::string& fingerprint);

/// The value that libssh settled on, after the config file.
std::string sshOption(ssh_session session, ssh_options_e option);

} // namespace jetbench
