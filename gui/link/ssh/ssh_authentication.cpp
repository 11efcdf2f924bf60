#include "gui/link/ssh/ssh_session.h"

#include "gui/link/ssh/ssh_user_keys.h"
#include "shared/base/text.h"

#include <QRegularExpression>

namespace jetbench {
namespace {

using Topic = LoginQuestion::Topic;

/// One way of logging in after the other, since a server may want several. Each returns libssh's result.
class Authentication {
public:
    Authentication(ssh_session session, const SshHost& host, const std::string& fingerprint)
        : m_session(session),
          m_host(host),
          m_user(host.settings.text("user")),
          m_keychainName(m_user + '@' + fingerprint) // By key, so that no other board at this address gets it.
    {
    }

    int tryNothing() const { return checked(ssh_userauth_none(m_session, nullptr)); }

    int tryKeys()
    {
        auto& keys = m_keys ? *m_keys : m_keys.emplace(m_session, m_host);
        const int result = keys.offer();
        if (const auto& passphrase = m_host.answers.keyPassphrase;
            isRefusal(result) && keys.metLockedKey() && passphrase != "") {
            throw LoginQuestion(Topic::KeyPassphrase,
                                {.what = passphrase ? "That passphrase does not open your SSH key."
                                                    : "Your SSH key needs its passphrase.",
                                 .remedy = "Leave it empty to log in with a password instead."});
        }
        // libssh may overwrite the server's "Too many authentication failures" with the error of its next write.
        if (isRefusal(result) && ssh_is_connected(m_session) == 0 && keys.count() > 1) {
            throw refusal("It closed the connection. It probably allows fewer attempts than you have keys.",
                          "Set the right key with IdentityFile in your SSH config, and add \"IdentitiesOnly yes\".");
        }
        return checked(result);
    }

    int tryPassword() const
    {
        const int result = checked(ssh_userauth_password(m_session, nullptr, password().c_str()));
        if (isRefusal(result)) {
            throw wrongPassword();
        }
        return result;
    }

    int tryPrompts() const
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
        return result;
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
    std::optional<SshUserKeys> m_keys;
};

/// Those that the config allows, in its order.
std::vector<unsigned> methodsFor(const SshSettings& settings)
{
    auto names = settings.text("preferredauthentications");
    names = names.empty() ? "publickey,keyboard-interactive,password" : names;
    std::vector<unsigned> methods;
    for (const auto name : split(names, ",")) {
        if (name == "publickey" && settings.isOn("pubkeyauthentication")) {
            methods.push_back(SSH_AUTH_METHOD_PUBLICKEY);
        } else if (name == "keyboard-interactive" && settings.isOn("kbdinteractiveauthentication")) {
            methods.push_back(SSH_AUTH_METHOD_INTERACTIVE);
        } else if (name == "password" && settings.isOn("passwordauthentication")) {
            methods.push_back(SSH_AUTH_METHOD_PASSWORD);
        }
    }
    return methods;
}

} // namespace

void authenticate(ssh_session session, const SshHost& host, const std::string& fingerprint)
{
    constexpr int mostSteps = 12;
    Authentication login(session, host, fingerprint);
    const auto methods = methodsFor(host.settings);
    unsigned refused = 0;
    for (int result = login.tryNothing(), step = 0; result != SSH_AUTH_SUCCESS; ++step) {
        const auto open = static_cast<unsigned>(ssh_userauth_list(session, nullptr)) & ~refused;
        const auto next = std::ranges::find_if(methods, [&](unsigned method) { return (open & method) != 0; });
        if (next == methods.end() || step == mostSteps) {
            const bool takesPasswords = (open & (SSH_AUTH_METHOD_PASSWORD | SSH_AUTH_METHOD_INTERACTIVE)) != 0;
            throw login.refusal(takesPasswords
                                    ? "It accepts none of your keys, and your SSH config does not allow passwords."
                                    : "It accepts none of your keys, and does not allow passwords.",
                                "Check the user name, or add your public key to its ~/.ssh/authorized_keys.");
        }
        switch (*next) {
        case SSH_AUTH_METHOD_PUBLICKEY: result = login.tryKeys(); break;
        case SSH_AUTH_METHOD_PASSWORD: result = login.tryPassword(); break;
        default: result = login.tryPrompts(); break;
        }
        // After a partial success the server may want the same method again, with another key.
        refused = result == SSH_AUTH_PARTIAL ? 0 : refused | *next;
    }
}

} // namespace jetbench
