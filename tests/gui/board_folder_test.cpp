#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/held_run.h"

#include <csignal>
#include <unistd.h>

namespace jetbench::test {
namespace {

Outcome runOn(const LoopbackSshd& board, const QStringList& command = {"true"})
{
    const auto plan = QJsonDocument(QJsonArray{QJsonObject{{"command", QJsonArray::fromStringList(command)}}});
    return runJetbench(QStringList{"run", "-o", scratchPath("run.jbench"), "--plan",
                                   writePlan(R"("idle_s": 0, "cases": )" + plan.toJson())} +
                       board.loginOptions());
}

QString writeAged(const QString& path, qint64 mib, int days)
{
    QFile file(writeText(path, {}));
    file.open(QIODevice::ReadWrite);
    file.resize(mib * 1024 * 1024);
    for (const auto time : {QFile::FileAccessTime, QFile::FileModificationTime}) {
        file.setFileTime(QDateTime::currentDateTime().addDays(-days), time);
    }
    return path;
}

class BoardFolderTest : public QObject {
    Q_OBJECT

private slots:
    void aBrokenAgentIsReplaced_data() { addRowsNamed({"empty", "half", "damaged"}); }

    void aBrokenAgentIsReplaced()
    {
        const LoopbackSshd board;
        VERIFY_STATUS(runOn(board), 0);
        const auto path = QDir(board.agentFolder() + "/agents").entryInfoList(QDir::Files).at(0).filePath();
        const auto whole = readText(path);
        const auto half = whole.left(whole.size() / 2);
        QFile::remove(path);
        writeScript(path, {});
        writeText(path, QMap<QString, QByteArray>{
                            {"half", half}, {"damaged", half.leftJustified(whole.size(), 0)}}[QTest::currentDataTag()]);
        VERIFY_STATUS(runOn(board), 0);
        QVERIFY(readText(path) == whole);
    }

    void aFolderThatWillNotDoIsExplained_data() { addRowsNamed({"noexec", "size=1m", "ro"}); }

    void aFolderThatWillNotDoIsExplained()
    {
        if (!LoopbackSshd::canMount()) {
            QSKIP("It takes the right to mount a disk.");
        }
        const LoopbackSshd board({.mountOptions = QTest::currentDataTag()});
        const auto outcome = runOn(board);
        VERIFY_STATUS(outcome, 1);
        const QMap<QString, QString> causes{
            {"noexec", "Permission denied"}, {"size=1m", "No space left"}, {"ro", "Read-only"}};
        VERIFY_CONTAINS(outcome.errors, causes[QTest::currentDataTag()]);
        VERIFY_CONTAINS(outcome.errors, "make ~/.jetbench a link");
        QVERIFY(QDir(board.agentFolder() + "/agents").entryList(QDir::Files).isEmpty());
    }

    void itIsClosedToOthers()
    {
        const LoopbackSshd board({.shell = writeScript(scratchPath("shell"), R"(umask 0; exec sh "$@")")});
        QDir(board.agentFolder()).removeRecursively();
        VERIFY_STATUS(runOn(board), 0);
        const auto runs = board.agentFolder() + "/runs";
        VERIFY_STATUS(runProgram({"chmod", "777", runs}), 0);
        VERIFY_STATUS(runOn(board), 0);
        QCOMPARE(runProgram({"find", board.agentFolder(), "-maxdepth", "1", "-perm", "/077"}).output, "");
        if (geteuid() == 0) {
            for (const auto& folder : {runs, board.agentFolder() + "/agents"}) {
                QCOMPARE(chown(qPrintable(folder), 65534, 65534), 0);
                VERIFY_CONTAINS(runOn(board).errors, QFileInfo(folder).fileName() +
                                                         (folder == runs ? "\" on the board. It" : "") +
                                                         " belongs to another account");
            }
        }
    }

    void whatWasUsedLongestAgoGoesFirst()
    {
        const LoopbackSshd board({.environment = "JETBENCH_LIMIT_MIB=1000"});
        QDir(board.agentFolder()).removeRecursively();
        const auto folder = board.agentFolder();
        const QStringList gone{writeAged(folder + "/files/old", 400, 30),
                               writeAged(folder + "/runners/a/runner", 400, 20),
                               writeAged(folder + "/scratch/x/left", 1, 0)};
        const QStringList kept{writeAged(folder + "/engines/recent.engine", 400, 2),
                               writeAged(folder + "/runs/a.jbench", 300, 99),
                               writeAged(folder + "/users-own", 5000, 999)};
        VERIFY_STATUS(runOn(board), 0);
        const auto exists = [](const QString& path) { return QFile::exists(path); };
        QVERIFY(std::ranges::none_of(gone, exists) && std::ranges::all_of(kept, exists));

        const auto newer = writeAged(folder + "/runs/b.jbench", 800, 1);
        VERIFY_STATUS(runOn(board), 0);
        QVERIFY(exists(newer) && !exists(folder + "/runs/a.jbench"));
    }

    void aJournalHasItsLimitToo()
    {
        const LoopbackSshd board({.environment = "JETBENCH_LIMIT_MIB=1"});
        QDir(board.agentFolder()).removeRecursively();
        const auto outcome = runOn(board, {"sh", "-c", "yes $(printf %01900d 0) | head -n 900; sleep 600"});
        VERIFY_STATUS(outcome, 130);
        VERIFY_CONTAINS(outcome.output, "reached the limit of 1 MiB");
    }

    void aSecondRunIsTurnedAway()
    {
        // Two accounts of one board have their own homes, and share the lock.
        const auto lock = "JETBENCH_LOCK=" + writeText(scratchPath("lock"), {});
        const auto shell = writeScript(scratchPath("shell"), "export " + lock.toUtf8() + R"(; exec sh "$@")");
        const LoopbackSshd first({.shell = shell});
        const LoopbackSshd second({.shell = shell});
        HeldRun run(first);
        Child workstation(run.command(first.loginOptions()));
        QVERIFY(run.waitUntilUnderWay());
        const auto refused = runOn(second);
        VERIFY_STATUS(refused, 1);
        VERIFY_CONTAINS(refused.errors, "The board is busy with another run. The account ");
        QVERIFY(!refused.errors.contains("with the run"));
        VERIFY_CONTAINS(runOn(first).errors, " s, with the run " + toQString(load(run.path()).header.runId));
        VERIFY_STATUS(runJetbench(QStringList{"watch", "--duration", "0.1", "-o", scratchPath("watch.jbench")} +
                                  second.loginOptions()),
                      0);
        run.release();
        VERIFY_STATUS(workstation.finish(), 0);
        VERIFY_STATUS(runOn(second), 0);
    }

    void startingTwiceStartsOnce()
    {
        const auto counter = scratchPath("starts");
        const auto job =
            writeText(scratchPath("job"), R"({"run": "twice", "plan": {"version": 1, "idle_s": 0, "cases": [
            {"command": ["sh", "-c", "echo started >>$0", ")" +
                                              counter.toUtf8() + R"("]}]}})");
        for (int attempt = 0; attempt < 2; ++attempt) {
            VERIFY_STATUS(Child(agentCommand({"start"}), job).finish(), 0);
            VERIFY_CONTAINS(runProgram(agentCommand({"follow", "twice", "0"})).output, R"("k":"end")");
        }
        QCOMPARE(readText(counter), "started\n");
    }

    void oneActionRemovesEverythingOfOursAndNothingElse()
    {
        const LoopbackSshd board;
        const auto clean = QStringList{"clean"} + board.loginOptions();
        HeldRun run(board);
        Child workstation(run.command(board.loginOptions()));
        QVERIFY(run.waitUntilUnderWay());
        VERIFY_CONTAINS(runJetbench(clean + QStringList{"--force"}).errors, "A run is in progress");
        workstation.signal(SIGKILL);
        workstation.finish();
        run.release();
        WAIT_FOR(!isAlive(run.watchdog()));
        VERIFY_CONTAINS(runJetbench(clean).errors, "nobody has collected");

        const auto own = writeText(board.agentFolder() + "/users-own", "precious");
        VERIFY_STATUS(runJetbench(clean + QStringList{"--force"}), 0);
        QCOMPARE(QDir(board.agentFolder()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList{"users-own"});
        QVERIFY(QFile::exists(runnerCacheFolder())); // The folder had a link to it.
        QFile::remove(own);
        VERIFY_STATUS(runJetbench(clean), 0);
        QVERIFY(QDir(board.home()).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
    }
};

const bool hasBoardFolderTest = addSuite<BoardFolderTest>("board_folder");

} // namespace
} // namespace jetbench::test

#include "board_folder_test.moc"
