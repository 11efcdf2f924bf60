#include "gui/views/common/entry_list.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

namespace jetbench::test {
namespace {

QString shelve(const GeneratedRecording& recording, const QByteArray& day)
{
    return writeText(library::folder() + '/' + day + ".jbench", recording.text().replace("2026-03-04", day));
}

QString rowsOf(const WindowDriver& user)
{
    const auto& list = user.find<QListWidget>("recordings");
    QStringList rows;
    for (int row = 0; row < list.count(); ++row) {
        rows.append(list.item(row)->text());
    }
    return rows.join('\n');
}

QString cellOf(const WindowDriver& user, const char* table, int row, int column)
{
    return user.find<QTableView>(table).model()->index(row, column).data().toString();
}

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QDir(library::folder()).removeRecursively(); }

    void recordingsAreListedNewestFirstAndFound()
    {
        shelve(generatedComparison("Nano"), "2026-05-02");
        shelve(generatedRepeats({4}, {.model = "tiny-mlp", .targets = {cpuFp32}}), "2026-05-01");
        writeText(library::folder() + "/other.jbench", "no recording");
        const auto* expected =
            "resnet18 inference, batch 1, 10.0 ms per step · GPU FP16, 2026-05-02 05:06 · generated\n"
            "tiny-mlp inference, batch 1, 4.00 ms per step · CPU, 2026-05-01 05:06 · generated";
        {
            WindowDriver user;
            WAIT_FOR(rowsOf(user) == expected);
            user.type("search", "NANO 05-02");
            QCOMPARE(rowsOf(user).section(' ', 0, 0), "resnet18");
            user.type("search", "nano tiny");
            QCOMPARE(rowsOf(user) + user.text("libraryHint"), "No recording matches all of these words.");
        }
        QCOMPARE(library::list().at(1).headline, "4.00 ms per step · CPU");
        shelve(generatedRepeats({5, 5}), "2026-05-01");
        QCOMPARE(library::list().at(1).headline, ""); // The index does not speak for a changed file.
    }

    void aNameAndANoteStayWithTheFile_data() { addRowsNamed({"whole", "cut"}); }

    void aNameAndANoteStayWithTheFile()
    {
        const auto path = shelve(generatedComparison(), "2026-05-02");
        const auto before = readText(path).chopped(QTest::currentDataTag() == QString("cut") ? 9 : 0);
        writeText(path, before);
        WindowDriver user;
        WAIT_FOR(!rowsOf(user).isEmpty());
        user.clickRow("recordings", 0);
        WAIT_FOR(user.text("verdict").startsWith("GPU FP16"));
        user.find<QListWidget>("recordings").setFocus();
        user.press(Qt::Key_F2);
        user.type("name", QString(121, 'x'));
        QVERIFY(!user.find<QPushButton>("saveLabel").isEnabled());
        user.type("name", "<b>=1+1");
        user.type("note", "fan \"off\"");
        QVERIFY(user.click("saveLabel"));
        WAIT_FOR(user.text("title") == "<b>=1+1");
        QVERIFY(rowsOf(user).startsWith("<b>=1+1, resnet18 inference") && rowsOf(user).endsWith("fan \"off\""));
        QVERIFY(readText(path).startsWith(before));
        const auto report = runJetbench({"report", path, "--json"}).json();
        QCOMPARE(report["note"], "fan \"off\"");
        QCOMPARE(report["complete"], QTest::currentDataTag() == QString("whole"));
    }

    void deletingMovesToTheTrash()
    {
        const auto path = shelve(generatedComparison(), "2026-05-02");
        WindowDriver user;
        WAIT_FOR(!rowsOf(user).isEmpty());
        user.clickRow("recordings", 0);
        WAIT_FOR(user.workspace().shownPath() == path);
        user.find<QListWidget>("recordings").setFocus();
        user.press(QKeySequence::Delete);
        WAIT_FOR(rowsOf(user).isEmpty() && user.text("title") == "This computer");
        QVERIFY(!QFile::exists(path));
        QVERIFY(QFile::exists(QDir::homePath() + "/.local/share/Trash/files/2026-05-02.jbench"));
    }

    void aFileFromElsewhereIsRemembered()
    {
        const auto path = generatedComparison().save();
        {
            WindowDriver user;
            user.drop({path});
            WAIT_FOR(rowsOf(user).contains("ms per step"));
        }
        QCOMPARE(library::list().at(0).path, path);
        QFile::remove(path);
        QVERIFY(library::list().isEmpty());
    }

    void aRecordingOutOfViewLeavesTheMemory()
    {
        WindowDriver user;
        user.workspace().open(generatedComparison().save());
        WAIT_FOR(!user.workspace().shownPath().isEmpty());
        const std::weak_ptr opened = user.workspace().shown();
        user.workspace().connectTo("local");
        WAIT_FOR(opened.expired());
    }

    void runningAgainShowsTheWholeCommandFirst()
    {
        const auto path = scratchPath("first.jbench");
        VERIFY_STATUS(runJetbench({"run", "--board", "local", "-o", path, "--env", "A=b", "--", "echo", "a b"}), 0);
        WindowDriver user;
        user.drop({path});
        WAIT_FOR(user.workspace().shownPath() == path);
        user.press(QKeySequence("Ctrl+Shift+R"));
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("planText").toPlainText(), R"(A="b" echo "a b")");
        QVERIFY(!user.workspace().isRunUnderWay() && user.click("confirmRun"));
        WAIT_FOR(rowsOf(user).count("no steps") == 2);
        QVERIFY(load(user.workspace().shownPath()).plan() == load(path).plan() && user.workspace().shownPath() != path);
    }

    void tickedRecordingsAreComparedAndShared()
    {
        shelve(generatedRepeats({10, 10, 10}), "2026-05-01");
        shelve(generatedRepeats({5, 5, 5}, {.model = "resnet50", .targets = {cpuFp32}}), "2026-05-02");
        WindowDriver user;
        WAIT_FOR(rowsOf(user).count("ms per step") == 2);
        user.tickRow("recordings", 0);
        QCOMPARE(user.text("compare"), "Select one more");
        QTest::keyClick(&user.find<QListWidget>("recordings"), Qt::Key_Down);
        QTest::keyClick(&user.find<QListWidget>("recordings"), Qt::Key_Space);
        QVERIFY(user.click("compare"));
        WAIT_FOR(user.text("comparisonVerdict").startsWith("B (resnet50 inference, batch 1) is faster than A"));
        QCOMPARE(cellOf(user, "matches", 1, 6), "2.00");
        QCOMPARE(cellOf(user, "differences", 0, 2), "resnet50");

        QVERIFY(user.click("makeBaseline1"));
        WAIT_FOR(user.text("comparisonVerdict").startsWith("B (resnet18 inference, batch 1) is slower than A"));
        QVERIFY(user.click("overlaidTab"));
        auto& overlay = user.find<TimelineView>("overlay");
        WAIT_FOR(overlay.drawnPointCount("latency") >= 2 * 3 * 4);
        const auto whole = overlay.visibleRange();
        user.choose("alignment", "CPU");
        VERIFY_NEAR(overlay.visibleRange().lengthS(), whole.lengthS() / 3, 1e-3);

        QVERIFY(user.click("shareComparison") && user.click("copyMarkdown"));
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "| B | slower | 10.0 |");
        QVERIFY(user.click("saveHtml"));
        const auto report = scratchPath("report");
        user.find<QLineEdit>("fileNameEdit").setText(report);
        QMetaObject::invokeMethod(&user.find<QFileDialog>(), "accept");
        WAIT_FOR(user.text("shareMessage") == "Saved report.html");
        QCOMPARE(readText(report + ".html").count("<img"), 2);
    }

    void theShareDialogLeavesOutNamesOnRequest()
    {
        const auto path = generatedComparison().save();
        appendLabel(path.toStdString(), {"Run", "From /home/walrus/net.py"});
        WindowDriver user;
        user.drop({path});
        QVERIFY(user.click("share") && user.click("copyMarkdown"));
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "walrus");
        QVERIFY(user.click("anonymous") && user.click("copyMarkdown"));
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "Note: From net.py\n");
    }
};

const bool hasLibraryTest = addSuite<LibraryTest>("library");

} // namespace
} // namespace jetbench::test

#include "library_test.moc"
