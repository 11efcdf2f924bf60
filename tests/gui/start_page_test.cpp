#include "shared/analysis/readiness/forecast.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/example_models.h"
#include "tests/support/generated_recording.h"
#include "tests/support/window_driver.h"

#include "gui/library/plan_file.h"
#include "gui/views/results/case_table_model.h"
#include <QtWidgets>

namespace jetbench::test {
namespace {

void awaitBoard(WindowDriver& user)
{
    WAIT_FOR(user.workspace().board().state() == BoardSession::State::Ready &&
             !user.find<QToolButton>("gpu").isChecked());
}

const Recording& awaitRecording(WindowDriver& user)
{
    const auto hasEnded = [&] {
        return !user.workspace().shownPath().isEmpty() && user.workspace().shown()->recording.end;
    };
    [&] { QVERIFY(QTest::qWaitFor(hasEnded, 3 * timeoutMs)); }(); // A paired run may take two minutes.
    return user.workspace().shown()->recording;
}

class StartPageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_model = makeExampleModels() + "/my net.py:Block"; }

    void casesThatCannotRunAreNotSelected()
    {
        WindowDriver user;
        awaitBoard(user);
        QVERIFY(user.find<QToolButton>("cpu").isChecked() && !user.find<QToolButton>("gpu-fp16").isChecked());
        VERIFY_CONTAINS(user.find<QToolButton>("gpu").toolTip(), "No NVIDIA GPU");
    }

    void timeMyModel()
    {
        WindowDriver user;
        awaitBoard(user);
        user.setMeasuredTime("0.2");
        QVERIFY(user.click("timeModel"));
        user.type("subject", "torchvision.models:squeezenet1_1");
        QVERIFY(user.click("useAndRun"));
        QCOMPARE(awaitRecording(user).plan().cases.size(), 1U);
        WAIT_FOR(user.text("verdict").startsWith("CPU takes"));
        QVERIFY(!user.find<QWidget>("startPage").isVisible());
        QVERIFY(user.click("showStart"));
        WAIT_FOR(user.find<QWidget>("startPage").isVisible());
    }

    void whereMyProgramsTimeGoes()
    {
        const auto program = writeText(scratchPath("busy.py"), R"(import time
def hot():
    end = time.time() + 3
    while time.time() < end: sum(range(1000))
hot())");
        WindowDriver user;
        awaitBoard(user);
        user.inOptions([&] { user.type("fps", "30"); });
        QVERIFY(user.click("profileProgram"));
        user.type("subject", "/usr/bin/python3 " + program);
        QVERIFY(user.click("useAndRun"));
        QVERIFY(awaitRecording(user).plan().cases.at(0).isProfiled);
        WAIT_FOR(user.find<QAbstractButton>("flameTab").isChecked() && !user.workspace().isRunUnderWay());
        QCOMPARE(user.workspace().shown()->recording.plan().cases[0].option<double>("fps"), 30.0);
        const auto& table = user.find<CaseTableModel>();
        QCOMPARE(table.headerData(1, Qt::Horizontal, Qt::DisplayRole), "Run time\ns");
        QVERIFY(table.index(0, 1).data().toDouble() >= 3);

        user.choose("model", "tiny-mlp");
        QCOMPARE(user.find<QDoubleSpinBox>("fps").value(), 0);
    }

    void compareTwo()
    {
        WindowDriver user;
        awaitBoard(user);
        user.find<QAction>("compareModels").trigger();
        user.type("subject", "tiny-mlp");
        QVERIFY(user.click("useAndRun"));
        VERIFY_CONTAINS(user.text("message"), "Enter the second one");
        user.type("otherModels", "cifar-cnn");
        QVERIFY(user.click("useAndRun"));
        QVERIFY(awaitRecording(user).plan().isPaired());
        WAIT_FOR(user.text("verdict").contains("slower"));
    }

    void findTheBestSettings()
    {
        WindowDriver user;
        awaitBoard(user);
        user.choose("model", "tiny-mlp");
        QVERIFY(user.click("findSettings") && user.click("useAndRun"));
        WAIT_FOR(user.window().findChild<QWidget*>("startSearch") != nullptr);
        QVERIFY(user.click("startSearch"));
        WAIT_FOR(!user.workspace().shownPath().isEmpty());
        QVERIFY(user.workspace().shown()->recording.plan().search);
        QVERIFY(user.click("run"));
        WAIT_FOR(!user.workspace().isRunUnderWay());
    }

    void aStudySaysBeforehandWhatToExpect()
    {
        WindowDriver user;
        awaitBoard(user);
        QVERIFY(user.click("gpu-used"));
        VERIFY_CONTAINS(user.text("forecast"), "It takes about");
        VERIFY_CONTAINS(user.text("forecast"), "cannot run. No NVIDIA GPU was found");
        QVERIFY(!user.workspace().isRunUnderWay());
    }

    void aJetsonCanRunMoreOfAStudy()
    {
        const auto plan = studyPlan("unstable-latency");
        const auto jetson = load(generatedExample("heat_throttles"));
        const Forecast withRoot(plan, &jetson, true);
        const Forecast without(plan, &jetson, false);
        QVERIFY(withRoot.skipped.empty() && withRoot.durationS > without.durationS);
        VERIFY_CONTAINS(without.text(), "Locking the clocks needs root");
    }

    void aStudyTakesTheUsersModel_data()
    {
        addRowsNamed({"gpu-used", "cpu-or-gpu", "slow-training", "gpu-memory", "unstable-latency"});
    }

    void aStudyTakesTheUsersModel()
    {
        const auto path = scratchPath("study.jbench");
        const auto outcome =
            runJetbench({"study", QTest::currentDataTag(), "--board", "local", "--model", m_model, "--arg", "width=3",
                         "--input", "8x4", "--duration", "0.2", "--json", "-o", path});
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.errors, "It takes about");
        QVERIFY(!outcome.json()["conclusion"]["answer"].toString().isEmpty());
        const auto recording = load(path);
        for (const auto& each : recording.plan().cases) {
            VERIFY_CONTAINS(each.model, ":Block");
        }
    }

private:
    QString m_model;
};

const bool hasStartPageTest = addSuite<StartPageTest>("start_page");

} // namespace
} // namespace jetbench::test

#include "start_page_test.moc"
