#include "gui/library/settings.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/held_run.h"
#include "tests/support/window_driver.h"

#include <QDBusConnectionInterface>
#include <QtWidgets>

namespace jetbench::test {
namespace {

constexpr auto busConfig =
    "<busconfig><type>session</type><listen>%1</listen><policy context='default'>"
    "<allow send_destination='*'/><allow receive_sender='*'/><allow own='*'/></policy></busconfig>";

void logIn(WindowDriver& user, bool remembers)
{
    WAIT_FOR(user.text("noticeWhat").contains("asks for the password"));
    user.type("secret", LoopbackSshd::password);
    QVERIFY((!remembers || user.click("remember")) && user.click("accept"));
    WAIT_FOR(user.workspace().board().state() == BoardSession::State::Ready);
}

/// In this suite's home, which holds the board's too.
QString filesWithThePassword()
{
    return runProgram({"grep", "-rlF", "--devices=skip", LoopbackSshd::password, QDir::homePath()}).output;
}

class PasswordTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        // A real keyring on a bus of the test's own, with its files in the scratch home.
        const auto config = QString(busConfig).arg(qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS"));
        m_bus.emplace(QStringList{"dbus-daemon", "--config-file", writeText(scratchPath("bus.conf"), config.toUtf8())});
        WAIT_FOR(QFile::exists(QDir::homePath() + "/bus"));
        m_keyring.emplace(QStringList{"gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"},
                          writeText(scratchPath("unlock"), "keyring's own"));
        WAIT_FOR(QDBusConnection::sessionBus().interface()->isServiceRegistered("org.freedesktop.secrets").value());
    }

    void aPasswordStaysInMemory()
    {
        const LoopbackSshd board;
        HeldRun run(board);
        WindowDriver user({.sshConfigFile = board.writeClientConfig().toStdString()});
        user.workspace().connectTo(board.address());
        QVERIFY(user.click("accept"));
        logIn(user, false);
        user.workspace().runPlanFile(run.plan());
        WAIT_FOR(!user.workspace().shownPath().isEmpty());
        QVERIFY(run.waitUntilUnderWay(user.workspace().shownPath()));
        board.dropConnections();
        QVERIFY(waitForText(run.path(), "link_lost") && run.waitForMore());

        for (const auto id : {run.watchdog(), run.agent(), run.workload()}) {
            const auto seenByOthers =
                readText(QString("/proc/%1/cmdline").arg(id)) + readText(QString("/proc/%1/environ").arg(id));
            QVERIFY(seenByOthers.contains("HOME=") && !seenByOthers.contains(LoopbackSshd::password));
        }
        QCOMPARE(filesWithThePassword(), "");
        QVERIFY(settings::board(board.address()).keychainNames.isEmpty());
        const auto control = writeText(scratchPath("control"), LoopbackSshd::password);
        QCOMPARE(filesWithThePassword().trimmed(), control);
        QFile::remove(control);
    }

    void onRequestItGoesToTheKeychainForThatBoardAlone()
    {
        LoopbackSshd board;
        const auto config = board.writeClientConfig();
        const auto watch = [&] {
            return runJetbench({"watch", "--board", board.address(), "--ssh-config", config, "--duration", "0.1", "-o",
                                scratchPath("watch.jbench")});
        };
        {
            WindowDriver user({.sshConfigFile = config.toStdString()});
            user.workspace().connectTo(board.address());
            QVERIFY(user.click("accept"));
            logIn(user, true);
            WAIT_FOR(user.workspace().board().keychain().holdsAny());
        }
        QCOMPARE(filesWithThePassword(), "");
        VERIFY_STATUS(watch(), 0);

        WindowDriver user({.sshConfigFile = config.toStdString()});
        user.workspace().connectTo(board.address());
        WAIT_FOR(user.workspace().board().state() == BoardSession::State::Ready);

        user.workspace().board().disconnectFromBoard();
        board.changeHostKey();
        user.workspace().connectTo(board.address());
        QVERIFY(user.click("accept"));
        WAIT_FOR(user.text("noticeWhat").contains("asks for the password"));
        QVERIFY(!board.log().contains("password"));

        board.swapHostKeys();
        const auto saved = settings::board(board.address());
        user.find<QAction>("forgetPasswords").trigger();
        QVERIFY(!user.workspace().board().keychain().holdsAny());
        settings::saveBoard(saved); // So that it is looked for all the same.
        WAIT_FOR(watch().status == 3);
    }

    void withoutAKeychainNothingIsStored()
    {
        m_keyring.reset();
        const LoopbackSshd board;
        WindowDriver user({.sshConfigFile = board.writeClientConfig().toStdString()});
        user.workspace().connectTo(board.address());
        QVERIFY(user.click("accept"));
        logIn(user, true);
        WAIT_FOR(user.text("noticeWhat").contains("could not store the password"));
        QCOMPARE(filesWithThePassword(), "");
    }

private:
    std::optional<Child> m_bus;
    std::optional<Child> m_keyring;
};

const bool hasPasswordTest = addSuite<PasswordTest>("password");

} // namespace
} // namespace jetbench::test

#include "password_test.moc"
