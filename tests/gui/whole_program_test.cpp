#include "shared/recording/user_marker.h"
#include "tests/support/basics/loopback_sshd.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

namespace jetbench::test {
namespace {

QString cellsOf(const QTableView& table)
{
    QStringList cells;
    for (int row = 0; row < table.model()->rowCount(); ++row) {
        for (int column = 0; column < table.model()->columnCount(); ++column) {
            cells.append(table.model()->index(row, column).data().toString());
        }
    }
    return cells.join('|');
}

class WholeProgramTest : public QObject {
    Q_OBJECT

private slots:
    void aMarkedLoopOverSshShowsItsSlowStage()
    {
        const LoopbackSshd board;
        WindowDriver user({board.writeClientConfigWithKey().toStdString()});
        runOverSsh(user, board,
                   "PYTHONPATH=" TESTS_BUILD_FOLDER "/nvtx:$PYTHONPATH /usr/bin/python3 -B " +
                       fixturePath("programs/marked_loop.py") + " 40");
        VERIFY_CONTAINS(user.text("verdict"), "No, it does not sustain 30 FPS: 39 of 39");
        VERIFY_CONTAINS(findingsOnView(user), "The stage \"draw\" limits the rate");
        QVERIFY(!user.timeline().handleOf("stages").isEmpty());

        QVERIFY(user.click("stagesTab"));
        VERIFY_CONTAINS(cellsOf(user.find<QTableView>("stageTable")), "· <b>head</b>|");
        VERIFY_CONTAINS(cellsOf(user.find<QTableView>("frameTable")), "Whole frame|");
        QVERIFY(user.click("showFrame"));
        const auto slowest = user.workspace().shown()->results->cases.at(0).pipeline.slowestFrames.at(0).range;
        QVERIFY(user.timeline().selection() == slowest &&
                user.timeline().visibleRange().lengthS() < 4 * slowest.lengthS());

        const auto middle = user.timeline().rect().center();
        QTest::mousePress(&user.timeline(), Qt::LeftButton, {}, middle - QPoint(200, 0));
        QTest::mouseMove(&user.timeline(), middle + QPoint(200, 0));
        QTest::mouseRelease(&user.timeline(), Qt::LeftButton, {}, middle + QPoint(200, 0));
        QVERIFY(user.click("flameTab"));
        WAIT_FOR(user.text("hotspotsScope").contains("as selected"));
        QVERIFY(user.click("hotspotsWhole"));
        QVERIFY(cellsOf(user.find<QTableView>("hotspotTable")).startsWith("draw|marked_loop.py:10|"));
    }

    void aRealUltralyticsLoopOverSshGivesItsTrueRate()
    {
        const auto python = qEnvironmentVariable("JETBENCH_ULTRALYTICS_PYTHON");
        if (python.isEmpty()) {
            QSKIP("It needs Ultralytics, which scripts/check-models provides.");
        }
        const LoopbackSshd board;
        WindowDriver user({board.writeClientConfigWithKey().toStdString()});
        runOverSsh(user, board,
                   "YOLO_OFFLINE=True OMP_NUM_THREADS=1 " + python + " -B " + fixturePath("programs/video_loop.py"));
        const auto& shown = *user.workspace().shown();
        const double trueFps = toQString(*shown.recording.log.values().back()).section(' ', -1).toDouble();
        const double fps = shown.results->cases.at(0).pipeline.rate.value_or(FrameRate()).fps;
        qInfo("%.3f FPS, and %.3f by its own clock", fps, trueFps);
        VERIFY_NEAR(fps / trueFps, 1, 0.02);
        VERIFY_CONTAINS(findingsOnView(user), "is in save, at video_loop.py:12");
    }

    void recordFollowsAProgramAndTakesMarkers()
    {
        const Child busy({"sha256sum", "/dev/zero"});
        WindowDriver user;
        QVERIFY(user.click("record"));
        user.type("promptText", QString::number(busy.id()));
        QVERIFY(user.click("promptAccept"));
        WAIT_FOR(user.timeline().drawnPointCount("threads") > 1);
        const auto path = user.workspace().shownPath();
        for (const std::size_t count : {1, 2}) { // While it runs, and then afterwards.
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            user.timeline().setFocus();
            user.press(Qt::Key_M);
            user.type("promptText", QString("door %1").arg(count));
            QVERIFY(user.click("promptAccept"));
            WAIT_FOR(userMarkersOf(user.workspace().shown()->recording).size() == count);
            user.workspace().stopRun();
            WAIT_FOR(!user.workspace().isRunUnderWay());
        }
        const auto recording = load(path);
        QVERIFY(!recording.damage && isAlive(busy.id()));
        QCOMPARE(recording.markers.values().front().record->name, "door 1");
        QCOMPARE(recording.markers.values().back().record->name, "door 2");
    }

private:
    static void runOverSsh(WindowDriver& user, const LoopbackSshd& board, const QString& line)
    {
        user.workspace().connectTo(board.address());
        WAIT_FOR(user.workspace().board().question().has_value());
        user.workspace().board().answer({});
        QTest::keyClick(&user.find<QComboBox>("model"), Qt::Key_End);
        user.type("subject", line);
        QVERIFY(user.click("use"));
        WAIT_FOR(user.text("run") == "Run command");
        user.inOptions([&] {
            user.type("fps", "30");
            QTest::keyClick(&user.find<QCheckBox>("profile"), Qt::Key_Space);
        });
        QVERIFY(user.click("run"));
        WAIT_FOR(user.workspace().isRunUnderWay());
        QVERIFY(QTest::qWaitFor([&] { return !user.workspace().isRunUnderWay(); }, 4 * timeoutMs));
    }

    static QString findingsOnView(WindowDriver& user)
    {
        QString text;
        for (const auto* label : user.find<QWidget>("findings").findChildren<QLabel*>()) {
            text += label->isVisible() ? label->text() + '\n' : QString();
        }
        return text;
    }
};

const bool hasWholeProgramTest = addSuite<WholeProgramTest>("whole_program");

} // namespace
} // namespace jetbench::test

#include "whole_program_test.moc"
