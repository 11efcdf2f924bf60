#include "tests/benchmarks/paint_watcher.h"
#include "tests/support/board_tree.h"
#include "tests/support/window_driver.h"

#include <qcustomplot.h>

namespace jetbench::test {
namespace {

bool endsAt(const QCustomPlot& plot, double value)
{
    for (int index = 0; index < plot.graphCount(); ++index) {
        if (const auto points = plot.graph(index)->data(); (points->constEnd() - 1)->value == value) {
            return true;
        }
    }
    return false;
}

class LiveDelayBenchmark : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_tree = makeBoardTree("agx-orin");
        m_config = m_board.writeClientConfigWithKey();
        VERIFY_STATUS(runJetbench({"watch", "--board", "test-board", "--ssh-config", m_config, "--host-key",
                                   m_board.fingerprint(), "--duration", "0.1", "-o", scratchPath("watch.jbench")}),
                      0);
    }

    void connectToFirstTrace()
    {
        std::vector<float> ownMs;
        std::vector<float> sshMs;
        for (int round = 0; round < 15; ++round) {
            WindowDriver user({m_config.toStdString(), m_tree.toStdString()});
            // In each of the 14 clocks, this computer has many points by then, and the board has enough for a line.
            const auto pointsEach = [&] { return user.timeline().drawnPointCount("clocks") / 14; };
            WAIT_FOR(pointsEach() >= 20);
            PaintWatcher watcher(*user.timeline().findChild<QCustomPlot*>());
            const double startS = nowS();
            user.workspace().connectTo("test-board");
            const double shownS = watcher.await([&] { return pointsEach() >= 2 && pointsEach() < 20; });
            QVERIFY(shownS > 0);
            ownMs.push_back(static_cast<float>(1000 * (shownS - startS)));
            QCOMPARE(QProcess::execute("ssh", {"-F", m_config, "-o", "BatchMode=yes", "test-board", "true"}), 0);
            sshMs.push_back(static_cast<float>(1000 * (nowS() - shownS)));
        }
        qInfo("Connect to first trace: %.0f ms (p50), %.0f ms (worst). ssh host true: %.0f ms (p50)",
              quantile(ownMs, 0.5), quantile(ownMs, 1), quantile(sshMs, 0.5));
    }

    void sensorToPixel()
    {
        WindowDriver user({m_config.toStdString(), m_tree.toStdString()});
        user.workspace().connectTo("test-board");
        user.workspace().run([] {
            return RunRequest{.model = "tiny-mlp", .targets = {cpuFp32}, .options = {{"fps", 100.0}}, .durationS = 600}
                .plan();
        });
        QVERIFY(QTest::qWaitFor([&] { return user.timeline().drawnPointCount("latency") > 100; }, 5 * timeoutMs));
        auto& plot = *user.timeline().findChild<QCustomPlot*>();
        PaintWatcher watcher(plot);
        QFile clock(m_tree + "/sys/class/devfreq/17000000.gpu/cur_freq");
        QVERIFY(clock.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
        std::vector<float> delaysMs;
        for (int mhz = 401; mhz <= 600; ++mhz) {
            passTime(QRandomGenerator::global()->bounded(0.1));
            const double startS = nowS();
            QVERIFY(clock.seek(0) && clock.write(QByteArray::number(mhz)) == 3);
            const double shownS = watcher.await([&] { return endsAt(plot, mhz); });
            QVERIFY(shownS > 0);
            delaysMs.push_back(static_cast<float>(1000 * (shownS - startS)));
        }
        qInfo("A sensor's change to its pixel: %.0f ms (p50), %.0f ms (p95), %.0f ms (worst)", quantile(delaysMs, 0.5),
              quantile(delaysMs, 0.95), quantile(delaysMs, 1));
        user.workspace().stopRun();
        WAIT_FOR(!user.workspace().boards().isAnyRunning());
    }

private:
    LoopbackSshd m_board;
    QString m_tree;
    QString m_config;
};

const bool hasLiveDelayBenchmark = addSuite<LiveDelayBenchmark>("live");

} // namespace
} // namespace jetbench::test

#include "live_delay.moc"
