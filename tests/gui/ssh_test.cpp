#include "tests/support/loopback_sshd.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace jetbench::test {
namespace {

Outcome watch(const QString& board, const QString& config, const QStringList& options = {})
{
    return runJetbench(QStringList{"watch", "--board", board, "--ssh-config", config, "--duration", "0.2", "-o",
                                   scratchPath("watch.jbench")} +
                       options);
}

class SshTest : public QObject {
    Q_OBJECT

private slots:
    void anUnknownKeyIsShownAndTrustedOnlyOnRequest()
    {
        const LoopbackSshd board;
        const auto config = board.writeClientConfigWithKey();
        const auto refused = watch(board.address(), config);
        VERIFY_STATUS(refused, 3);
        VERIFY_CONTAINS(refused.errors, "--host-key " + board.fingerprint());
        VERIFY_STATUS(watch(board.address(), config, {"--host-key", "SHA256:other"}), 3);
        QVERIFY(!QFile::exists(board.home() + "/.jetbench/agents"));

        const auto first = watch(board.address(), config, {"--host-key", board.fingerprint()});
        VERIFY_STATUS(first, 0);
        VERIFY_CONTAINS(first.errors, "Uploading the agent");
        const auto second = watch("test-board", config);
        VERIFY_STATUS(second, 0);
        QVERIFY(!second.errors.contains("Uploading"));
    }

    void aChangedKeyIsRefused()
    {
        LoopbackSshd board;
        const auto config = board.writeClientConfig("StrictHostKeyChecking no\nIdentityFile " + board.keyFile());
        VERIFY_STATUS(watch(board.address(), config, {"--host-key", board.fingerprint()}), 0);
        board.changeHostKey();
        const auto outcome = watch(board.address(), config, {"--host-key", board.fingerprint()});
        VERIFY_STATUS(outcome, 3);
        VERIFY_CONTAINS(outcome.errors, "has changed");
    }

    void theSshAgentsKeyLetsUsIn()
    {
        const LoopbackSshd board;
        const auto config = board.writeClientConfig();
        const QStringList trust{"--host-key", board.fingerprint()};
        const auto without = watch(board.address(), config, trust);
        VERIFY_STATUS(without, 3);
        VERIFY_CONTAINS(without.errors, "no terminal to ask on");

        const auto socket = scratchPath("agent");
        const Child sshAgent({"ssh-agent", "-D", "-a", socket});
        qputenv("SSH_AUTH_SOCK", socket.toUtf8());
        const auto restore = qScopeGuard([] { qunsetenv("SSH_AUTH_SOCK"); });
        WAIT_FOR(QFile::exists(socket));
        VERIFY_STATUS(runProgram({"ssh-add", board.keyFile()}), 0);
        VERIFY_STATUS(watch(board.address(), config, trust), 0);
    }

    void aHostThatIsNoSshServerGetsOneMessage()
    {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        connect(&server, &QTcpServer::newConnection, this, [&] { server.nextPendingConnection()->close(); });
        const auto outcome = watch(QString("127.0.0.1:%1").arg(server.serverPort()), "/dev/null");
        VERIFY_STATUS(outcome, 3);
        QCOMPARE(outcome.errors.count("jetbench:"), 1);
        VERIFY_CONTAINS(outcome.errors, "Cannot reach 127.0.0.1");
    }

    void aRunOutlivesItsLink()
    {
        const LoopbackSshd board;
        const auto path = scratchPath("run.jbench");
        Child program(
            jetbenchCommand(QStringList{"run", "--model", "cifar-cnn", "--on", "cpu", "--duration", "3", "-o", path} +
                            board.loginOptions()));
        QVERIFY(waitForText(path, R"("k":"steps")"));
        board.dropConnections();
        VERIFY_STATUS(program.finish(), 0);
        QCOMPARE(load(path).lostLinks, 1);

        int expected = 0;
        for (const auto& line : readText(path).split('\n')) {
            if (const auto number = QJsonDocument::fromJson(line).object().value("n"); number.isDouble()) {
                QCOMPARE(number.toInt(), expected++);
            }
        }
        QVERIFY(expected > 30);
        QVERIFY(QDir(board.home() + "/.jetbench/runs").isEmpty());
    }
};

const bool isAdded = addSuite<SshTest>("ssh");

} // namespace
} // namespace jetbench::test

#include "ssh_test.moc"
