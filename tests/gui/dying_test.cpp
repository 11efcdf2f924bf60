#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/held_run.h"

#include <csignal>

namespace jetbench::test {
namespace {

/// A memory control group below the test's own, where it may make one.
class MemoryLimit {
public:
    explicit MemoryLimit(int mib)
    {
        const QString groups = readText("/proc/self/cgroup");
        const bool isVersionOne = groups.contains(":memory:");
        m_folder = (isVersionOne ? "/sys/fs/cgroup/memory" : "/sys/fs/cgroup") +
                   groups.section(isVersionOne ? ":memory:" : "0::", 1).section('\n', 0, 0) +
                   QString("/jetbench-test-%1").arg(QCoreApplication::applicationPid());
        QFile limit(m_folder + (isVersionOne ? "/memory.limit_in_bytes" : "/memory.max"));
        m_isMade = QDir().mkdir(m_folder) && limit.open(QIODevice::WriteOnly | QIODevice::ExistingOnly) &&
                   limit.write(QByteArray::number(mib) + 'M') > 0;
    }
    ~MemoryLimit() { QDir().rmdir(m_folder); }
    MemoryLimit(const MemoryLimit&) = delete;
    MemoryLimit& operator=(const MemoryLimit&) = delete;

    bool isMade() const { return m_isMade; }
    QString members() const { return m_folder + "/cgroup.procs"; }

private:
    QString m_folder;
    bool m_isMade = false;
};

class DyingTest : public QObject {
    Q_OBJECT

private slots:
    void aKillLosesNothingAndLeavesNothing_data() { addRowsNamed({"workload", "agent", "watchdog"}); }

    void aKillLosesNothingAndLeavesNothing()
    {
        const QString victim = QTest::currentDataTag();
        const LoopbackSshd board;
        HeldRun run(board);
        Child workstation(run.command(board.loginOptions()));
        QVERIFY(run.waitUntilUnderWay());
        QVERIFY(isAlive(run.stray()));
        sendSignal(QMap<QString, qint64>{{"workload", run.workload()},
                                         {"agent", run.agent()},
                                         {"watchdog", run.watchdog()}}[victim],
                   SIGKILL);
        const auto outcome = workstation.finish();
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.errors + outcome.output, "killed");
        const auto report = runJetbench({"report", run.path(), "--json"}).json();
        QCOMPARE(report["stopped"], false);
        QCOMPARE(report["aborted"], victim == "watchdog");
        QVERIFY(run.holdsTheJournalOnce());
        QCOMPARE(load(run.path()).interruptionCause.value_or(""), victim == "agent" ? "agent-died" : "");
        for (const auto id : {run.workload(), run.agent(), run.watchdog()}) {
            WAIT_FOR(!isAlive(id));
        }
        QVERIFY(victim == "watchdog" || !isAlive(run.stray()));
    }

    void aClosedTerminalLeavesTheRunGoing()
    {
        const LoopbackSshd board;
        HeldRun run(board);
        Child workstation(run.command(board.loginOptions()));
        QVERIFY(run.waitUntilUnderWay());
        workstation.signal(SIGHUP);
        VERIFY_STATUS(workstation.finish(), 130);
        run.release();
        VERIFY_STATUS(runProgram(run.collectCommand(board.loginOptions())), 0);
        QVERIFY(run.holdsTheJournalOnce());
        QCOMPARE(outcomeOf(load(run.path())), "ok: ");
    }

    void aHungAgentIsNamedAndCanBeEnded()
    {
        const LoopbackSshd board;
        HeldRun run(board);
        const auto errors = scratchPath("errors");
        Child workstation(QStringList{"sh", "-c", R"(exec "$@" 2>"$0")", errors} + run.command(board.loginOptions()));
        QVERIFY(run.waitUntilUnderWay());
        const auto clean = QStringList{"clean", "--force"} + board.loginOptions();
        VERIFY_CONTAINS(runJetbench(clean).errors, "A run is in progress");

        sendSignal(run.agent(), SIGSTOP);
        QVERIFY(waitForText(errors, "The board has sent no data"));
        workstation.signal(SIGINT);
        QVERIFY(waitForText(errors, "Stopping. Press Ctrl+C again"));
        VERIFY_STATUS(workstation.finish(), 1);
        VERIFY_CONTAINS(QString(readText(errors)), "jetbench clean --force");
        VERIFY_STATUS(runJetbench(clean), 0);
        for (const auto id : {run.workload(), run.stray(), run.agent(), run.watchdog()}) {
            WAIT_FOR(!isAlive(id));
        }
    }

    void aSecondRunIntoTheSameFileIsRefused()
    {
        const LoopbackSshd board;
        const LoopbackSshd other;
        HeldRun run(board);
        Child first(run.command(board.loginOptions()));
        QVERIFY(run.waitUntilUnderWay());
        const auto second = runProgram(run.command(other.loginOptions() << "--force"));
        VERIFY_STATUS(second, 2);
        VERIFY_CONTAINS(second.errors, "Another JetBench is writing to it");
        run.release();
        VERIFY_STATUS(first.finish(), 0);
        QVERIFY(run.holdsTheJournalOnce());
    }

    void theJournalStaysUnlessItsCopyIsWhole_data() { addRowsNamed({"overwritten", "removed"}); }

    void theJournalStaysUnlessItsCopyIsWhole()
    {
        const LoopbackSshd board;
        HeldRun run(board);
        Child workstation(run.command(board.loginOptions()));
        QVERIFY(run.waitUntilUnderWay());
        if (QTest::currentDataTag() == QString("overwritten")) {
            writeText(run.path(), "other text\n");
        } else {
            QFile::remove(run.path());
        }
        run.release();
        const auto outcome = workstation.finish();
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.errors, "changed or removed it during the run. The board keeps the run");
        QFile::remove(run.path());
        VERIFY_STATUS(runProgram(run.collectCommand(board.loginOptions())), 0);
        QVERIFY(run.holdsTheJournalOnce());
    }

    void aKilledWorkstationsRunIsCollected_data() { addRowsNamed({"while it goes on", "after its end"}); }

    void aKilledWorkstationsRunIsCollected()
    {
        const LoopbackSshd board;
        HeldRun run(board);
        Child workstation(run.command(board.loginOptions()));
        QVERIFY(run.waitUntilUnderWay());
        VERIFY_CONTAINS(runProgram(run.collectCommand(board.loginOptions())).errors, "Another JetBench is writing");
        workstation.signal(SIGKILL);
        workstation.finish();
        writeText(run.path(), readText(run.path()).chopped(7)); // As if in the middle of a write.
        appendLabel(run.path().toStdString(), {"Named meanwhile"});

        const auto before = readText(run.path());
        const LoopbackSshd other;
        VERIFY_CONTAINS(runProgram(run.collectCommand(other.loginOptions())).errors, "does not have this run");
        QCOMPARE(readText(run.path()), before);

        if (QTest::currentDataTag() == QString("after its end")) {
            run.release();
            WAIT_FOR(!isAlive(run.watchdog()));
        }
        Child collector(run.collectCommand(board.loginOptions()));
        WAIT_FOR(QFileInfo(run.path()).size() > before.size());
        run.release();
        VERIFY_STATUS(collector.finish(), 0);
        QVERIFY(run.holdsTheJournalOnce());
        QVERIFY(!load(run.path()).damage);
        QCOMPARE(load(run.path()).label.name, "Named meanwhile");
        WAIT_FOR(!isAlive(run.stray()));
    }

    void collectingNeverHarmsAnotherFile_data() { addRowsNamed({"a line", "no line end"}); }

    void collectingNeverHarmsAnotherFile()
    {
        const QByteArray text = QTest::currentDataTag() == QString("a line") ? "precious\n" : "precious";
        const auto path = writeText(scratchPath("notes"), text);
        VERIFY_STATUS(runJetbench({"collect", path, "--board", "local"}), 2);
        QCOMPARE(readText(path), text);
    }

    void aFullDiskHereLeavesTheRunOnTheBoard()
    {
        const LoopbackSshd board;
        HeldRun run(board);
        const auto outcome =
            runJetbench(QStringList{"run", "--plan", run.plan(), "-o", "/dev/full", "--force"} + board.loginOptions());
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.errors, "No space left on device. The run continues on the board");
        Child collector(run.collectCommand(board.loginOptions()));
        QVERIFY(run.waitUntilUnderWay());
        run.release();
        VERIFY_STATUS(collector.finish(), 0);
        QVERIFY(run.holdsTheJournalOnce());
    }

    void aFullDiskThereStopsTheRunAndSaysSo()
    {
        if (!LoopbackSshd::canMount()) {
            QSKIP("It takes the right to mount a small disk.");
        }
        const LoopbackSshd board({.mountOptions = "size=256m"});
        HeldRun run(board);
        Child workstation(run.command(board.loginOptions()));
        QVERIFY(run.waitUntilUnderWay());
        runProgram({"dd", "if=/dev/zero", "bs=1M", "count=256", "of=" + board.agentFolder() + "/filler"});
        const auto outcome = workstation.finish();
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.errors, "No space left on device. Free some space");
        QCOMPARE(load(run.path()).interruptionCause, "journal-unwritable");
        QVERIFY(!isAlive(run.workload()) && !isAlive(run.stray()));

        runProgram({"dd", "if=/dev/zero", "bs=4k", "count=999", "of=" + board.agentFolder() + "/filler2"});
        const auto next = runProgram(run.command(board.loginOptions() << "--force"));
        VERIFY_STATUS(next, 1);
        VERIFY_CONTAINS(next.errors, "No space left");
        QVERIFY(load(run.path()).interruptionCause);
    }

    void aClockThatJumpsChangesNoTime()
    {
        // The dynamically linked build of the agent, since nothing can be preloaded into the static one.
        const auto offset = writeText(scratchPath("offset"), "+0");
        const QStringList faked{"env", "LD_PRELOAD=" + systemLibrary("faketime/libfaketimeMT.so.1"),
                                "FAKETIME_TIMESTAMP_FILE=" + offset, "FAKETIME_NO_CACHE=1",
                                "FAKETIME_DONT_FAKE_MONOTONIC=1"};
        const LoopbackSshd board;
        HeldRun remote(board);
        HeldRun alone(board);
        Child workstation(faked + remote.command(board.loginOptions()));
        Child agent(faked + QStringList{agentPath("dynamic"), "run", alone.plan(), "-o", alone.path()});
        QVERIFY(remote.waitUntilUnderWay() && waitForText(alone.path(), "steps"));
        for (const auto* jump : {"+400d", "-9000d"}) {
            writeText(offset + ".new", jump);
            QCOMPARE(rename(qPrintable(offset + ".new"), qPrintable(offset)), 0);
            QVERIFY(std::abs(runProgram(faked + QStringList{"date", "+%Y"}).output.toInt() -
                             QDate::currentDate().year()) >= 1);
            QVERIFY(remote.waitForMore() && remote.waitForMore() && alone.waitForMore() && alone.waitForMore());
        }
        for (const auto& [run, program] : {std::pair(&remote, &workstation), {&alone, &agent}}) {
            run->release();
            VERIFY_STATUS(program->finish(), 0);
            const auto recording = load(run->path());
            QVERIFY(!recording.damage && recording.lostLinks == 0 && recording.durationS < 3600);
        }
    }

    void theAgentSamplesThroughThrashingAndOutlivesTheWorkload()
    {
        const MemoryLimit limit(160);
        if (!limit.isMade()) {
            QSKIP("It takes the right to make a memory control group.");
        }
        // Everything of the session shares the limit. The file is not in /tmp, which may be memory.
        const LoopbackSshd board(
            {.shell = writeScript(scratchPath("shell"), "echo $$ >" + limit.members().toUtf8() + R"(; exec sh "$@")")});
        const QTemporaryDir folder(TESTS_BUILD_FOLDER "/thrash-XXXXXX");
        const auto path = scratchPath("run.jbench");
        const auto outcome = runJetbench(
            QStringList{"run", "-o", path} + board.loginOptions() +
            QStringList{"--", "/usr/bin/python3", fixturePath("stand-ins/thrash.py"), folder.filePath("pages")});
        VERIFY_STATUS(outcome, 1);
        const auto recording = load(path);
        QVERIFY(recording.end && !recording.damage);
        VERIFY_CONTAINS(outcomeOf(recording), "killed");
        QCOMPARE(*recording.log[0], "oom_score_adj 1000");
        const auto* faults = recording.findChannel("case.faults");
        QVERIFY(faults != nullptr && faults->trace.extent(0, faults->trace.size()).value_or(Extent()).max > 10);
        QVERIFY(recording.meanOf("ram.used", recording.runs.at(0).range, 5));
    }
};

const bool hasDyingTest = addSuite<DyingTest>("dying");

} // namespace
} // namespace jetbench::test

#include "dying_test.moc"
