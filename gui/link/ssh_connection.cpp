#include "gui/link/ssh_connection.h"

#include "gui/link/ssh_tunnel.h"
#include "shared/base/text.h"

#include <QRegularExpression>

namespace jetbench {
namespace {

constexpr std::size_t mostJumpHosts = 8;

/// In the order in which they are passed. libssh tells of a ProxyJump only by the command that it would run.
std::vector<std::string> jumpHostsOf(ssh_session session)
{
    static const QRegularExpression form(
        R"(^ssh(?: -l (?<user>\S+))?(?: -p (?<port>\d+))?(?: -J (?<rest>\S+))? -W '\[%h\]:%p' (?<host>\S+)$)");
    const auto match = form.match(QString::fromStdString(sshOption(session, SSH_OPTIONS_PROXYCOMMAND)));
    if (!match.hasMatch()) {
        return {};
    }
    const auto part = [&](const char* name) { return match.captured(name).toStdString(); };
    const auto host = contains(part("host"), ":") ? '[' + part("host") + ']' : part("host");
    std::vector hosts{joinNonEmpty({joinNonEmpty({part("user"), host}, "@"), part("port")}, ":")};
    const auto rest = part("rest");
    std::ranges::transform(split(rest, ","), std::back_inserter(hosts),
                           [](std::string_view address) { return std::string(address); });
    return hosts;
}

SshHost jumpHost(const Login& login, const std::string& address)
{
    const auto answers = login.answersByJumpHost.find(address);
    return {address, login.sshConfigFile, answers == login.answersByJumpHost.end() ? HostAnswers() : answers->second};
}

/// The first of them may have jump hosts of its own.
std::vector<std::string> allJumpHostsOf(ssh_session session, const Login& login)
{
    std::vector<std::string> all;
    for (auto hosts = jumpHostsOf(session); !hosts.empty();
         hosts = jumpHostsOf(configureSsh(jumpHost(login, all.front())).get())) {
        all.insert(all.begin(), hosts.begin(), hosts.end());
        if (all.size() > mostJumpHosts) {
            throw badInput({.what = "The SSH config leads to " + login.board + " through more than 8 jump hosts.",
                            .remedy = "See that " + all.front() + " is not its own ProxyJump."});
        }
    }
    return all;
}

} // namespace

struct SshConnection::Route {
    std::unique_ptr<SshTunnel> tunnel; ///< It owns the one before.
    SshSession session;

    /// Returns the host's fingerprint.
    std::string extendTo(SshSession next, const SshHost& host, const ShouldStop& shouldStop)
    {
        if (session) {
            tunnel = std::make_unique<SshTunnel>(std::move(tunnel), std::move(session), next.get(), host.address);
        }
        session = std::move(next);
        connectSsh(session.get(), host, shouldStop);
        auto fingerprint = verifyHostKey(session.get(), host);
        throwIfCancelled(shouldStop);
        authenticate(session.get(), host, fingerprint);
        return fingerprint;
    }
};

SshConnection::SshConnection(const Login& login, const ShouldStop& shouldStop) : m_route(std::make_unique<Route>())
{
    const SshHost board{login.board, login.sshConfigFile, login.answers};
    auto toBoard = configureSsh(board);
    for (const auto& address : allJumpHostsOf(toBoard.get(), login)) {
        try {
            const auto host = jumpHost(login, address);
            m_route->extendTo(configureSsh(host), host, shouldStop);
        } catch (LoginQuestion& question) {
            question.attributeToJumpHost(address);
            throw;
        }
    }
    m_fingerprint = m_route->extendTo(std::move(toBoard), board, shouldStop);
}

SshConnection::~SshConnection() = default;

ssh_session SshConnection::session() const
{
    return m_route->session.get();
}

} // namespace jetbench
