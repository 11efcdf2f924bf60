#include "gui/link/ssh_session.h"

#include "shared/base/text.h"

#include <QRegularExpression>

#include <libssh/callbacks.h>

namespace jetbench {
namespace {

using Topic = LoginQuestion::Topic;

/// One way of logging in after the other, since a server may want several. Each returns whether we are in.
class Authentication {
public:
    Authentication(ssh_session session, const SshHost& host, const std::string& fingerprint)
        : m_session(session),
          m_host(host),
          m_user(sshOption(session, SSH_OPTIONS_USER)),
          m_keychainName(m_user + '@' + fingerprint) // By key, so that no other board at this address gets it.
    {
    }

    bool tryNothing() const { return checked(ssh_userauth_none(m_session, nullptr)) == SSH_AUTH_SUCCESS; }

    /// The SSH agent's keys, then the identity files.
    bool tryKeys()
    {
        ssh_callbacks_struct callbacks{};
        ssh_callbacks_init(&callbacks);
        callbacks.userdata = this;
        callbacks.auth_function = [](const char*, char* buffer, std::size_t size, int, int, void* userdata) {
            auto& self = *static_cast<Authentication*>(userdata);
            self.m_metLockedKey = true;
            const auto passphrase = self.m_host.answers.keyPassphrase.value_or("");
            buffer[passphrase.copy(buffer, size - 1)] = '\0';
            return passphrase.empty() ? -1 : 0;
        };
        ssh_set_callbacks(m_session, &callbacks);
        const int result = ssh_userauth_publickey_auto(m_session, nullptr, nullptr);
        // libssh keeps the pointer, and refuses a null one.
        static ssh_callbacks_struct none{.size = sizeof(ssh_callbacks_struct)};
        ssh_set_callbacks(m_session, &none);

        if (const auto& passphrase = m_host.answers.keyPassphrase;
            isRefusal(checked(result)) && m_metLockedKey && passphrase != "") {
            throw LoginQuestion(Topic::KeyPassphrase,
                                {.what = passphrase ? "That passphrase does not open your SSH key."
                                                    : "Your SSH key needs its passphrase.",
                                 .remedy = "Leave it empty to log in with a password instead."});
        }
        return result == SSH_AUTH_SUCCESS;
    }

    bool tryPassword() const
    {
        const int result = checked(ssh_userauth_password(m_session, nullptr, password().c_str()));
        if (isRefusal(result)) {
            throw wrongPassword();
        }
        return result == SSH_AUTH_SUCCESS;
    }

    bool tryPrompts() const
    {
        // Only this gets the password unasked: not "New password", and not "One-time password".
        static const QRegularExpression forPassword(R"(^(\S+'s )?password( for \S+)?\s*:?$)",
                                                    QRegularExpression::CaseInsensitiveOption);
        constexpr int mostRounds = 8;
        bool gavePassword = false;
        bool gaveOther = false;
        int result = ssh_userauth_kbdint(m_session, nullptr, nullptr);
        for (int round = 0; round < mostRounds && result == SSH_AUTH_INFO; ++round) {
            for (int index = 0; index < ssh_userauth_kbdint_getnprompts(m_session); ++index) {
                const auto prompt = QString(ssh_userauth_kbdint_getprompt(m_session, index, nullptr)).simplified();
                const bool isPassword = forPassword.match(prompt).hasMatch();
                (isPassword ? gavePassword : gaveOther) = true;
                const auto answer = isPassword ? password() : answerTo(prompt.left(200).toStdString());
                ssh_userauth_kbdint_setanswer(m_session, index, answer.c_str());
            }
            result = ssh_userauth_kbdint(m_session, nullptr, nullptr);
        }
        if (isRefusal(checked(result)) && gaveOther) {
            throw refusal("It did not accept your answers.", "Connect again to give new ones.");
        }
        if (isRefusal(result) && gavePassword) {
            throw wrongPassword();
        }
        return result == SSH_AUTH_SUCCESS;
    }

    LoginRefused refusal(std::string because, std::string remedy) const
    {
        return LoginRefused({m_host.address + " refused the login of " + inQuotes(m_user) + ".", std::move(because),
                             std::move(remedy)});
    }

private:
    static bool isRefusal(int result) { return result != SSH_AUTH_SUCCESS && result != SSH_AUTH_PARTIAL; }

    int checked(int result) const
    {
        if (result == SSH_AUTH_AGAIN || ssh_is_connected(m_session) == 0) {
            throw unreachable(
                {.what = m_host.address + " ended the login.", .because = asSentence(ssh_get_error(m_session))});
        }
        return result;
    }

    std::string password() const
    {
        if (const auto& given = m_host.answers.password) {
            return *given;
        }
        throw LoginQuestion(Topic::Password,
                            {.what = m_host.address + " asks for the password of " + inQuotes(m_user) + "."},
                            m_keychainName);
    }

    std::string answerTo(const std::string& prompt) const
    {
        if (const auto given = m_host.answers.byPrompt.find(prompt); given != m_host.answers.byPrompt.end()) {
            return given->second;
        }
        throw LoginQuestion(Topic::Prompt, {.what = m_host.address + " asks: " + inQuotes(prompt)}, prompt);
    }

    LoginQuestion wrongPassword() const
    {
        return {Topic::Password,
                {.what = m_host.address + " refused that password for " + inQuotes(m_user) + ".",
                 .remedy = "Check the user name, and try again."},
                m_keychainName};
    }

    ssh_session m_session;
    const SshHost& m_host;
    std::string m_user;
    std::string m_keychainName;
    bool m_metLockedKey = false;
};

} // namespace

void authenticate(ssh_session session, const SshHost& host, const std::string& fingerprint)
{
    Authentication login(session, host, fingerprint);
    unsigned tried = 0;
    const auto isNext = [&](unsigned method) {
        const bool isOpen = (static_cast<unsigned>(ssh_userauth_list(session, nullptr)) & ~tried & method) != 0;
        tried |= isOpen ? method : 0;
        return isOpen;
    };
    for (bool isIn = login.tryNothing(); !isIn;) {
        if (isNext(SSH_AUTH_METHOD_PUBLICKEY)) {
            isIn = login.tryKeys();
        } else if (isNext(SSH_AUTH_METHOD_PASSWORD)) {
            isIn = login.tryPassword();
        } else if (isNext(SSH_AUTH_METHOD_INTERACTIVE)) {
            isIn = login.tryPrompts();
        } else {
            throw login.refusal("It accepts none of your keys, and no passwords.",
                                "Check the user name, or add your public key to its ~/.ssh/authorized_keys.");
        }
    }
}

} // namespace jetbench
