#include "tests/support/basics/loopback_sshd.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

#include <csignal>

// Real runs whose differences are far beyond any noise. The error rates are in tests/agent/turns_test.cpp.
namespace jetbench::test {
namespace {

Outcome runInTurns(const QStringList& options, const QString& path = scratchPath("paired.jbench"))
{
    return runJetbench(QStringList{"run", "--board", "local", "--paired", "--json", "-o", path} + options);
}

class PairedRunTest : public QObject {
    Q_OBJECT

private slots:
    void twoModelsTakeTurnsAndFailTheGate()
    {
        const auto path = scratchPath("paired.jbench");
        const auto outcome = runInTurns({"--model", "tiny-mlp", "--model", "cifar-cnn", "--on", "cpu", "--threads", "1",
                                         "--duration", "0.2", "--fail-if-slower", "5"},
                                        path);
        VERIFY_STATUS(outcome, 4);
        const auto pair = outcome.json()["pairs"][0];
        QVERIFY(pair["baseline"] == "tiny-mlp-cpu-fp32-b1-t1" && pair["case"] == "cifar-cnn-cpu-fp32-b1-t1");
        QVERIFY(pair["verdict"] == "slower" && pair["ratio"]["low"].toDouble() > 1.05);
        QVERIFY(pair["fresh_processes"].isNull() && outcome.json()["health"]["healthy"] != true);
        QCOMPARE(runJetbench({"report", path, "--json"}).json()["pairs"][0], pair);

        const auto recording = load(path);
        QCOMPARE(std::ssize(recording.runs), 2 * pair["rounds"].toInt());
        const auto& [one, other] = std::tie(recording.runs[2].turns, recording.runs[3].turns);
        QVERIFY(one.size() > 2 && one[0].endS < other.back().startS && other[0].endS < one.back().startS);
        VERIFY_STATUS(runJetbench({"export", path, "--plot", "pairs", "-o", scratchPath("pairs.png")}), 0);
    }

    void commandsAlternateFreshOverSsh()
    {
        const LoopbackSshd board;
        const auto outcome =
            runJetbench({"run", "--board", "test-board", "--ssh-config", board.writeClientConfigWithKey(), "--host-key",
                         board.fingerprint(), "--paired", "--command", "sleep 0.4", "--command", "sh -c 'sleep 0.02'",
                         "-o", scratchPath("paired.jbench")});
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.output, "\"sleep 0.02\" is faster than \"sleep 0.4\"");
        VERIFY_CONTAINS(outcome.output, "restarted for every turn, because JetBench cannot pause a command");
    }

    void printedStepsAreComparedAndNotTheWholeTime()
    {
        const auto outcome =
            runInTurns({"--step-pattern", R"(took ([\d.]+))", "--fail-if-slower", "5", "--fail-if-inconclusive",
                        "--command", "echo took 10", "--command", "sh -c 'sleep 0.1; echo took 10.1'"});
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.json()["pairs"][0]["verdict"], "same");
        VERIFY_NEAR(outcome.json()["pairs"][0]["ratio"]["estimate"].toDouble(), 1.01, 1e-4);
    }

    void aWholeTimeAgainstPrintedStepsIsSaidAndPassesNoGate()
    {
        const auto plan = writePlan(R"json("cases": [{"command": ["sleep", "0.05"]},
                                           {"command": ["echo", "1"], "step_pattern": "(.+)"}])json");
        const auto outcome = runInTurns({"--plan", plan, "--fail-if-slower", "5"});
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.json()["verdict"].toString(), "They are timed in different ways.");
    }

    void eachPythonRunsItsOwnCase()
    {
        QStringList options{"--step-pattern", "took (.+)"};
        for (const auto* stepMs : {"4", "8"}) {
            const auto python =
                writeText(scratchPath("env") + "/python3", QByteArray("#!/bin/sh\necho took ") + stepMs);
            QFile::setPermissions(python, QFile::ReadOwner | QFile::ExeOwner);
            options << "--python" << python;
        }
        const auto outcome = runInTurns(options << "--" << "python3");
        VERIFY_STATUS(outcome, 0);
        VERIFY_NEAR(outcome.json()["pairs"][0]["ratio"]["estimate"].toDouble(), 2, 1e-4);
    }

    void tooLittleTimeIsUndecided()
    {
        const auto outcome =
            runInTurns({"--command", "sleep 1", "--command", "sleep 1", "--time-limit", "5", "--fail-if-inconclusive"});
        VERIFY_STATUS(outcome, 5);
        QVERIFY(outcome.json()["pairs"][0]["verdict"] == "inconclusive" && outcome.errors.contains("UNDECIDED"));
    }

    void aCaseThatFailsPassesNoGate()
    {
        VERIFY_STATUS(runInTurns({"--command", "true", "--command", "false", "--fail-if-slower", "5"}), 1);
    }

    void stoppingEndsRunnersThatWait()
    {
        const auto path = scratchPath("paired.jbench");
        Child program(jetbenchCommand({"run", "--board", "local", "--paired", "--model", "tiny-mlp", "--model",
                                       "tiny-mlp", "--on", "cpu", "--duration", "600", "-o", path}));
        QVERIFY(waitForText(path, R"("k":"pairing")"));
        WAIT_FOR(load(path).runs.back().turns.size() > 1);
        program.signal(SIGINT);
        VERIFY_STATUS(program.finish(), 130);
        const auto recording = load(path);
        QVERIFY(recording.end && recording.runs.at(0).end && recording.runs.at(1).end);
    }

    void flagsThatWouldDoNothingAreRefused_data()
    {
        addRowsNamed(
            {"--paired", "--margin 2", "--time-limit 9", "--fail-if-slower 5", "--paired --threads 1,2 --margin x"});
    }

    void flagsThatWouldDoNothingAreRefused()
    {
        const auto words = QString("run --board local --model tiny-mlp --on cpu ") + QTest::currentDataTag();
        VERIFY_STATUS(runJetbench(words.split(' ') << "-o" << scratchPath("none.jbench")), 2);
    }

    void theWindowSettlesACloseResultWithOneClick()
    {
        // Generated to look close. Really, a batch of 64 is many times faster per sample.
        const auto plan =
            RunRequest{.model = "tiny-mlp", .targets = {cpuFp32}, .batches = {1, 64}, .threads = {1}}.plan();
        WindowDriver user;
        WAIT_FOR(user.workspace().board().snapshot() != nullptr);
        const auto here = user.workspace().board().snapshot()->recording.board;
        auto close = GeneratedRecording(plan, here.model.value_or("")).run(0, {1.0}).run(1, {60.0}).end().text();
        close.replace(R"("hostname":null)",
                      R"("hostname":)" + QByteArray::fromStdString(jsonText(jsonOf(here.hostname))));
        user.workspace().open(writeText(scratchPath("close.jbench"), close));
        WAIT_FOR(user.text("verdict").contains("inconclusive"));
        WAIT_FOR(user.workspace().board().state() == BoardSession::State::Ready);
        QVERIFY(user.click("settle"));
        WAIT_FOR(user.text("verdict").startsWith("So far: \"CPU, batch 64\" against"));
        QVERIFY(user.find<QAbstractButton>("pairsTab").isChecked());
        WAIT_FOR(user.text("verdict").startsWith("\"CPU, batch 64\" is faster than \"CPU, batch 1\""));
        QCOMPARE(user.text("settle"), "");
    }
};

const bool hasPairedRunTest = addSuite<PairedRunTest>("paired_run");

} // namespace
} // namespace jetbench::test

#include "paired_run_test.moc"
#include "shared/protocol/record_json.h"
