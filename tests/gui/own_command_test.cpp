#include "shared/protocol/plan/step_pattern.h"
#include "tests/support/basics/loopback_sshd.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

namespace jetbench::test {
namespace {

constexpr auto printsItsWords = R"sh(printf '<%s>\n' "$1" "$2" "$3" "$ODD" "$(basename "$PWD")")sh";

class OwnCommandTest : public QObject {
    Q_OBJECT

private slots:
    void patternsReadTheirLines_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<double>("stepMs");
        const auto row = [](const char* pattern, const char* line, double stepMs) {
            QTest::newRow(line) << pattern << stepMs;
        };
        row("keras", "1875/1875 [==============================] - 3s 2ms/step - loss: 0.4813", 2);
        row("keras", "4/4 - 0s - 750us/step", 0.75);
        row("keras", "2/2 ━━━━ 6s 3s/step", 3000);
        row("keras", " 875/1875 [===>....] - ETA: 12s - loss: 0.4813", 12.5);
        row("keras", " 875/1875 [===>....] - ETA: 1:05 - loss: 0.4813", 65.5);
        row("keras", "1870/1875 [======>.] - ETA: 0s", 0);
        row("keras", "   1/1875 [........] - ETA: 1:02:03", 0);
        row("tqdm", " 30%|███       | 3/10 [00:03<00:07, 12.50it/s]", 80);
        row("tqdm", " 30%|███       | 3/10 [00:03<00:07,  2.50s/it]", 2500);
        row("tqdm", "  0%|          | 0/10 [00:00<?, ?it/s]", 0);
        row("tqdm", "at 5 img/s:  30%|███       | 3/10 [00:00<00:00, 40.00batch/s, loss=0.3]", 25);
        row("tqdm", " 30%|███       | 3/10 [00:07<00:17,  2.50s/batch]", 2500);
        row("tqdm", "3 frames [00:00, 40.00 frames/s]", 25);
        row("tqdm", " 30%|███       | 3.00k/10.0k [00:01<00:03, 2.00kit/s]", 0.5);
        row("tqdm", " 30%|███       | 13.4M/44.7M [00:01<00:03, 10.2MB/s]", 0);
        row("tqdm", "val: 100% ━━━━━━━━━━━━ 128/128 2.0Kit/s 0.1s", 0.5);
        row("tqdm", "Downloading: 100% ━━━━━━━━━━━━ 5.4MB 10.2MB/s 0.5s", 0);
        row("tqdm", "The camera gives 30 frames/s", 0);
        row("tf_cnn_benchmarks", "10\timages/sec: 40.0 +/- 0.1 (jitter = 0.2)\t7.8", 25);
        row("tf_cnn_benchmarks", "total images/sec: 40.0", 0);
        row("ultralytics", "0: 640x480 1 person, 3 cars, 153.5ms", 153.5);
        row("ultralytics", "image 1/2 /a b/bus.jpg: 640x480 (no detections), 78.6ms", 78.6);
        row("ultralytics", "0: 224x224 4.5ms", 4.5);
        row("ultralytics", "Speed: 4.0ms preprocess, 153.5ms inference, 1.0ms postprocess per image", 0);
        row("yolov5", "video 1/1 (3/90) /a/b.mp4: 384x640 2 persons, Done. (0.031s)", 31);
        row("deepstream", "**PERF:  FPS 0 (Avg)\tFPS 1 (Avg)", 0);
        row("deepstream", "**PERF:  0.00 (0.00)", 0);
        row("deepstream", "**PERF:  30.00 (30.01)\t20.00 (25.10)", 40);
        row("deepstream", "**PERF:  {'stream0': 25.0}", 40);
        row("took (\\S+) ms", "took 1.5e1 ms", 15);
        row("took (\\S+) ms", "took 1,234 ms", 0);
        row("took (\\S+) ms", "took nan ms", 0);
    }

    void patternsReadTheirLines()
    {
        QFETCH(const QString, pattern);
        QFETCH(const double, stepMs);
        QCOMPARE(StepPattern(pattern.toStdString()).read(QTest::currentDataTag()).value_or(PrintedStep()).stepMs,
                 stepMs);
    }

    void ultralyticsBarsReadSteadyFromTheirFirstLine()
    {
        StepPattern pattern("tqdm");
        for (int epoch = 0; epoch < 2; ++epoch) {
            for (const auto* line :
                 {"640: 20% ━━────────── 1/5 1.7s/it 0.5s<6.7s", "640: 40% ━━━━╸─────── 2/5 1.0it/s 1.0s<2.9s",
                  "640: 60% ━━━━━━━───── 3/5 1.3it/s 1.5s<1.5s", "640: 80% ━━━━━━━━━╸── 4/5 1.5it/s 2.0s<0.7s",
                  "640: 100% ━━━━━━━━━━━━ 5/5 2.0it/s 2.5s"}) {
                VERIFY_NEAR(pattern.read(line).value_or(PrintedStep()).stepMs, 500, 11);
            }
        }
    }

    void anEpochInOneLineOutlastsTheWarmUp()
    {
        const auto recording = recordWithAgent(R"("idle_s": 0, "cases": [{"step_pattern": "keras", "warmup_steps": 3,
            "warmup_s": 1, "command": ["sh", "-c", "yes '1875/1875 [====] - 4s 2ms/step' | head -n 3"]}])");
        QCOMPARE(analyse(recording).cases.at(0).steps, 3U);
    }

    void wordsFolderAndEnvironmentArriveAsTyped()
    {
        const LoopbackSshd board;
        const QString odd = "a b 'c' \"d\" $(touch ran) [1,2] ü";
        QDir().mkpath(board.home() + '/' + odd);
        const auto outcome = run(board.loginOptions() + QStringList{"--folder", "~/" + odd, "--env", "ODD=" + odd},
                                 printsItsWords, {odd, "", "--help"});
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.errors, QString("<%1>\n<>\n<--help>\n<%1>\n<%1>\n").arg(odd));
        VERIFY_CONTAINS(outcome.output, "The command ran for");
    }

    void stepsComeFromBothStreamsAndFromProgressBars()
    {
        VERIFY_STATUS(run({"--board", "local", "--step-pattern", "took (\\d+) ms"},
                          R"(echo took 30 ms; printf '\rtook \033[1m10\033[0m ms\rtook 20 ms' >&2)"),
                      0);
        const auto result = runJetbench({"report", m_path, "--json"}).json()["cases"][0];
        QCOMPARE(result["steps"], 3);
        QCOMPARE(result["latency_ms"]["p50"], 20);
        QCOMPARE(result["timing"], "step");
        QVERIFY(result["device"].isNull() && result["samples_per_s"].isNull());
    }

    void aPatternThatWouldNeverFinishIsGivenUp()
    {
        VERIFY_STATUS(run({"--board", "local", "--step-pattern", R"(([\d.]+)+ ms)"},
                          "echo 5 ms; yes 1234567890123456789012345678901234567890123456789 s | head -n 20000"),
                      0);
        const auto recording = load(m_path);
        QCOMPARE(analyse(recording).cases.at(0).steps, 1U);
        VERIFY_CONTAINS(recording.notices.at(0).what, "The step pattern took too long");
    }

    void runningMeansHaveNoTailAndAFloodIsThinned()
    {
        VERIFY_STATUS(run({"--board", "local", "--step-pattern", "keras"}, "yes '1/9 - 4ms/step' | head -n 50000"), 0);
        const auto recording = load(m_path);
        const auto result = analyse(recording).cases.at(0);
        QCOMPARE(result.steps, 50'000U);
        QVERIFY(result.latencyMs.p50 == 4.0 && !result.latencyMs.p95);
        QVERIFY(recording.log.size() < 5000);
    }

    void theEndOfAFloodIsShownAndKept()
    {
        const auto outcome = run({"--board", "local"}, "seq 1 50000; echo Accuracy: 0.93");
        VERIFY_CONTAINS(outcome.errors, " lines left out]\n");
        const QRegularExpression progress("The command .*\n"); // It can come between any two lines.
        VERIFY_CONTAINS(QString(outcome.errors).remove(progress), "49999\n50000\nAccuracy: 0.93\n");
        QCOMPARE(*load(m_path).log.values().back(), "Accuracy: 0.93");
    }

    void aTracebackBecomesOneSentenceWithTheRestBehindIt()
    {
        const auto outcome = run({"--board", "local"}, "/usr/bin/python3 -c 'import json; json.loads(\"{\")'");
        VERIFY_CONTAINS(outcome.output, "ended with status 1. json.decoder.JSONDecodeError: Expecting property name");
        QVERIFY(!outcome.output.contains("raw_decode"));
        VERIFY_CONTAINS(runJetbench({"report", m_path, "--json"}).json()["cases"][0]["reason_details"].toString(),
                        "Traceback (most recent call last)");
    }

    void stagesBecomeChannels()
    {
        run({"--board", "local"},
            "echo 'Speed: 0.9ms preprocess, 9.8ms inference, 0.0ms loss, 12.5ms postprocess per image'");
        QCOMPARE(load(m_path).meanOf("stage.postprocess", {0, 1e9}), 12.5);
    }

    void anEndlessCommandEndsWithItsChildrenWhichAreCounted()
    {
        const auto idFile = scratchPath("id");
        // The child holds 100 MB, and ignores the polite signal.
        VERIFY_STATUS(run({"--board", "local", "--duration", "3"},
                          R"(trap '' TERM; head -c 100000000 /dev/zero | tail | sleep 600 & echo $! >"$1"; wait)",
                          {idFile}),
                      0);
        QVERIFY(analyse(load(m_path)).cases.at(0).peakRssMib > 90.0);
        WAIT_FOR(!isAlive(readText(idFile).toLongLong()));
    }

    void aFailureComesWithItsLastLines()
    {
        const auto outcome = run({"--board", "local"}, "echo the last words >&2; exit 7");
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.output, "ended with status 7. the last words.");
        VERIFY_CONTAINS(
            runJetbench({"run", "--board", "local", "-o", m_path, "--force", "--", "no-such-program"}).output,
            "Cannot start \"no-such-program\"");
        VERIFY_CONTAINS(run({"--board", "local", "--batch", "2"}, "true").errors, "--batch does not go with a command");
        VERIFY_CONTAINS(run({"--board", "local", "--step-pattern", "("}, "true").errors, "is not a valid step pattern");
        VERIFY_CONTAINS(run({"--board", "local", "--step-pattern", "ms"}, "true").errors, "no group");
    }

    void theWindowShowsOutputAndStepsLive()
    {
        WindowDriver user;
        QTest::keyClick(&user.find<QComboBox>("model"), Qt::Key_End);
        user.type("subject", "while echo '<b>took' 5 ms; do sleep 0.05; done");
        QTest::keyClicks(&user.find<QComboBox>("stepPattern"), "took (\\d) ms");
        QVERIFY(user.click("use"));
        WAIT_FOR(user.text("run") == "Run command");
        QVERIFY(user.click("run"));
        WAIT_FOR(user.timeline().drawnPointCount("latency") > 5 && user.find<QPlainTextEdit>("output").isVisible());
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("output").toPlainText(), "<b>took 5 ms\n<b>took 5 ms");
        QVERIFY(user.click("run"));
        WAIT_FOR(user.text("verdict").startsWith("The command runs at "));
        VERIFY_CONTAINS(user.text("verdict"), "of which its printed step takes 5.00 ms.");
    }

private:
    Outcome run(const QStringList& options, const QString& script, const QStringList& words = {}) const
    {
        return runJetbench(QStringList{"run", "-o", m_path, "--force"} + options +
                           QStringList{"--", "sh", "-c", script, "sh"} + words);
    }

    QString m_path = scratchPath("run.jbench");
};

const bool hasOwnCommandTest = addSuite<OwnCommandTest>("own_command");

} // namespace
} // namespace jetbench::test

#include "own_command_test.moc"
