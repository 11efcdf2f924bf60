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

Problem changedKey(const SshHost& host, const std::string& fingerprint)
{
    return {.what = "The host key of " + host.address + " has changed.",
            .because = "It is now " + fingerprint +
                       ". All Jetsons on USB share one address, so this is what another or a reflashed board looks "
                       "like. So does someone who intercepts the connection.",
            .remedy = "Accept it only if you changed the board. The former one stays known."};
}

} // namespace

std::string verifyHostKey(ssh_session session, const SshHost& host)
{
    auto fingerprint = fingerprintOf(session);
    const auto state = ssh_session_is_known_server(session);
    if (state == SSH_KNOWN_HOSTS_ERROR) {
        throw unreachable({.what = "The known hosts cannot be read.", .because = asSentence(ssh_get_error(session))});
    }
    const bool hasChanged = state == SSH_KNOWN_HOSTS_CHANGED || state == SSH_KNOWN_HOSTS_OTHER;
    const auto& trusted = host.answers.trustedFingerprint;
    if (trusted && !namesFingerprint(*trusted, fingerprint)) {
        throw unreachable(hasChanged
                              ? changedKey(host, fingerprint)
                              : Problem{.what = "The host key of " + host.address + " is not the one that you trusted.",
                                        .because = "It is " + fingerprint + "."});
    }
    if (state == SSH_KNOWN_HOSTS_OK) {
        return fingerprint;
    }
    if (hasChanged && !host.answers.acceptsChangedKey) {
        throw LoginQuestion(LoginQuestion::Topic::ChangedHostKey, changedKey(host, fingerprint), fingerprint);
    }
    if (!trusted) {
        throw LoginQuestion(
            LoginQuestion::Topic::HostKey,
            {.what = "This computer does not know " + host.address + " yet.",
             .because = "Its host key is " + fingerprint + ".",
             .remedy = "To be sure, compare it on the board: for k in /etc/ssh/*.pub; do ssh-keygen -lf $k; done"},
            fingerprint);
    }
    // This only appends, and any of a host's lines will do, so boards can take turns at one address. Where the file
    // cannot be written, the trust holds for this login and the question comes again next time.
    ssh_session_update_known_hosts(session);
    return fingerprint;
}

} // namespace jetbench
