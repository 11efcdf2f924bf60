#include "gui/link/ssh/ssh_connection.h"

#include "gui/link/ssh/ssh_known_hosts.h"
#include "shared/base/text.h"

#include <QRegularExpression>

namespace jetbench {
namespace {

constexpr int mostJumpHosts = 8;

/// Without the "ssh://" that a ProxyJump may have, and the brackets that ssh puts around an IPv4 address.
std::string asAddress(const std::string& jumpHost)
{
    static const QRegularExpression extras(R"(^ssh://|/$|\[([\d.]+)\])");
    return QString::fromStdString(jumpHost).replace(extras, R"(\1)").toStdString();
}

} // namespace

SshConnection::SshConnection(const Login& login, const ShouldStop& shouldStop)
    : SshConnection({login.board, {login.board, login.sshConfigFile, login.sshOptions, shouldStop}, login.answers},
                    login, 0, shouldStop)
{
}

// NOLINTBEGIN(misc-no-recursion): a jump host is reached like any host, and mostJumpHosts bounds the depth.
SshConnection::SshConnection(const SshHost& host, const Login& login, int depth, const ShouldStop& shouldStop)
{
    const SshKnownHosts knownHosts(host.settings, shouldStop);
    try {
        if (!host.settings.text("proxyjump").empty()) {
            m_socket = jumpTo(host, login, depth, shouldStop);
        } else if (!host.settings.text("proxycommand").empty()) {
            m_socket = m_proxyCommand.start(host, shouldStop);
        } else {
            m_socket = connectTcp(host, shouldStop);
        }
        m_session = startSsh(m_socket.descriptor(), host, knownHosts, shouldStop);
    } catch (const Failure& failure) {
        if (const auto complaint = m_proxyCommand.complaint(); !complaint.empty()) {
            auto problem = failure.problem();
            problem.because += ' ' + complaint;
            throw Failure(failure.kind(), problem);
        }
        throw;
    }
    m_fingerprint = verifyHostKey(session(), host, knownHosts);
    throwIfCancelled(shouldStop);
    authenticate(session(), host, m_fingerprint);
}

SshSocket SshConnection::jumpTo(const SshHost& host, const Login& login, int depth, const ShouldStop& shouldStop)
{
    // As in ssh, the last of the list is reached through the others, and the first as its own settings say.
    const auto list = host.settings.expanded("proxyjump");
    const auto comma = list.rfind(',');
    const auto others = comma == std::string::npos ? "" : list.substr(0, comma);
    const auto address = asAddress(comma == std::string::npos ? list : list.substr(comma + 1));
    if (depth == mostJumpHosts) {
        throw badInput({.what = "The SSH config leads to " + login.board + " through more than 8 jump hosts.",
                        .remedy = "Make sure that " + address + " is not its own ProxyJump."});
    }
    const auto answers = login.answersByJumpHost.find(address);
    const SshHost jumpHost{address,
                           {address, login.sshConfigFile,
                            others.empty() ? std::vector<std::string>() : std::vector<std::string>{"-J", others},
                            shouldStop},
                           answers == login.answersByJumpHost.end() ? HostAnswers() : answers->second};
    try {
        m_jumpHost.reset(new SshConnection(jumpHost, login, depth + 1, shouldStop));
    } catch (LoginQuestion& question) {
        question.attributeToJumpHost(address);
        throw;
    }
    auto [carried, pumped] = SshSocket::makePair();
    m_tunnel.emplace(m_jumpHost->session(), host, std::move(pumped));
    return std::move(carried);
}
// NOLINTEND(misc-no-recursion)

} // namespace jetbench
