#include "tests/support/faulty_link.h"

namespace jetbench::test {
namespace {

constexpr qint64 bufferBytes = 1 << 18; // Bounded, so that a stall reaches the sender as it would on a network.

qint64 pass(QTcpSocket& from, QTcpSocket& to, qint64 mostBytes)
{
    if (to.state() != QAbstractSocket::ConnectedState) {
        return 0;
    }
    const auto count = from.bytesAvailable() > 0 ? to.write(from.read(mostBytes)) : 0;
    to.flush();
    if (from.state() == QAbstractSocket::UnconnectedState && from.bytesAvailable() == 0) {
        to.disconnectFromHost();
    }
    return count;
}

} // namespace

FaultyLink::FaultyLink(const LoopbackSshd& board) : m_board(board)
{
    m_server.listen(QHostAddress::LocalHost);
    QObject::connect(&m_server, &QTcpServer::newConnection, [this] {
        auto& added = m_connections.emplace_back(std::unique_ptr<QTcpSocket>(m_server.nextPendingConnection()),
                                                 std::make_unique<QTcpSocket>());
        added.client->setReadBufferSize(bufferBytes);
        added.board->setReadBufferSize(bufferBytes);
        added.board->connectToHost(QHostAddress::LocalHost, m_board.port());
    });
    QObject::connect(&m_tick, &QTimer::timeout, [this] { forward(); });
    m_tick.start(2);
    m_sinceTick.start();
}

void FaultyLink::cut()
{
    std::erase_if(m_connections, [](const Connection& connection) { return !connection.isStalled; });
}

void FaultyLink::stall()
{
    for (auto& connection : m_connections) {
        connection.isStalled = true;
    }
}

void FaultyLink::afterBytes(qint64 count, std::function<void()> fault)
{
    m_bytesUntilFault = count;
    m_fault = std::move(fault);
}

void FaultyLink::forward()
{
    const auto elapsedMs = m_sinceTick.restart();
    const auto mostBytes = m_bytesPerS > 0 ? std::min(m_bytesPerS * elapsedMs / 1000, bufferBytes) : bufferBytes;
    for (const auto& [client, board, isStalled] : m_connections) {
        if (!isStalled) {
            m_bytesUntilFault -= pass(*client, *board, mostBytes);
            pass(*board, *client, mostBytes);
        }
    }
    if (m_fault && m_bytesUntilFault <= 0) {
        std::exchange(m_fault, {})();
    }
}

} // namespace jetbench::test
