#include "gui/link/ssh/ssh_session.h"

#include "gui/link/ssh/ssh_known_hosts.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

SshPublicKey keyOf(ssh_session session)
{
    ssh_key key = nullptr;
    ssh_get_server_publickey(session, &key);
    if (const auto shown = SshPublicKey::of(SshKey(key))) {
        return *shown;
    }
    throw unreachable({.what = "The board showed no host key.", .because = asSentence(ssh_get_error(session))});
}

bool isExemptAsLocalhost(const SshSettings& settings)
{
    const auto name = settings.text("hostname");
    return settings.isOn("nohostauthenticationforlocalhost") && !settings.isProxied() &&
           settings.text("hostkeyalias").empty() && (name == "localhost" || name == "127.0.0.1" || name == "::1");
}

Problem changedKey(const SshHost& host, const std::string& fingerprint)
{
    return {.what = "The host key of " + host.address + " has changed.",
            .because = "It is now " + fingerprint +
                       ". All Jetsons on USB share one address, so this is normal for a different or reflashed board. "
                       "It can also mean that someone is intercepting the connection.",
            .remedy = "Accept the new key only if you changed the board. The old key stays trusted."};
}

} // namespace

std::string verifyHostKey(ssh_session session, const SshHost& host, const SshKnownHosts& knownHosts)
{
    using State = SshKnownHosts::State;
    const auto key = keyOf(session);
    auto fingerprint = key.fingerprint();
    const auto state = isExemptAsLocalhost(host.settings) ? State::Known : knownHosts.stateOf(key);
    if (state == State::Revoked) {
        throw LoginRefused({.what = "The host key of " + host.address + " is revoked.",
                            .because = "It is " + fingerprint + ". Someone else may have a copy of it.",
                            .remedy = "Give the board new host keys."});
    }
    const bool hasChanged = state == State::Changed;
    const auto& trusted = host.answers.trustedFingerprint;
    if (trusted && !namesFingerprint(*trusted, fingerprint)) {
        throw unreachable(hasChanged
                              ? changedKey(host, fingerprint)
                              : Problem{.what = "The host key of " + host.address + " is not the one that you trusted.",
                                        .because = "It is " + fingerprint + "."});
    }
    if (state == State::Known) {
        return fingerprint;
    }
    if (hasChanged && !host.answers.acceptsChangedKey) {
        throw LoginQuestion(LoginQuestion::Topic::ChangedHostKey, changedKey(host, fingerprint), fingerprint);
    }
    const auto strictness = host.settings.text("stricthostkeychecking");
    if (!trusted && (hasChanged || (strictness != "false" && strictness != "accept-new"))) {
        throw LoginQuestion(
            LoginQuestion::Topic::HostKey,
            {.what = "This computer does not know " + host.address + " yet.",
             .because = "Its host key is " + fingerprint + ".",
             .remedy = "To check the key, run this on the board: for k in /etc/ssh/*.pub; do ssh-keygen -lf $k; done"},
            fingerprint);
    }
    if (strictness != "true") {
        knownHosts.add(key);
    }
    return fingerprint;
}

} // namespace jetbench
