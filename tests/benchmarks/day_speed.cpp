#include "gui/plots/plot_parts.h"
#include "gui/plots/timeline_figure.h"
#include "shared/protocol/record_json.h"
#include "tests/benchmarks/bench.h"
#include "tests/benchmarks/generated_day.h"
#include "tests/benchmarks/paint_watcher.h"
#include "tests/support/window_driver.h"

#include <malloc.h>

#include <fstream>

namespace jetbench::test {
namespace {

double secondsFor(const std::function<void()>& work)
{
    const double startS = nowS();
    work();
    return nowS() - startS;
}

void showLarge(QCustomPlot& plot)
{
    prepareEmptyPlot(plot);
    plot.resize(1920, 1080);
    plot.show();
    QVERIFY(QTest::qWaitForWindowExposed(&plot));
}

/// Returns how many there are.
qsizetype addAllPoints(QCustomPlot& plot, const Track& track)
{
    auto* area = new QCPAxisRect(&plot);
    plot.plotLayout()->addElement(plot.plotLayout()->rowCount(), 0, area);
    qsizetype count = 0;
    for (const auto& entry : track.entries) {
        for (const auto& curve : entry.curves) {
            QVector<QCPGraphData> points;
            points.reserve(static_cast<qsizetype>(curve.end - curve.begin));
            for (auto index = curve.begin; index < curve.end; ++index) {
                points.append({curve.series.timesS[index], curve.series.trace.values()[index]});
            }
            count += points.size();
            plot.addGraph(area->axis(QCPAxis::atBottom), area->axis(QCPAxis::atLeft))->data()->set(points, true);
        }
    }
    area->axis(QCPAxis::atLeft)->rescale();
    return count;
}

bool showsTheSpike(const QCustomPlot& plot)
{
    bool isFound = false;
    for (int index = 0; index < plot.graphCount() && !isFound; ++index) {
        const auto& points = *plot.graph(index)->data();
        isFound =
            plot.graph(index)->valueAxis()->scaleType() == QCPAxis::stLogarithmic &&
            std::any_of(points.constBegin(), points.constEnd(), [](auto point) { return point.value == spikeMs; });
    }
    return isFound;
}

class DayBenchmark : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        const BusyOrin orin;
        m_pattern =
            recordWithAgent(R"("idle_s": 0, "cases": [{"command": ["sleep", "3.5"]}])", {"--sysroot", orin.tree()});
    }

    void opening_data() { addRowsNamed({"6", "12", "24"}); }

    void opening()
    {
        const int hours = QString(QTest::currentDataTag()).toInt();
        const auto path = writeGeneratedDay(m_pattern, hours);
        malloc_trim(0);
        writeText("/proc/self/clear_refs", "5"); // The peak starts afresh.
        WindowDriver user;
        QSet<QString> progress;
        connect(&user.workspace(), &Workspace::changed, this, [&] { progress += user.workspace().activity(); });
        const auto peakMib = [] { return memoryMibOf({QCoreApplication::applicationPid()}, "VmHWM"); };
        PaintWatcher watcher(*user.timeline().findChild<QCustomPlot*>());
        const auto hasSteps = [&] { return user.timeline().drawnPointCount("latency") > 0; };
        const double startS = nowS();
        user.workspace().open(path);
        const double firstS = watcher.await(hasSteps);
        const double firstMib = peakMib();
        const double firstHours = user.timeline().visibleRange().lengthS() / 3600;
        const auto firstPreview = user.workspace().preview();
        const double exactS = watcher.await([&] { return user.workspace().preview() != firstPreview; });
        const auto isWhole = [&] { return user.workspace().shownPath() == path && hasSteps(); };
        const double wholeS = isWhole() ? exactS : watcher.await(isWhole);
        const double wholeMib = peakMib();
        QVERIFY(firstS > 0 && wholeS > 0 && !user.workspace().shown()->recording.damage);
        const double treesS = secondsFor([&] {
            std::ifstream file(path.toStdString());
            for (std::string line; std::getline(file, line);) {
                QVERIFY(Json::parse(line).is_object());
            }
        });
        qInfo("%d hours, %lld MB: an overview of %.1f hours after %.2f s, in %.0f MiB. Every sample after %.2f s",
              hours, QFileInfo(path).size() / 1'000'000, firstHours, firstS - startS, firstMib, exactS - startS);
        qInfo("  The whole with its findings after %.2f s and %lld steps of progress, in %.0f MiB. JSON trees alone: "
              "%.1f s",
              wholeS - startS, progress.size(), wholeMib, treesS);
    }

    void redrawing_data() { addRowsNamed({"7", "24"}); }

    void redrawing()
    {
        const auto snapshot = snapshotOf(load(writeGeneratedDay(m_pattern, QString(QTest::currentDataTag()).toInt())));
        const auto& recording = snapshot->recording;
        const auto theme = Theme::light();
        QCustomPlot baseline;
        showLarge(baseline);
        qsizetype points = 0;
        auto tracks = tracksOf(recording, theme);
        std::erase_if(tracks, [](const Track& track) { return track.isHidden; });
        for (const auto& track : tracks) {
            points += addAllPoints(baseline, track);
        }
        qInfo("%zu tracks of %.0f M points at 1920x1080", tracks.size(), static_cast<double>(points) / 1e6);

        auto plot = std::make_unique<QCustomPlot>();
        showLarge(*plot);
        TimelineFigure figure(*plot);
        const auto destroyFirst = qScopeGuard([&] { plot.reset(); }); // Its parts point into the figure.
        for (const double lengthS :
             {recording.durationS, recording.durationS / 4, 3600.0, 600.0, 180.0, 60.0, 30.0, 10.0, 1.0}) {
            const TimeRange visible{(recording.durationS - lengthS) / 2, (recording.durationS + lengthS) / 2};
            std::vector<float> drawsMs(21);
            std::ranges::generate(drawsMs, [&] {
                return 1000 * secondsFor([&] {
                           figure.show({.snapshot = snapshot,
                                        .theme = theme,
                                        .visible = visible,
                                        .hasHandles = true,
                                        .width = plot->width()},
                                       tracks);
                           plot->replot(QCustomPlot::rpImmediateRefresh);
                       });
            });
            QVERIFY(showsTheSpike(*plot));
            for (auto* area : baseline.axisRects()) {
                area->axis(QCPAxis::atBottom)->setRange(visible.startS, visible.endS);
            }
            std::vector<float> baselinesMs(3);
            std::ranges::generate(baselinesMs, [&] {
                return 1000 * secondsFor([&] { baseline.replot(QCustomPlot::rpImmediateRefresh); });
            });
            qInfo("  %.0f s on view: %.1f ms. QCustomPlot with all points: %.0f ms", lengthS, quantile(drawsMs, 0.5),
                  quantile(baselinesMs, 0.5));
        }
    }

private:
    Recording m_pattern;
};

const bool hasDayBenchmark = addSuite<DayBenchmark>("day");

} // namespace
} // namespace jetbench::test

#include "day_speed.moc"
