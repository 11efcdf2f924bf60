#include "gui/link/ssh_session.h"

#include "gui/link/board_address.h"
#include "gui/link/transport.h"
#include "shared/base/text.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>

#include <poll.h>

namespace jetbench {
namespace {

void configure(ssh_session session, const Login& login)
{
    const auto address = BoardAddress::parse(login.board);
    const auto sshFolder = QDir::home().filePath(".ssh").toStdString();
    ssh_options_set(session, SSH_OPTIONS_SSH_DIR, sshFolder.c_str());
    if (ssh_options_set(session, SSH_OPTIONS_HOST, address.host.c_str()) != SSH_OK) {
        throw badInput({.what = inQuotes(address.host) + " is not a host's name."});
    }
    if (address.user) {
        ssh_options_set(session, SSH_OPTIONS_USER, address.user->c_str()); // The config's Match rules may ask for it.
    }

    const auto& config = login.sshConfigFile;
    if (config && !QFileInfo(QString::fromStdString(*config)).isReadable()) {
        throw badInput({.what = "Cannot read the SSH config " + inQuotes(*config) + "."});
    }
    if (ssh_options_parse_config(session, config ? config->c_str() : nullptr) != SSH_OK) {
        throw badInput({.what = "The SSH config cannot be used.", .because = asSentence(ssh_get_error(session))});
    }

    // Only now, or the config would override these.
    if (address.port) {
        const auto port = static_cast<unsigned>(*address.port);
        ssh_options_set(session, SSH_OPTIONS_PORT, &port);
    }
    const int enabled = 1;
    const long patienceS = linkPatience.count();
    ssh_options_set(session, SSH_OPTIONS_STRICTHOSTKEYCHECK, &enabled); // "no" would let even a changed key pass.
    ssh_options_set(session, SSH_OPTIONS_NODELAY, &enabled);
    ssh_options_set(session, SSH_OPTIONS_TIMEOUT, &patienceS);
}

} // namespace

SshSession connectSsh(const Login& login, const ShouldStop& shouldStop)
{
    SshSession session(ssh_new());
    configure(session.get(), login);

    ssh_set_blocking(session.get(), 0);
    const QDeadlineTimer deadline(linkPatience);
    int result = SSH_AGAIN;
    while ((result = ssh_connect(session.get())) == SSH_AGAIN && !deadline.hasExpired()) {
        throwIfCancelled(shouldStop);
        pollfd socket{ssh_get_fd(session.get()), POLLIN, 0};
        poll(&socket, 1, 10);
    }
    if (result != SSH_OK) {
        throw unreachable({.what = "Cannot reach " + login.board + ".",
                           .because = result == SSH_AGAIN
                                          ? "There was no answer within " + std::to_string(linkPatience.count()) + " s."
                                          : asSentence(ssh_get_error(session.get())),
                           .remedy = "Check the address, and that the board is on and accepts SSH."});
    }
    ssh_set_blocking(session.get(), 1);
    return session;
}

std::string sshOption(ssh_session session, ssh_options_e option)
{
    char* value = nullptr;
    const std::unique_ptr<char, decltype(&ssh_string_free_char)> owner(
        ssh_options_get(session, option, &value) == SSH_OK ? value : nullptr, ssh_string_free_char);
    return owner ? owner.get() : "";
}

} // namespace jetbench
