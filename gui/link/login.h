#pragma once

#include "shared/base/problem.h"

#include <functional>
#include <optional>

namespace jetbench {

/// How to reach a board, with the answers that the user has given so far. Secrets stay in memory.
struct Login {
    std::string board; ///< "local", or an address.
    std::optional<std::string> sshConfigFile;
    std::optional<std::string> trustedFingerprint;
    std::optional<std::string> keyPassphrase; ///< Empty passes over locked keys.
    std::optional<std::string> password;
    bool allowsRoot = false;
    std::optional<std::string> sudoPassword; ///< Unset tries the login's. Empty goes on without root.
};

/// The user may leave out the "SHA256:".
inline bool namesFingerprint(const std::string& given, const std::string& fingerprint)
{
    return given == fingerprint || "SHA256:" + given == fingerprint;
}

/// Logging in cannot go on without the user. Put the answer into the Login and try again.
class LoginQuestion : public Failure {
public:
    enum class Topic : std::uint8_t { HostKey, KeyPassphrase, Password, SudoPassword };

    LoginQuestion(Topic topic, Problem problem, std::string fingerprint = {})
        : Failure(Kind::Unreachable, std::move(problem)), m_topic(topic), m_fingerprint(std::move(fingerprint))
    {
    }

    Topic topic() const { return m_topic; }

    /// For a host key, to answer at all is to trust it.
    void answer(Login& login, const std::string& secret) const
    {
        switch (m_topic) {
        case Topic::HostKey: login.trustedFingerprint = m_fingerprint; break;
        case Topic::KeyPassphrase: login.keyPassphrase = secret; break;
        case Topic::Password: login.password = secret; break;
        case Topic::SudoPassword: login.sudoPassword = secret; break;
        }
    }

    const std::string& fingerprint() const { return m_fingerprint; }

private:
    Topic m_topic;
    std::string m_fingerprint;
};

/// Everything in link/ blocks, and asks this while it waits.
using ShouldStop = std::function<bool()>;
using ReportProgress = std::function<void(const std::string& text)>;

/// Thrown where ShouldStop said yes and there is nothing to keep.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("Cancelled") {}
};

inline void throwIfCancelled(const ShouldStop& shouldStop)
{
    if (shouldStop && shouldStop()) {
        throw Cancelled();
    }
}

} // namespace jetbench
