#include "gui/link/ssh_session.h"

#include "shared/base/text.h"

#include <libssh/callbacks.h>

namespace jetbench {
namespace {

using Topic = LoginQuestion::Topic;

/// The SSH agent's keys, then the identity files. Sets `metLockedKey` if a file wanted a passphrase.
int tryKeys(ssh_session session, const Login& login, bool& metLockedKey)
{
    struct Request {
        const Login& login;
        bool& metLockedKey;
    } request{login, metLockedKey};

    ssh_callbacks_struct callbacks{};
    ssh_callbacks_init(&callbacks);
    callbacks.userdata = &request;
    callbacks.auth_function = [](const char*, char* buffer, std::size_t size, int, int, void* userdata) {
        const auto& asked = *static_cast<Request*>(userdata);
        asked.metLockedKey = true;
        const auto passphrase = asked.login.keyPassphrase.value_or("");
        buffer[passphrase.copy(buffer, size - 1)] = '\0';
        return passphrase.empty() ? -1 : 0;
    };
    ssh_set_callbacks(session, &callbacks);
    const int result = ssh_userauth_publickey_auto(session, nullptr, nullptr);

    // libssh keeps the pointer, and refuses a null one.
    static ssh_callbacks_struct none{.size = sizeof(ssh_callbacks_struct)};
    ssh_set_callbacks(session, &none);
    return result;
}

int tryPassword(ssh_session session, const std::string& password, unsigned methods)
{
    if ((methods & SSH_AUTH_METHOD_PASSWORD) != 0) {
        return ssh_userauth_password(session, nullptr, password.c_str());
    }
    constexpr int mostRounds = 4;
    int result = ssh_userauth_kbdint(session, nullptr, nullptr);
    for (int round = 0; round < mostRounds && result == SSH_AUTH_INFO; ++round) {
        for (int prompt = 0; prompt < ssh_userauth_kbdint_getnprompts(session); ++prompt) {
            ssh_userauth_kbdint_setanswer(session, prompt, password.c_str());
        }
        result = ssh_userauth_kbdint(session, nullptr, nullptr);
    }
    return result;
}

} // namespace

void authenticate(ssh_session session, const Login& login)
{
    const auto isIn = [&](int result) {
        if (result == SSH_AUTH_AGAIN || ssh_is_connected(session) == 0) {
            throw unreachable(
                {.what = login.board + " ended the login.", .because = asSentence(ssh_get_error(session))});
        }
        return result == SSH_AUTH_SUCCESS;
    };
    const auto methods = [&] { return static_cast<unsigned>(ssh_userauth_list(session, nullptr)); };

    bool metLockedKey = false;
    if (isIn(ssh_userauth_none(session, nullptr)) ||
        ((methods() & SSH_AUTH_METHOD_PUBLICKEY) != 0 && isIn(tryKeys(session, login, metLockedKey)))) {
        return;
    }
    if (metLockedKey && login.keyPassphrase != "") {
        throw LoginQuestion(Topic::KeyPassphrase,
                            {.what = login.keyPassphrase ? "That passphrase does not open your SSH key."
                                                         : "Your SSH key needs its passphrase.",
                             .remedy = "Leave it empty to log in with a password instead."});
    }

    const auto user = sshOption(session, SSH_OPTIONS_USER);
    if ((methods() & (SSH_AUTH_METHOD_PASSWORD | SSH_AUTH_METHOD_INTERACTIVE)) == 0) {
        throw unreachable({.what = login.board + " refused the login of " + inQuotes(user) + ".",
                           .because = "It accepts none of your keys, and no passwords.",
                           .remedy = "Check the user name, or add your public key to its ~/.ssh/authorized_keys."});
    }
    if (!login.password) {
        throw LoginQuestion(Topic::Password,
                            {.what = login.board + " asks for the password of " + inQuotes(user) + "."});
    }
    if (!isIn(tryPassword(session, *login.password, methods()))) {
        throw LoginQuestion(Topic::Password,
                            {.what = login.board + " refused that password for " + inQuotes(user) + ".",
                             .remedy = "Check the user name, and try again."});
    }
}

} // namespace jetbench
