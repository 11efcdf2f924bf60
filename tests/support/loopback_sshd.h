#pragma once

#include "tests/support/programs.h"

#include <memory>

namespace jetbench::test {

/// A real sshd on a free loopback port, with one made-up account and a scratch home. It reads no file of the
/// machine's own SSH set-up, and adds no account to the machine.
class LoopbackSshd {
public:
    static constexpr auto user = "boarduser";
    static constexpr auto password = "correct horse";

    LoopbackSshd();
    ~LoopbackSshd();
    LoopbackSshd(const LoopbackSshd&) = delete;
    LoopbackSshd& operator=(const LoopbackSshd&) = delete;

    QString address() const { return QString("%1@127.0.0.1:%2").arg(user).arg(m_port); }
    int port() const { return m_port; }
    QString home() const { return m_folder + "/home"; }
    QString fingerprint() const;

    /// A key that the account accepts.
    QString keyFile() const { return m_folder + "/user_key"; }
    /// An SSH config with these lines for every host. It names no key, and starts with no known host.
    QString writeClientConfig(const QString& lines = {}) const;
    QString writeClientConfigWithKey() const { return writeClientConfig("IdentityFile " + keyFile()); }
    /// What a subcommand needs to log in here without a question.
    QStringList loginOptions() const
    {
        return {"--board", address(), "--ssh-config", writeClientConfigWithKey(), "--host-key", fingerprint()};
    }

    /// As if another board had taken the address.
    void changeHostKey();
    /// Ends the connections that are open, as a lost link would.
    void dropConnections() const;
    void stop();

private:
    void start();

    QString m_folder;
    int m_port;
    std::unique_ptr<Child> m_server;
};

} // namespace jetbench::test
