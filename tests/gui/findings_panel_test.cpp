#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

namespace jetbench::test {
namespace {

/// A real failure to allocate, from batch 5 on.
constexpr auto greedyModel = R"(
import torch
class Net(torch.nn.Module):
    def forward(self, x):
        return x + 1 + torch.empty(1 << 56 if len(x) > 4 else 1).fill_(0)[0]
)";

QPoint pointAt(const TimelineView& view, double timeS)
{
    const auto visible = view.visibleRange();
    const double width = view.width() - timelineLeftMargin - timelineRightMargin;
    return {timelineLeftMargin + qRound((timeS - visible.startS) / visible.lengthS() * width), 80};
}

QString runOutOfMemory()
{
    auto path = scratchPath("greedy.jbench");
    runJetbench({"run", "--board", "local", "--model", writeText(scratchPath("net.py"), greedyModel) + ":Net",
                 "--input", "8x2", "--on", "cpu", "--duration", "0.1", "-o", path});
    return path;
}

class FindingsPanelTest : public QObject {
    Q_OBJECT

private slots:
    void aFindingLeadsToItsInterval()
    {
        WindowDriver user;
        const auto path = generatedExample("training_thrashes");
        user.workspace().open(writeText(path, readText(path).replace("chromium", "<b>chromium")));
        WAIT_FOR(user.window().findChild<QLabel*>("findingTitle") != nullptr &&
                 user.text("findingTitle") == "Memory pressure");
        VERIFY_CONTAINS(user.text("findingEvidence"), "&lt;b&gt;chromium");
        VERIFY_CONTAINS(user.text("findingCaption"), "cost");

        const auto interval = user.workspace().shown()->results->findings.ranked.at(0).intervals.at(0);
        const auto whole = user.timeline().visibleRange();
        QTest::keyClick(&user.timeline(), Qt::Key_W);
        QVERIFY(user.click("showFinding"));
        QVERIFY(user.timeline().selection() == interval);
        const auto visible = user.timeline().visibleRange();
        QVERIFY(visible.contains(interval.startS) && visible.contains(interval.endS) &&
                visible.lengthS() <= whole.lengthS());
    }

    void slowIntervalsAreShadedAndCanBePicked()
    {
        WindowDriver user;
        user.workspace().open(generatedExample("current_spikes"));
        WAIT_FOR(user.text("verdict").startsWith("GPU takes"));
        auto& view = user.timeline();
        const auto slow = user.workspace().shown()->results->findings.slowIntervals.at(0);
        const double insideS = slow.startS + (slow.lengthS() / 4); // Its middle lies on a line of the grid.
        const auto isYellow = [&](QPoint point) {
            const auto image = view.grab().toImage();
            int count = 0;
            for (int y = 0; y < image.height(); ++y) {
                const auto color = image.pixelColor(point.x(), y);
                count += color.red() > color.blue() + 20 && color.lightness() > 180 ? 1 : 0;
            }
            return count > image.height() / 6;
        };
        WAIT_FOR(isYellow(pointAt(view, insideS)));
        QVERIFY(!isYellow(pointAt(view, 6)));

        QTest::mouseClick(&view, Qt::LeftButton, {}, pointAt(view, insideS));
        WAIT_FOR(user.text("inspectionCause").startsWith("Likely cause: Over-current."));
        QVERIFY(view.selection() == slow);
        VERIFY_CONTAINS(user.text("inspectionTable"), "Over-current events");

        QTest::mousePress(&view, Qt::LeftButton, {}, pointAt(view, 7));
        QTest::mouseMove(&view, pointAt(view, 5));
        QTest::mouseRelease(&view, Qt::LeftButton, {}, pointAt(view, 5));
        WAIT_FOR(user.text("inspectionSummary").endsWith("That is not slow."));
        VERIFY_NEAR(view.selection().value_or(TimeRange()).startS, 5, 0.1);

        QTest::keyClick(&view, Qt::Key_Escape);
        QVERIFY(!view.selection() && user.text("inspectionSummary").isEmpty());
    }

    void aHealthyRunSaysSo()
    {
        WindowDriver user;
        user.workspace().open(generatedExample("negative_no_sensor_at_all"));
        WAIT_FOR(user.text("healthTitle") == "Healthy");
        VERIFY_CONTAINS(user.text("healthUnchecked"), "no temperature is recorded");
    }

    void aPastedLineGetsItsCauseItsLimitAndItsBoard()
    {
        WindowDriver user;
        QGuiApplication::clipboard()->setText(
            readText(fixturePath("logs/cases/gpu-idle-one-core.log")).split('\n').first());
        user.press(QKeySequence::Paste);
        WAIT_FOR(user.text("bottleneckLimits").startsWith("One CPU core is the limit."));
        QCOMPARE(user.text("findingTitle"), "GPU unused");
        QCOMPARE(user.text("findingCaption"), "Likely");
        VERIFY_CONTAINS(user.text("findingEvidence"), "This finding is based on only one line.");
        VERIFY_CONTAINS(user.text("bottleneckModule"), "TX2");
    }

    void oneClickConfirmsAFinding()
    {
        WindowDriver user;
        user.workspace().open(runOutOfMemory());
        WAIT_FOR(user.workspace().board().snapshot() && user.window().findChild<QLabel*>("findingTitle") != nullptr);
        QCOMPARE(user.text("findingTitle"), "Out of memory");
        VERIFY_CONTAINS(user.text("findingTestNote"), R"("CPU, batch 8" and "CPU, batch 4")");
        QVERIFY(user.click("testFinding") && user.click("confirmRun")); // The model was not chosen in this window.
        WAIT_FOR(user.text("conclusionTitle") == "Confirmed");
        VERIFY_CONTAINS(user.text("verdict"), R"(came back in "CPU, batch 8", and stayed away in "CPU, batch 4")");
    }

    void aTestRunsOnItsOwnBoardOnly()
    {
        WindowDriver user;
        user.workspace().open(generatedExample("training_thrashes"));
        WAIT_FOR(user.workspace().board().snapshot() && user.window().findChild<QLabel*>("findingTitle") != nullptr);
        QVERIFY(user.click("testFinding"));
        VERIFY_CONTAINS(user.text("noticeExplanation"), "Connect to Generated Nano");
        QVERIFY(!user.workspace().boards().isAnyRunning());
    }

    void theCommandLineTestsToo()
    {
        const QStringList test{"test", runOutOfMemory(), "--board", "local", "-o", scratchPath("test.jbench")};
        const auto wrong = runJetbench(test + QStringList{"--finding", "power-mode"});
        VERIFY_STATUS(wrong, 2);
        VERIFY_CONTAINS(wrong.errors, "It has out-of-memory.");

        const auto outcome = runJetbench(test + QStringList{"--json", "--yes"});
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.json()["conclusion"]["test"], "out-of-memory");
        QCOMPARE(outcome.json()["conclusion"]["outcome"], "confirmed");
    }

    void aKillIsNoLackOfMemoryWithoutEvidence()
    {
        const auto path = scratchPath("killed.jbench");
        VERIFY_STATUS(runJetbench({"run", "--board", "local", "-o", path, "--", "sh", "-c", "kill -9 $$"}), 1);
        QVERIFY(analyse(load(path)).findings.ranked.empty());
    }
};

const bool hasFindingsPanelTest = addSuite<FindingsPanelTest>("findings_panel");

} // namespace
} // namespace jetbench::test

#include "findings_panel_test.moc"
