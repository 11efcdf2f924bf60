#include "gui/plots/axis_ticks.h"
#include "gui/plots/short_label.h"
#include "shared/report/results_table.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

namespace jetbench::test {
namespace {

void toggleTrack(WindowDriver& user, const QString& id)
{
    QMenu menu;
    user.timeline().fillTrackMenu(menu);
    auto* action = menu.findChild<QAction*>("track:" + id);
    QVERIFY2(action != nullptr, qPrintable(id));
    action->trigger();
}

void open(WindowDriver& user, const QString& path)
{
    user.drop({path});
    WAIT_FOR(user.workspace().shownPath() == path && user.timeline().drawnPointCount("latency") > 0);
    QTest::qWait(50); // The panels around it have yet to take their room.
    QCOMPARE(user.window().size(), QSize(1366, 768));
}

QStringList limitsOf(const char* track, const Recording& recording)
{
    QStringList found;
    for (const auto& limit : limitsOn(track, recording)) {
        found.append(QString("%1 %2 %3").arg(nameOf(limit.kind), limit.subject.c_str()).arg(qRound(limit.value)));
    }
    return found;
}

class TracksTest : public QObject {
    Q_OBJECT

private slots:
    void init() { forgetSettingsAndRecordings(); }

    void latencyGetsTheRoomOnALaptop()
    {
        WindowDriver user;
        const auto& view = user.timeline();
        open(user, generatedComparison().save());
        QVERIFY(view.curvesAreaOf("latency").height() >= 150);
        QVERIFY(view.handleOf("clocks").isEmpty() && view.handleOf("power").isEmpty());

        open(user, generatedExample("heat_throttles"));
        QVERIFY(view.curvesAreaOf("latency").height() >= 110); // Beside six more tracks.
    }

    void anyChannelAndTheCoresCanBeShownAndHidden()
    {
        const auto path =
            generatedComparison().channel("cpu0.load", "%", {5, 9}).channel("cpu1.load", "%", {90, 99}).save();
        {
            WindowDriver user;
            open(user, path);
            QVERIFY(user.timeline().curvesAreaOf("core-load").isEmpty());
            for (const auto* id : {"core-load", "cpu1.load", "memory"}) {
                toggleTrack(user, id);
            }
        }
        WindowDriver nextDay;
        auto& view = nextDay.timeline();
        open(nextDay, path);
        QVERIFY(!view.curvesAreaOf("core-load").isEmpty() && view.handleOf("memory").isEmpty());
        QCOMPARE(view.drawnPointCount("cpu1.load"), 2);
        QTest::keyClick(&view, Qt::Key_PageDown);
        QTest::keyClick(&view, Qt::Key_Delete);
        QVERIFY(view.handleOf("latency").isEmpty());
    }

    void aTrackIsResizedByItsEdgeOrByKeys()
    {
        WindowDriver user;
        auto& view = user.timeline();
        open(user, generatedComparison().save());
        const auto before = view.curvesAreaOf("latency");
        const int loadHeight = view.curvesAreaOf("load").height();
        const auto edge = QPoint(400, before.bottom() + 2);
        QTest::mousePress(&view, Qt::LeftButton, {}, edge);
        QTest::mouseMove(&view, edge - QPoint(0, 50));
        QTest::mouseRelease(&view, Qt::LeftButton, {}, edge - QPoint(0, 50));
        VERIFY_NEAR(view.curvesAreaOf("latency").height(), before.height() - 50, 3);
        VERIFY_NEAR(view.curvesAreaOf("load").height(), loadHeight, 2);
        QVERIFY(!view.selection());

        QTest::keyClick(&view, Qt::Key_PageDown);
        QTest::keyClick(&view, Qt::Key_Up, Qt::ShiftModifier);
        QVERIFY(view.curvesAreaOf("latency").height() > before.height() - 40);
    }

    void sensorsAreDrawnAgainstTheirLimits()
    {
        const auto capped = load(generatedExample("mode_caps_the_gpu"));
        QCOMPARE(limitsOf("memory", capped), QStringList{"Total RAM 30600"});
        QCOMPARE(limitsOf("clocks", capped).filter("GPU"), (QStringList{"Cap GPU 816", "Rating GPU 1300"}));
        QCOMPARE(limitsOf("temperature", capped), QStringList{"Trip point Throttling 99"});
        QCOMPARE(limitsOf("temperature", generatedComparison().read()), QStringList());
    }

    void aLegendHasEveryCaseInAColourOfItsOwn()
    {
        const auto plan = RunRequest{.model = "resnet18", .batches = {1, 2, 4, 8, 16, 32}}.plan();
        GeneratedRecording recording(plan);
        for (std::size_t index = 0; index < plan.cases.size(); ++index) {
            recording.run(index, rampMs(10, 11, 5));
        }
        WindowDriver user;
        open(user, recording.end().save());
        const auto legend = user.timeline().legendOf("latency");
        QCOMPARE(QSet(legend.begin(), legend.end()).size(), 18);
        for (const auto& theme : {Theme::light(), Theme::dark()}) {
            QSet<QRgb> colors;
            for (std::size_t index = 0; index < 64; ++index) {
                colors.insert(theme.caseColor(index).rgb());
            }
            QCOMPARE(colors.size(), 64);
        }
    }

    void aShortenedLabelKeepsWhatTellsItApart()
    {
        const QStringList all{"detector-with-a-long-name-v1-trained-on-the-whole-set.onnx",
                              "detector-with-a-long-name-v2-trained-on-the-whole-set.onnx"};
        const QFontMetrics metrics(QApplication::font());
        const auto label = distinctLabel(all[1], all, metrics, 120);
        VERIFY_CONTAINS(label, "v2");
        QVERIFY(metrics.horizontalAdvance(label) <= 120);

        const QStringList cases{"GPU, net training, batch 512, pageable copy", "CPU, net training, batch 512",
                                "GPU, net training, batch 8192, pageable copy"};
        const QString wanted = "GPU…batch 512, pageable copy";
        QCOMPARE(distinctLabel(cases[0], cases, metrics, metrics.horizontalAdvance(wanted)), wanted);
    }

    void largeTicksAreShort() { QCOMPARE(linearTicks(0, 32e6, 4).values(), (QStringList{"0", "10M", "20M", "30M"})); }

    void aMissingP99SaysHowLongToMeasure()
    {
        const auto results = analyse(generatedComparison().read());
        QCOMPARE(QString::fromStdString(tailNote(results.cases)), "p99 needs 300 steps. To get it, measure for 33 s.");
        QCOMPARE(tailNote({results.cases.at(2)}), "");
        auto paced = results.cases.at(1);
        paced.settings.options["fps"] = 10.0;
        VERIFY_CONTAINS(tailNote({paced}), "for 33 s");
        VERIFY_CONTAINS(runJetbench({"report", generatedComparison().save()}).output, "Max");
    }
};

const bool hasTracksTest = addSuite<TracksTest>("tracks");

} // namespace
} // namespace jetbench::test

#include "tracks_test.moc"
