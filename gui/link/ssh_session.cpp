#include "gui/link/ssh_session.h"

#include "gui/link/board_address.h"
#include "gui/link/transport.h"
#include "shared/base/text.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>

#include <fcntl.h>
#include <poll.h>

namespace jetbench {

SshSession configureSsh(const SshHost& host)
{
    SshSession owner(ssh_new());
    auto* session = owner.get();
    const auto address = BoardAddress::parse(host.address);
    const auto sshFolder = QDir::home().filePath(".ssh").toStdString();
    ssh_options_set(session, SSH_OPTIONS_SSH_DIR, sshFolder.c_str());
    if (ssh_options_set(session, SSH_OPTIONS_HOST, address.host.c_str()) != SSH_OK) {
        throw badInput({.what = inQuotes(address.host) + " is not a host's name."});
    }
    if (address.user) {
        ssh_options_set(session, SSH_OPTIONS_USER, address.user->c_str()); // The config's Match rules may ask for it.
    }

    const auto& config = host.configFile;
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
    return owner;
}

void connectSsh(ssh_session session, const SshHost& host, const ShouldStop& shouldStop)
{
    ssh_set_blocking(session, 0);
    const QDeadlineTimer deadline(linkPatience);
    int result = SSH_AGAIN;
    while ((result = ssh_connect(session)) == SSH_AGAIN && !deadline.hasExpired()) {
        throwIfCancelled(shouldStop);
        pollfd socket{ssh_get_fd(session), POLLIN, 0};
        poll(&socket, 1, 10);
    }
    if (result != SSH_OK) {
        throw unreachable({.what = "Cannot reach " + host.address + ".",
                           .because = result == SSH_AGAIN
                                          ? "There was no answer within " + std::to_string(linkPatience.count()) + " s."
                                          : asSentence(ssh_get_error(session)),
                           .remedy = "Check the address, and that the board is on and accepts SSH."});
    }
    ssh_set_blocking(session, 1);
    // libssh makes the socket a blocking one, on which a stalled link would hold a write for many minutes.
    fcntl(ssh_get_fd(session), F_SETFL, O_NONBLOCK);
}

std::string sshOption(ssh_session session, ssh_options_e option)
{
    char* value = nullptr;
    const std::unique_ptr<char, decltype(&ssh_string_free_char)> owner(
        ssh_options_get(session, option, &value) == SSH_OK ? value : nullptr, ssh_string_free_char);
    return owner ? owner.get() : "";
}

} // namespace jetbench
