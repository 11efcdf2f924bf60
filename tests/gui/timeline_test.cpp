#include "gui/plots/axis_ticks.h"
#include "gui/plots/dense_line.h"
#include "gui/plots/timeline_view.h"
#include "gui/plots/tracks.h"
#include "gui/state/track_arrangement.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"

namespace jetbench::test {
namespace {

/// In an area of 6 by 4 with a margin of one, as rows of text.
QString denseLineThrough(const std::vector<QPointF>& points, int pixelRatio = 1)
{
    QImage image(QSize(8, 6) * pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::white);
    QPainter painter(&image);
    drawDenseLines(painter, std::vector<DenseLine>{{points, Qt::red}}, {1, 1, 6, 4});
    QStringList rows(6);
    for (int y = 0; y < 6; ++y) {
        for (int x = 0; x < 8; ++x) {
            rows[y] += image.pixelColor((QPoint(x, y) * pixelRatio) + QPoint(0, pixelRatio / 2)) == Qt::red ? '#' : '.';
        }
    }
    return rows.join(' ');
}

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void zoomKeepsThePointUnderThePointer()
    {
        TimeView view;
        view.setRecording({0, 100}, false);
        view.zoom(0.5, 20);
        QCOMPARE(view.visible(), (TimeRange{10, 60}));
        view.pan(1000);
        QCOMPARE(view.visible(), (TimeRange{50, 100}));
        view.zoom(10, 70);
        QCOMPARE(view.visible(), (TimeRange{0, 100}));
    }

    void aLiveViewHoldsStillUntilItFollowsAgain()
    {
        TimeView view;
        view.setRecording({0, 100}, true);
        view.zoom(0.1, 0);
        view.setRecording({0, 200}, true);
        QCOMPARE(view.visible(), (TimeRange{0, 10}));
        view.setFollowing(true);
        view.setRecording({0, 300}, true);
        QCOMPARE(view.visible(), (TimeRange{290, 300}));
    }

    void theRunnersBuildIsInViewOnlyAfterZoomingOut()
    {
        TimeView view;
        view.setRecording({60, 100}, false);
        QCOMPARE(view.visible(), (TimeRange{60, 100}));
        view.zoom(10, 70);
        QCOMPARE(view.visible(), (TimeRange{0, 100}));
    }

    void ticksAreRound()
    {
        QCOMPARE(linearTicks(0, 108, 3).values(), (QStringList{"0", "50", "100"}));
        QCOMPARE(logarithmicTicks(0.05, 200, 4).values(), (QStringList{"0.1", "1", "10", "100"}));
        QCOMPARE(timeTicks(0, 7200, 2).values(), (QStringList{"0:00", "1:00:00", "2:00:00"}));
    }

    void theCrosshairReadsValuesAndNothingInAGap()
    {
        const auto tracks = tracksOf(generatedComparison().read(), Theme::light());
        const auto& ram = tracks.at(2).entries.at(0);
        QCOMPARE(ram.valueAt(0.21), "2000");
        QCOMPARE(ram.valueAt(0.41), "");
        const auto& latency = tracks.at(0).entries;
        QCOMPARE(latency.at(0).valueAt(0.79), "90.0");
        QCOMPARE(latency.at(1).valueAt(0.79), "");
    }

    void throttlingTakesRoomOnlyWhenItHappens()
    {
        const auto isShown = [](int level) {
            const auto tracks =
                tracksOf(GeneratedRecording({}).channel("throttle.cpu-balanced", "", {0, level}).read(), {});
            return !std::ranges::find(tracks, "throttling", &Track::id)->isHidden;
        };
        QVERIFY(!isShown(0) && isShown(1));
    }

    void anEmptyTrackSaysWhy()
    {
        auto recording = generatedComparison().read();
        recording.missing.push_back({"cpu0.clock", {.what = "No clocks.", .because = "No cpufreq here."}});
        QCOMPARE(tracksOf(recording, {}).at(5).note, "No cpufreq here.");
    }

    void aDenseLineKeepsItsSpikesAndGaps()
    {
        const std::vector<QPointF> points{{-1e12, 4.2}, {2.1, 4.2},     {2.2, 1.2}, {2.3, 4.2},
                                          {3.2, 4.2},   {4.2, qQNaN()}, {5.2, 2.2}, {1e12, 2.2}};
        for (const int pixelRatio : {1, 2}) {
            QCOMPARE(denseLineThrough(points, pixelRatio), "........ ..#..... ..#..##. ..#..... .###.... ........");
        }
        QCOMPARE(denseLineThrough({{1, 0}, {7, 6}}), "........ .##..... ..##.... ...##... ....##.. ........");
        QVERIFY(!denseLineThrough({{2, -9}, {5, -1e12}, {5, qQNaN()}, {6, 9}, {9, 1e12}}).contains('#'));
    }

    void mouseAndKeysMoveTheView()
    {
        TrackArrangement arrangement;
        TimelineView view(arrangement);
        view.resize(900, 500);
        view.setSnapshot(snapshotOf(generatedComparison().read()));
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
        const auto whole = view.visibleRange();

        const QPoint middle = view.rect().center();
        QWheelEvent wheel(middle, view.mapToGlobal(middle), {}, {0, 360}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        const auto zoomed = view.visibleRange();
        QVERIFY(zoomed.lengthS() < whole.lengthS() / 2);
        VERIFY_NEAR(view.crosshairS().value_or(0), whole.endS / 2, 0.5);

        QTest::mousePress(&view, Qt::LeftButton, Qt::ShiftModifier, middle);
        QTest::mouseMove(&view, middle - QPoint(100, 0));
        QTest::mouseRelease(&view, Qt::LeftButton);
        QVERIFY(view.visibleRange().startS > zoomed.startS);
        QTest::keyClick(&view, Qt::Key_F);
        QCOMPARE(view.visibleRange(), whole);
    }
};

const bool hasTimelineTest = addSuite<TimelineTest>("timeline");

} // namespace
} // namespace jetbench::test

#include "timeline_test.moc"
