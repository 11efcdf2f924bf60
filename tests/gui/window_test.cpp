#include "gui/library/settings.h"
#include "gui/views/results/case_table_model.h"
#include "tests/support/basics/loopback_sshd.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

namespace jetbench::test {
namespace {

int stepsShown(const WindowDriver& user)
{
    const auto& table = user.find<CaseTableModel>();
    return table.index(0, table.columnCount() - 1).data().toInt();
}

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        QDir(library::folder()).removeRecursively();
        for (const auto& saved : settings::boards()) {
            settings::forgetBoard(saved.name);
        }
    }

    void theMainJob()
    {
        const LoopbackSshd board;
        const WorkspaceOptions options{.sshConfigFile = board.writeClientConfig().toStdString()};
        QString verdict;
        {
            WindowDriver user(options);
            user.type("address", board.address());
            QVERIFY(user.click("connect"));
            WAIT_FOR(user.text("noticeExplanation").contains(board.fingerprint()));
            QVERIFY(user.click("accept"));
            for (const auto* password : {"wrong", LoopbackSshd::password}) {
                WAIT_FOR(
                    user.text("noticeWhat")
                        .contains(password == QString("wrong") ? "asks for the password" : "refused that password"));
                user.type("secret", password);
                QVERIFY(user.click("accept"));
            }
            WAIT_FOR(user.workspace().shown() && user.timeline().isVisible());
            QCOMPARE(user.text("title"), board.address());
            WAIT_FOR(user.timeline().drawnPointCount("load") > 2);

            user.choose("model", "cifar-cnn");
            user.setMeasuredTime("600");
            QVERIFY(user.click("run"));
            WAIT_FOR(user.text("verdict").startsWith("So far: CPU takes"));
            const int earlierSteps = stepsShown(user);
            WAIT_FOR(stepsShown(user) > earlierSteps && user.timeline().drawnPointCount("latency") > 20);
            QCOMPARE(user.text("run"), "Stop");
            QVERIFY(user.click("run"));
            WAIT_FOR(user.text("run") == "Run comparison");
            verdict = user.text("verdict");
            QVERIFY2(verdict.startsWith("CPU takes"), qPrintable(verdict));

            const auto picture = scratchPath("plot.png");
            QVERIFY(user.click("savePlots"));
            user.type("path", picture);
            QVERIFY(user.click("save"));
            WAIT_FOR(user.window().findChild<QDialog*>() == nullptr);
            QCOMPARE(QImage(picture).width(), 2200);
            VERIFY_CONTAINS(QImage(picture).text("Title"), "cifar-cnn");
        }

        WindowDriver nextDay(options);
        VERIFY_CONTAINS(nextDay.find<QListWidget>("boards").item(1)->text(), board.address());
        QVERIFY(!readText(QDir::homePath() + "/.config/jetbench/settings.ini").contains(LoopbackSshd::password));
        WAIT_FOR(nextDay.find<QListWidget>("recordings").count() == 1);
        nextDay.clickRow("recordings", 0);
        WAIT_FOR(nextDay.text("verdict") == verdict && nextDay.timeline().drawnPointCount("latency") > 20);
    }

    void thisComputerIsReadyAndSaysWhatItCannotRun()
    {
        WindowDriver user;
        user.choose("model", "tiny-mlp");
        user.choose("mode", "Training");
        user.setMeasuredTime("0.2");
        WAIT_FOR(!user.find<QToolButton>("gpu").isChecked());
        QVERIFY(user.click("gpu") && user.click("gpu-fp16") && user.click("run"));
        WAIT_FOR(user.text("verdict").contains("could not run"));
        QCOMPARE(user.text("title"), "tiny-mlp training, batch 32");
        VERIFY_CONTAINS(user.text("caseProblems"), "GPU / GPU FP16: ");
    }

    void closingTheWindowCanStopTheRunAndKeepsIt()
    {
        WindowDriver user;
        user.choose("model", "cifar-cnn");
        user.setMeasuredTime("600");
        QVERIFY(user.click("run"));
        WAIT_FOR(user.timeline().drawnPointCount("latency") > 0);
        user.window().close();
        QVERIFY(user.click("stopAndClose"));
        WAIT_FOR(!user.window().isVisible());
        QVERIFY(load(library::list().at(0).path).end.value_or(EndRecord()).wasStopped);
    }

    void mistakesAreToldInPlace()
    {
        WindowDriver user;
        user.type("address", "<b>not an address");
        QVERIFY(user.click("connect"));
        QCOMPARE(user.text("noticeWhat"), "\"<b>not an address\" is not a board's address.");
        QCOMPARE(user.find<QLabel>("noticeWhat").textFormat(), Qt::PlainText);
        QVERIFY(user.click("dismiss"));
        QCOMPARE(user.text("noticeWhat"), "");

        WAIT_FOR(!user.find<QToolButton>("gpu").isChecked());
        QVERIFY(user.click("cpu") && user.click("run"));
        QCOMPARE(user.text("noticeWhat"), "No case is chosen.");
    }

    void plotsGoToTheClipboardAndNeverOverAFileUnasked()
    {
        WindowDriver user;
        const QAbstractItemModelTester tester(&user.find<CaseTableModel>());
        user.workspace().open(generatedComparison().save());
        WAIT_FOR(user.text("verdict").startsWith("GPU FP16 is fastest"));
        QVERIFY(user.click("savePlots"));
        user.choose("plot", "Latency distributions");
        QVERIFY(user.click("copy"));
        QCOMPARE(QGuiApplication::clipboard()->image().width(), 2200);

        user.type("path", scratchPath("absent/plot.svg"));
        QVERIFY(user.click("save"));
        WAIT_FOR(user.text("message").contains("Its folder does not exist"));

        const auto path = writeText(scratchPath("plot.svg"), "precious");
        user.type("path", path);
        QVERIFY(user.click("save"));
        QCOMPARE(user.text("save"), "Replace");
        QCOMPARE(readText(path), "precious");
        QVERIFY(user.click("save"));
        WAIT_FOR(readText(path).contains("<svg"));
    }
};

const bool hasWindowTest = addSuite<WindowTest>("window");

} // namespace
} // namespace jetbench::test

#include "window_test.moc"
