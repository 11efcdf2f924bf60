#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

// Real runs without a GPU. What the studies say of one is in tests/findings/conclusions.py.
namespace jetbench::test {
namespace {

class StudyTest : public QObject {
    Q_OBJECT

private slots:
    void eachRunsWhatItCan_data()
    {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<QString>("leftOpen");
        QTest::newRow("slow-training") << "a step on the CPU took" << "Training on the GPU";
        QTest::newRow("cpu-or-gpu") << "ms at batch 65536" << "The tiny network on the GPU";
        QTest::newRow("gpu-memory") << "of RAM were available" << "The largest batch";
        QTest::newRow("unstable-latency") << "On the CPU a step of inception-bn" << "Latency on the GPU";
    }

    void eachRunsWhatItCan()
    {
        QFETCH(const QString, answer);
        QFETCH(const QString, leftOpen);
        const auto stem = scratchPath("study");
        const auto outcome = runJetbench({"study", QTest::currentDataTag(), "--board", "local", "--duration", "0.2",
                                          "--json", "-o", stem + ".jbench"});
        VERIFY_STATUS(outcome, 0);
        const auto conclusion = outcome.json()["conclusion"];
        QCOMPARE(conclusion["outcome"], "partly answered");
        VERIFY_CONTAINS(conclusion["answer"].toString(), answer);
        VERIFY_CONTAINS(conclusion["left_open"][0].toString(), leftOpen);
        QCOMPARE(QImage(stem + ".png").text("Title"), conclusion["question"].toString());
    }

    void aPlotInTheWayStopsItBeforeItBegins()
    {
        const auto stem = scratchPath("study");
        writeText(stem + ".png", "precious");
        VERIFY_STATUS(runJetbench({"study", "gpu-used", "--board", "local", "-o", stem + ".jbench"}), 2);
        QVERIFY(readText(stem + ".png") == "precious" && !QFile::exists(stem + ".jbench"));
        VERIFY_CONTAINS(runJetbench({"study", "x", "--board", "local", "-o", stem}).errors, "gpu-used");
    }

    void theStartPageAsks()
    {
        WindowDriver user;
        QVERIFY(user.click("gpu-used") && user.click("startStudy"));
        WAIT_FOR(user.text("verdict") == "The answer comes when the run ends.");
        QCOMPARE(user.text("title"), "Is the GPU used at all?");
        QVERIFY(!user.find<QWidget>("startPage").isVisible());
        WAIT_FOR(user.text("verdict").startsWith("No. "));
        VERIFY_CONTAINS(user.text("conclusionDetails"), "On the CPU a step takes");
    }
};

const bool hasStudyTest = addSuite<StudyTest>("study");

} // namespace
} // namespace jetbench::test

#include "study_test.moc"
