// No test: scripts/screenshots runs it. It works the window through real runs on this computer, and saves what it
// shows.

#include "gui/library/settings.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

#include <QAbstractButton>
#include <QDialog>
#include <deque>

namespace jetbench::test {
namespace {

void save(QWidget& window, const QString& name)
{
    window.setFocus();
    QTest::qWait(1000);
    QVERIFY(window.grab().save(qEnvironmentVariable("JETBENCH_SCREENSHOTS") + '/' + name + ".png"));
}

void awaitRun(WindowDriver& user, const QString& name, const QString& note)
{
    WAIT_FOR(user.workspace().isRunUnderWay());
    QVERIFY(QTest::qWaitFor([&] { return !user.workspace().isRunUnderWay(); }, 10 * timeoutMs));
    user.workspace().recordings().relabel(user.workspace().shownPath(), name, note);
}

void run(WindowDriver& user, const RunRequest& settings)
{
    WAIT_FOR(user.workspace().board().state() == BoardSession::State::Ready);
    user.workspace().run([&] { return settings.plan(); });
}

class Screenshots : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { settings::setPreference("theme", qEnvironmentVariable("JETBENCH_THEME", "light")); }

    void take()
    {
        WindowDriver user;
        QTest::qWait(20'000);
        save(user.window(), "start");

        RunRequest settings{.model = "resnet18", .targets = {cpuFp32}, .threads = {1}, .durationS = 4, .repeats = 5};
        run(user, settings);
        awaitRun(user, "One thread", {});
        settings.threads = {2};
        run(user, settings);
        awaitRun(user, "Two threads", {});

        run(user, {.model = "mobilenet-v2", .targets = {cpuFp32}, .threads = {1, 2}, .durationS = 12});
        WAIT_FOR(user.text("activity").endsWith("(2 of 2): Measuring"));
        QTest::qWait(4000);
        {
            std::deque<Child> neighbours;
            for (int count = 0; count < 2 * QThread::idealThreadCount(); ++count) {
                neighbours.emplace_back(QStringList{"sha256sum", "/dev/zero"});
            }
            QTest::qWait(4000);
        }
        awaitRun(user, {}, "With checksums running beside it");
        save(user.window(), "window");

        user.tickRow("recordings", 1);
        user.tickRow("recordings", 2);
        QVERIFY(user.click("compare"));
        WAIT_FOR(user.text("comparisonVerdict").contains("the speed"));
        save(user.window(), "comparison");
    }

    void takeLog()
    {
        const auto log = qEnvironmentVariable("JETBENCH_TEGRASTATS_LOG");
        if (log.isEmpty()) {
            QSKIP("It needs JETBENCH_TEGRASTATS_LOG: the log that the README credits.");
        }
        const auto path = scratchPath("nano.jbench");
        VERIFY_STATUS(runJetbench({"import", log, "--interval", "250", "-o", path}), 0);
        WindowDriver user;
        user.drop({path});
        WAIT_FOR(user.workspace().shownPath() == path);
        save(user.window(), "log");
        QVERIFY(user.click("savePlots"));
        user.choose("size", "Two columns");
        user.type("figureTitle", "A Jetson Nano at work");
        user.type("path", "~/nano.pdf");
        save(user.find<QDialog>(), "figures");
    }

    void takeTurns()
    {
        WindowDriver user;
        run(user, {.model = "cifar-cnn",
                   .targets = {cpuFp32},
                   .batches = {8, 16},
                   .threads = {1},
                   .repeats = 10,
                   .pairing = Pairing()});
        awaitRun(user, {}, {});
        save(user.window(), "paired");

        const RunRequest settings{.model = "cifar-cnn", .targets = {cpuFp32}};
        WAIT_FOR(user.workspace().board().state() == BoardSession::State::Ready);
        user.workspace().run([&] { return settings.searchPlan({.timeLimitS = 90, .limits = {.p99Ms = 10}}); });
        awaitRun(user, {}, {});
        save(user.window(), "search");
    }

    void takeTokens()
    {
        const std::string model = TESTS_BUILD_FOLDER "/smollm2-q8.gguf";
        if (!QFile::exists(model.c_str())) {
            QSKIP("It needs the model that scripts/benchmark tokens makes.");
        }
        WindowDriver user;
        WAIT_FOR(!user.find<QAbstractButton>("gpu").isChecked());
        user.drop({model.c_str()});
        WAIT_FOR(user.text("modelSummary").contains("fits"));
        user.type("server", TESTS_BUILD_FOLDER "/llama.cpp/bin/llama-server");
        QVERIFY(user.click("use"));
        WAIT_FOR(!user.find<QWidget>("mode").isVisible());
        user.type("threads", "1");
        user.inOptions([&] { user.type("prompt_tokens", "64, 512, 1536"); });
        QVERIFY(user.click("run"));
        WAIT_FOR(user.workspace().isRunUnderWay());
        awaitRun(user, {}, {});
        save(user.window(), "tokens");
    }

    void takeFrames()
    {
        const auto python = qEnvironmentVariable("JETBENCH_ULTRALYTICS_PYTHON");
        if (python.isEmpty()) {
            QSKIP("It needs JETBENCH_ULTRALYTICS_PYTHON: a Python with Ultralytics, as scripts/check-models makes.");
        }
        WindowDriver user;
        run(user, {.command = {.words = {python.toStdString(), "video_loop.py"},
                               .folder = fixturePath("programs").toStdString(),
                               .environment = {{"YOLO_OFFLINE", "True"}, {"OMP_NUM_THREADS", "1"}}},
                   .options = {{"fps", 15.0}, {"profile", true}}});
        awaitRun(user, {}, {});
        QVERIFY(user.click("timelineTab"));
        const auto frame = user.workspace().shown()->results->cases.at(0).pipeline.slowestFrames.at(0).range;
        user.timeline().showInterval({frame.startS - 0.1, frame.endS + 0.1});
        user.timeline().clearSelection();
        save(user.window(), "frames");
        QVERIFY(user.click("stagesTab"));
        save(user.window(), "stages");
    }
};

const bool hasScreenshots = addSuite<Screenshots>("screenshots");

} // namespace
} // namespace jetbench::test

#include "screenshots.moc"
