#include "gui/library/settings.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/held_run.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

#include <QTcpServer>

namespace jetbench::test {
namespace {

void connectTo(WindowDriver& user, const QString& address, bool isNew)
{
    user.type("address", address);
    QVERIFY(user.click("connect") && (!isNew || user.click("accept")));
    WAIT_FOR(user.workspace().board().snapshot() != nullptr);
}

class UnattendedTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        QDir(library::folder()).removeRecursively();
        for (const auto& saved : settings::boards()) {
            settings::forgetBoard(saved.name);
        }
    }

    void aRunIsThereWhenTheWindowOpensAgain_data()
    {
        addRowsNamed({"connect and follow", "open and collect", "collect anew"});
    }

    void aRunIsThereWhenTheWindowOpensAgain()
    {
        const QString way = QTest::currentDataTag();
        const LoopbackSshd board;
        const WorkspaceOptions options{.sshConfigFile = board.writeClientConfigWithKey().toStdString()};
        HeldRun run(board);
        {
            WindowDriver user(options);
            connectTo(user, board.address(), true);
            user.workspace().runPlanFile(run.plan());
            WAIT_FOR(!user.workspace().shownPath().isEmpty());
            QVERIFY(run.waitUntilUnderWay(user.workspace().shownPath()));
            user.window().close();
            QVERIFY(user.click("leaveAndClose"));
            WAIT_FOR(!user.window().isVisible());
        }
        QVERIFY(isAlive(run.workload()));
        if (way == "collect anew") {
            QFile::remove(run.path());
        }

        WindowDriver user(options);
        if (way == "open and collect") {
            run.release();
            WAIT_FOR(!isAlive(run.watchdog()) && user.find<QListWidget>("recordings").count() == 1);
            user.clickRow("recordings", 0);
            WAIT_FOR(user.text("accept") == "Collect the rest");
            QVERIFY(user.click("accept"));
        } else {
            connectTo(user, board.address(), false);
            if (way == "collect anew") {
                user.find<QAction>("collect").trigger();
            }
            WAIT_FOR(user.text("run") == "Stop" && user.timeline().drawnPointCount("latency") > 0);
            QVERIFY(way != "collect anew" || run.waitUntilUnderWay(user.workspace().shownPath()));
            run.release();
        }
        WAIT_FOR(user.workspace().shown() && user.workspace().shown()->recording.end &&
                 !user.workspace().boards().isAnyRunning());
        QCOMPARE(user.workspace().shownPath(), run.path());
        QCOMPARE(user.text("noticeWhat"), "");
        QVERIFY(run.holdsTheJournalOnce());
        QCOMPARE(library::list().size(), 1);
    }

    void closingWaitsForNoReconnection_data() { addRowsNamed({"stopAndClose", "leaveAndClose"}); }

    void closingWaitsForNoReconnection()
    {
        LoopbackSshd board;
        HeldRun run(board);
        WindowDriver user({.sshConfigFile = board.writeClientConfigWithKey().toStdString()});
        connectTo(user, board.address(), true);
        user.workspace().runPlanFile(run.plan());
        WAIT_FOR(!user.workspace().shownPath().isEmpty());
        QVERIFY(run.waitUntilUnderWay(user.workspace().shownPath()));
        board.stop();
        QTcpServer silent; // It takes the next attempt and never answers.
        WAIT_FOR(silent.listen(QHostAddress::LocalHost, board.port()));
        WAIT_FOR(silent.hasPendingConnections());
        user.window().close();
        QVERIFY(user.click(QTest::currentDataTag()));
        WAIT_FOR(!user.window().isVisible());
        // An attempt that had been waited for would have ended in this problem.
        QVERIFY(!user.workspace().board().problem());
        QVERIFY(isAlive(run.workload()));
    }

    void theLiveSensorsComeBackAfterALostLink()
    {
        LoopbackSshd board;
        WindowDriver user({.sshConfigFile = board.writeClientConfigWithKey().toStdString()});
        connectTo(user, board.address(), true);
        const auto before = user.workspace().shown()->recording.header.runId;
        board.stop();
        WAIT_FOR(user.workspace().activity().contains("Connecting again"));
        board.start();
        WAIT_FOR(user.workspace().shown()->recording.header.runId != before && user.workspace().activity().isEmpty());
    }

    void aChangedKeyAndTheRemovalOfEverythingBothAsk()
    {
        LoopbackSshd board;
        WindowDriver user({.sshConfigFile = board.writeClientConfigWithKey().toStdString()});
        connectTo(user, board.address(), true);
        user.workspace().board().disconnectFromBoard();
        board.changeHostKey();
        QVERIFY(user.click("connect"));
        WAIT_FOR(user.text("noticeWhat").contains("has changed"));
        QCOMPARE(user.text("accept"), "I changed the board: trust it");
        QVERIFY(user.click("accept"));
        WAIT_FOR(user.workspace().board().snapshot() != nullptr);

        user.find<QAction>("removeEverything").trigger();
        QCOMPARE(user.find<QDialog>().focusWidget()->property("text"), "Cancel");
        QVERIFY(QFile::exists(board.agentFolder()) && user.click("confirmRemoval"));
        WAIT_FOR(user.text("noticeWhat").contains("were removed"));
        QVERIFY(!QFile::exists(board.agentFolder()));
    }
};

const bool hasUnattendedTest = addSuite<UnattendedTest>("unattended");

} // namespace
} // namespace jetbench::test

#include "unattended_test.moc"
