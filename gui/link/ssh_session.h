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

/// The three steps of logging in. Each throws a LoginQuestion, another Failure, or Cancelled.
SshSession connectSsh(const Login& login, const ShouldStop& shouldStop);
void verifyHostKey(ssh_session session, const Login& login);
void authenticate(ssh_session session, const Login& login);

/// The value that libssh settled on, after the config file.
std::string sshOption(ssh_session session, ssh_options_e option);

} // namespace jetbench
