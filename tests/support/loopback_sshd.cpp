#include "tests/support/loopback_sshd.h"

#include "tests/support/scratch.h"

#include <QTcpServer>
#include <QtTest>

#include <crypt.h>
#include <csignal>
#include <unistd.h>

namespace jetbench::test {
namespace {

int freePort()
{
    QTcpServer server;
    server.listen(QHostAddress::LocalHost);
    return server.serverPort();
}

void makeKey(const QString& path)
{
    QFile::remove(path);
    runProgram({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path});
}

void writeAccounts(const QString& folder, const QString& home)
{
    writeText(folder + "/passwd", QString("%1:x:%2:%3::%4:/bin/sh\nsshd:x:65534:65534::/:/bin/false\n")
                                      .arg(LoopbackSshd::user)
                                      .arg(getuid())
                                      .arg(getgid())
                                      .arg(home)
                                      .toUtf8());
    writeText(folder + "/group", QString("%1:x:%2:\n").arg(LoopbackSshd::user).arg(getgid()).toUtf8());
    const auto work = std::make_unique<crypt_data>();
    const QByteArray hash = crypt_r(LoopbackSshd::password, "$6$jetbench$", work.get());
    writeText(folder + "/shadow", LoopbackSshd::user + (':' + hash) + ":19000:0:99999:7:::\n");
}

} // namespace

LoopbackSshd::LoopbackSshd() : m_folder(scratchPath("sshd")), m_port(freePort())
{
    furnishBoardHome(home());
    writeAccounts(m_folder, home());
    makeKey(m_folder + "/host_key");
    makeKey(keyFile());
    writeText(m_folder + "/config", QString("ListenAddress 127.0.0.1:%1\n"
                                            "HostKey %2/host_key\n"
                                            "AuthorizedKeysFile %2/user_key.pub\n"
                                            "PidFile none\n"
                                            "UsePAM no\n"
                                            "StrictModes no\n"
                                            "PermitRootLogin yes\n"
                                            "KbdInteractiveAuthentication no\n"
                                            "SetEnv CUDA_VISIBLE_DEVICES=-1 JETBENCH_DOCKER=%2/no-docker\n")
                                        .arg(m_port)
                                        .arg(m_folder)
                                        .toUtf8());
    if (getuid() == 0) {
        QDir().mkpath("/run/sshd"); // As root it insists on this empty folder, which its service would have made.
    }
    start();
}

LoopbackSshd::~LoopbackSshd()
{
    stop();
}

QString LoopbackSshd::fingerprint() const
{
    return runProgram({"ssh-keygen", "-l", "-f", m_folder + "/host_key.pub"}).output.section(' ', 1, 1);
}

QString LoopbackSshd::writeClientConfig(const QString& lines) const
{
    const auto path = scratchPath("ssh_config");
    return writeText(path, QString("UserKnownHostsFile %1.known_hosts\nGlobalKnownHostsFile /dev/null\n%2\n"
                                   "Host test-board\n  HostName 127.0.0.1\n  Port %3\n  User %4\n")
                               .arg(path, lines, QString::number(m_port), user)
                               .toUtf8());
}

void LoopbackSshd::changeHostKey()
{
    stop();
    makeKey(m_folder + "/host_key");
    start();
}

void LoopbackSshd::dropConnections() const
{
    for (const auto monitor : childrenOf(m_server->id())) {
        // An unprivileged server has a second process for each connection.
        for (const auto process : childrenOf(monitor) + QList{monitor}) {
            if (readText(QString("/proc/%1/comm").arg(process)).startsWith("sshd")) {
                kill(static_cast<pid_t>(process), SIGKILL);
            }
        }
    }
}

void LoopbackSshd::stop()
{
    if (m_server) {
        dropConnections();
        m_server.reset();
    }
}

void LoopbackSshd::start()
{
    const auto log = scratchPath("sshd.log");
    m_server = std::make_unique<Child>(
        QStringList{"env", "LD_PRELOAD=libnss_wrapper.so", "NSS_WRAPPER_PASSWD=" + m_folder + "/passwd",
                    "NSS_WRAPPER_GROUP=" + m_folder + "/group", "NSS_WRAPPER_SHADOW=" + m_folder + "/shadow",
                    "/usr/sbin/sshd", "-D", "-f", m_folder + "/config", "-E", log});
    if (!waitForText(log, "Server listening")) {
        qFatal("sshd did not start: %s", readText(log).constData());
    }
}

} // namespace jetbench::test
