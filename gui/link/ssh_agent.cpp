#include "gui/link/ssh_agent.h"

#include "gui/link/transport.h"

#include <QtEndian>

#include <sys/socket.h>
#include <sys/un.h>

namespace jetbench {
namespace {

// The first byte of a message in the agent's protocol.
constexpr char failureAnswer = 5;
constexpr char keysRequest = 11;
constexpr char keysAnswer = 12;
constexpr char signRequest = 13;

std::string socketPathOf(const SshSettings& settings)
{
    auto path = settings.text("identityagent");
    if (path.empty() || path == "SSH_AUTH_SOCK") {
        return qgetenv("SSH_AUTH_SOCK").toStdString();
    }
    if (path.starts_with('$')) {
        return qgetenv(path.substr(1).c_str()).toStdString();
    }
    return path == "none" ? "" : path;
}

QByteArray receiveBytes(const SshSocket& socket, qsizetype count)
{
    QByteArray bytes(count, '\0');
    for (qsizetype done = 0; done < count;) {
        const auto received = recv(socket.descriptor(), bytes.data() + done, count - done, 0);
        if (received == 0 || (received < 0 && errno != EINTR)) {
            return {};
        }
        done += std::max<ssize_t>(received, 0);
    }
    return bytes;
}

/// Empty at the end, and after an error.
QByteArray receiveMessage(const SshSocket& socket)
{
    constexpr quint32 mostBytes = 256 * 1024;
    const auto header = receiveBytes(socket, 4);
    const auto length = header.isEmpty() ? 0 : qFromBigEndian<quint32>(header.constData());
    return length > mostBytes ? QByteArray() : receiveBytes(socket, length);
}

bool sendMessage(const SshSocket& socket, const QByteArray& message)
{
    const auto bytes = sshString(message);
    return send(socket.descriptor(), bytes.constData(), bytes.size(), MSG_NOSIGNAL) == bytes.size();
}

} // namespace

SshAgent::SshAgent(const SshSettings& settings) : m_agent(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0))
{
    const auto path = socketPathOf(settings);
    sockaddr_un address{.sun_family = AF_UNIX};
    if (path.empty() || path.copy(address.sun_path, sizeof address.sun_path - 1) < path.size() ||
        connect(m_agent.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        return;
    }
    const auto reply = ask(QByteArray(1, keysRequest), linkPatience);
    // After the count comes a key and a comment for each.
    for (auto rest = reply.startsWith(keysAnswer) ? reply.mid(5) : QByteArray(); !rest.isEmpty(); takeSshString(rest)) {
        // At a key that it cannot read, libssh would give up on all that follow.
        if (const SshPublicKey key{takeSshString(rest)}; key.imported()) {
            m_keys.push_back(key);
        }
    }
}

SshAgent::~SshAgent()
{
    if (m_server.joinable()) {
        shutdown(m_libssh.descriptor(), SHUT_RDWR);
    }
}

void SshAgent::serve(ssh_session session, std::vector<Offer> offers)
{
    auto [ours, theirs] = SshSocket::makePair();
    m_libssh = std::move(ours);
    ssh_set_agent_socket(session, theirs.release());
    m_server = std::jthread([this, all = std::move(offers)] {
        for (auto request = receiveMessage(m_libssh); !request.isEmpty(); request = receiveMessage(m_libssh)) {
            const auto reply = answer(request, all);
            sendMessage(m_libssh, reply.isEmpty() ? QByteArray(1, failureAnswer) : reply);
        }
    });
}

QByteArray SshAgent::ask(const QByteArray& request, std::chrono::seconds timeout) const
{
    const timeval limit{.tv_sec = timeout.count()};
    setsockopt(m_agent.descriptor(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    return sendMessage(m_agent, request) ? receiveMessage(m_agent) : QByteArray();
}

QByteArray SshAgent::answer(const QByteArray& request, const std::vector<Offer>& offers) const
{
    if (request.startsWith(keysRequest)) {
        QByteArray reply(5, keysAnswer);
        qToBigEndian(static_cast<quint32>(offers.size()), reply.data() + 1);
        for (const auto& offer : offers) {
            reply += sshString(offer.shown.blob) + sshString({});
        }
        return reply;
    }
    auto rest = request.mid(1);
    const auto offer = std::ranges::find(offers, SshPublicKey{takeSshString(rest)}, &Offer::shown);
    if (!request.startsWith(signRequest) || offer == offers.end()) {
        return {};
    }
    // The agent may wait for the user to confirm, or to touch a security key.
    return ask(signRequest + sshString(offer->signer.blob) + rest, std::chrono::minutes(2));
}

} // namespace jetbench
