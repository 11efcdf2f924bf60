#pragma once

#include "gui/link/ssh_key.h"
#include "gui/link/ssh_socket.h"

#include <thread>

namespace jetbench {

/// The user's SSH agent. libssh would offer all of its keys in the agent's order, and a server allows few attempts.
/// So libssh talks to this object, which shows it the chosen keys and passes on its requests for signatures.
class SshAgent {
public:
    struct Offer {
        SshPublicKey shown;  ///< The key, or a certificate for it.
        SshPublicKey signer; ///< As the agent holds it.
    };

    /// An agent that is absent or silent has no keys.
    explicit SshAgent(const SshSettings& settings);
    ~SshAgent();
    SshAgent(const SshAgent&) = delete;
    SshAgent& operator=(const SshAgent&) = delete;

    const std::vector<SshPublicKey>& keys() const { return m_keys; }
    /// From now on, `ssh_userauth_agent` tries these in their order. Call it once.
    void serve(ssh_session session, std::vector<Offer> offers);

private:
    QByteArray ask(const QByteArray& request, std::chrono::seconds timeout) const;
    QByteArray answer(const QByteArray& request, const std::vector<Offer>& offers) const;

    SshSocket m_agent;
    std::vector<SshPublicKey> m_keys;
    SshSocket m_libssh;
    std::jthread m_server;
};

} // namespace jetbench
