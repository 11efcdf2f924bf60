#include "gui/link/ssh_session.h"

#include "shared/base/text.h"

namespace jetbench {
namespace {

/// "SHA256:...", as OpenSSH prints it.
std::string fingerprintOf(ssh_session session)
{
    ssh_key key = nullptr;
    unsigned char* hash = nullptr;
    std::size_t hashBytes = 0;
    const bool isHashed = ssh_get_server_publickey(session, &key) == SSH_OK &&
                          ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &hashBytes) == SSH_OK;
    ssh_key_free(key);
    if (!isHashed) {
        throw unreachable({.what = "The board showed no host key.", .because = asSentence(ssh_get_error(session))});
    }
    char* text = ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, hashBytes);
    std::string fingerprint = text;
    ssh_string_free_char(text);
    ssh_clean_pubkey_hash(&hash);
    return fingerprint;
}

Failure changedKey(ssh_session session, const Login& login, const std::string& fingerprint)
{
    unsigned port = 0;
    ssh_options_get_port(session, &port);
    const auto host = sshOption(session, SSH_OPTIONS_HOST);
    const auto entry = port == 22 ? host : "[" + host + "]:" + std::to_string(port);
    return unreachable(
        {.what = "The host key of " + login.board + " has changed.",
         .because =
             "It is now " + fingerprint +
             ". Either another or a reflashed board has this address, or someone is intercepting the connection.",
         .remedy = "If you expected this, forget the old key with: ssh-keygen -R '" + entry + "' -f '" +
                   sshOption(session, SSH_OPTIONS_KNOWNHOSTS) + "'"});
}

} // namespace

void verifyHostKey(ssh_session session, const Login& login)
{
    const auto fingerprint = fingerprintOf(session);
    const auto state = ssh_session_is_known_server(session);
    if (state == SSH_KNOWN_HOSTS_CHANGED || state == SSH_KNOWN_HOSTS_OTHER) {
        throw changedKey(session, login, fingerprint);
    }
    if (state == SSH_KNOWN_HOSTS_ERROR) {
        throw unreachable({.what = "The known hosts cannot be read.", .because = asSentence(ssh_get_error(session))});
    }
    const auto& trusted = login.trustedFingerprint;
    if (trusted && !namesFingerprint(*trusted, fingerprint)) {
        throw unreachable({.what = "The host key of " + login.board + " is not the one that you trusted.",
                           .because = "It is " + fingerprint + "."});
    }
    if (state == SSH_KNOWN_HOSTS_OK) {
        return;
    }
    if (!trusted) {
        throw LoginQuestion(
            LoginQuestion::Topic::HostKey,
            {.what = "This computer does not know " + login.board + " yet.",
             .because = "Its host key is " + fingerprint + ".",
             .remedy = "To be sure, compare it on the board: for k in /etc/ssh/*.pub; do ssh-keygen -lf $k; done"},
            fingerprint);
    }
    // Where the file cannot be written, the trust holds for this login and the question comes again next time.
    ssh_session_update_known_hosts(session);
}

} // namespace jetbench
