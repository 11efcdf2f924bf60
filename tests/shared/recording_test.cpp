#include "shared/base/line_splitter.h"
#include "shared/protocol/plan/run_request.h"
#include "shared/recording/recording_file.h"
#include "shared/recording/recording_reader.h"
#include "shared/report/report_json.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"

#include <nlohmann/json.hpp>

#include <numeric>

namespace jetbench::test {
namespace {

Recording readFrom(const QByteArray& content)
{
    return load(writeText(scratchPath("some.jbench"), content));
}

QString reportOf(const Recording& recording)
{
    return toQString(reportJson(recording, analyse(recording)));
}

/// What the line adds to a recording with one channel and one open run, or why it is refused.
QString effectOfLine(const QByteArray& line)
{
    static const auto beginning = GeneratedRecording(RunRequest{.model = "resnet18"}.plan())
                                      .channel("ram.used", "MiB", {1})
                                      .run(0, {10})
                                      .text()
                                      .split('\n');
    RecordingReader reader;
    for (const auto& earlier : beginning.first(beginning.size() - 2)) {
        reader.readLine(earlier.toStdString());
    }
    auto effect = failureOf([&] { reader.readLine(line.toStdString()); });
    const auto& recording = reader.recording();
    for (const auto& series : {recording.series(recording.channels.at(0)), recording.runs.at(0).stepsMs}) {
        for (std::size_t index = 0; index < series.size(); ++index) {
            effect += QString::asprintf(" %a:%a", series.timesS[index], series.trace.values()[index]);
        }
    }
    return effect + QString::asprintf(" until %a", recording.durationS);
}

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void stepsKeepTheirTimesAndPhases()
    {
        const auto recording = GeneratedRecording(RunRequest{.model = "resnet18"}.plan()).run(1, {10, 30}).read();
        const auto& run = recording.runs.at(0);
        QCOMPARE(run.caseIndex, 1U);
        QCOMPARE(run.stepsMs.size(), 4U);
        QCOMPARE(run.firstMeasuredStep(), 2U);
        QCOMPARE(run.measuredStepsMs()[1], 30.0F);
        QCOMPARE(run.stepsMs.timesS[3], 0.74);
        QCOMPARE(run.phases.back().range.startS, 0.7);
        QCOMPARE(run.phases.back().range.endS, 0.74);
    }

    void everyVersionOpensWhole_data()
    {
        addRowsNamed({"recording-v1", "recording-v1-runtimes", "recording-v2", "recording-v2-search",
                      "recording-v2-pipeline", "recording-v2-tokens", "recording-v2-probes"});
    }

    void everyVersionOpensWhole()
    {
        // Real steps on an x86-64 CPU, but TensorRT's are the stand-in's. The first one's board and sensors are
        // the tree in tests/boards/agx-orin.tree.
        const auto stem = fixturePath("formats/") + QTest::currentDataTag();
        const auto recording = load(stem + ".jbench");
        QVERIFY(!recording.damage);
        const auto withoutIds =
            toQString(reportJson(recording, analyse(recording))).remove(QRegularExpression(R"( \(PID \d+\))"));
        const auto report = nlohmann::json::parse(withoutIds.toStdString());
        // Later releases may add fields, but each one that the version had must keep its value. The verdict
        // is prose, and findings have since added the ids of processes.
        const auto now = report.flatten();
        const auto then = nlohmann::json::parse(readText(stem + ".report.json").toStdString()).flatten();
        QVERIFY(then.size() > 100);
        for (const auto& [field, value] : then.items()) {
            QVERIFY2(value.is_null() || field == "/verdict" || (now.contains(field) && now.at(field) == value),
                     field.c_str());
        }
    }

    void aFileThatWentThroughAnEditorReadsTheSame()
    {
        const auto clean = generatedComparison();
        const auto edited = "\xEF\xBB\xBF" + clean.text().replace("\n", "\r\n\r\n").trimmed();
        QCOMPARE(reportOf(readFrom(edited)), reportOf(clean.read()));
    }

    void unknownKindsAndFieldsAreSkipped()
    {
        const auto clean = generatedComparison();
        auto later =
            clean.text().replace(R"("k":)", R"("novelty":[1],"k":)").replace(R"("runtime":)", R"("x":1,"runtime":)");
        later.insert(later.indexOf('\n') + 1, "{\"k\":\"from-the-future\"}\n");
        QCOMPARE(reportOf(readFrom(later)), reportOf(clean.read()));
    }

    void aFileCutAnywhereOpensUpToTheCut()
    {
        const auto whole = generatedComparison().text();
        std::size_t mostRuns = 0;
        for (auto size = whole.indexOf('\n'); size < whole.size() - 2; size += 97) {
            const auto recording = readFrom(whole.left(size));
            QVERIFY(recording.damage);
            QVERIFY(recording.runs.size() >= mostRuns);
            mostRuns = recording.runs.size();
            VERIFY_CONTAINS(reportOf(recording), R"("complete": false)");
        }
        QCOMPARE(mostRuns, 3U);
    }

    void damageIsNamed_data()
    {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QString>("message");
        const auto row = [](const QByteArray& line, const char* message) { QTest::newRow(message) << line << message; };
        row("garbage", "not a JetBench record");
        row(R"({"k":"samples","rows":[[7,0,1]]})", "never declared");
        row(R"({"k":"samples","rows":[[0,900000,1,2]]})", "wrong length");
        row(R"({"k":"samples","rows":[[0,0,1]]})", "back in time");
        row(R"({"k":"steps","t":0,"dt":[0],"ns":[1]})", "outside of one");
        row(R"({"k":"case","t":0,"case":"other"})", "not in the plan");
        row(R"({"k":"board","t":0,"model":3})", "wrong type");
        row(R"({"k":"x","y":)" + QByteArray(100, '[') + QByteArray(100, ']') + '}', "limit of 16 levels");
        row(R"({"k":"channels","group":1,"channels":[{})" + QByteArray(",{}").repeated(4096) + "]}", "limit of 4096");
        row(R"({"n":9,"k":"workstation","board":"elsewhere"})", "the workstation's to write");
        row(QByteArray(LineSplitter::maximumLineBytes + 1, 'x'), "limit of 4 MiB");
    }

    void damageIsNamed()
    {
        QFETCH(const QByteArray, line);
        QFETCH(const QString, message);
        const auto recording = readFrom(GeneratedRecording({}).channel("ram.used", "MiB", {1, 2}).text() + line + '\n');
        VERIFY_CONTAINS(recording.damage.value_or(Problem()).text(), "damaged at line 6");
        VERIFY_CONTAINS(recording.damage.value_or(Problem()).text(), message);
        QCOMPARE(recording.channels.at(0).trace.size(), 2U);
    }

    void scannedNumbersAreJudgedAsJsonIs()
    {
        const QByteArrayList replacements{"",
                                          "0",
                                          "-",
                                          "null",
                                          ".5",
                                          "e1",
                                          ",",
                                          "[",
                                          "]",
                                          "}",
                                          " ",
                                          "/",
                                          ":",
                                          "99999999999999999",
                                          "9999999999999999999"};
        for (const QByteArray line : {R"({"n":9,"k":"samples","rows":[[0,900000,-17],[0,910000,null]]})",
                                      R"({"n":9,"k":"steps","t":900000,"dt":[0,25],"ns":[7,300],"run":0})"}) {
            ScannedLines scanned;
            scanned.add(line.toStdString());
            scanned.add(' ' + line.toStdString());
            QVERIFY(scanned.lines()[0].kind != ScannedLines::Kind::Text);
            QVERIFY(scanned.lines()[1].kind == ScannedLines::Kind::Text);
            QVERIFY(effectOfLine(line) != effectOfLine(""));
            for (qsizetype at = 0; at <= line.size(); ++at) {
                for (const auto& replacement : replacements) {
                    const auto changed = line.left(at) + replacement + line.mid(at + 1);
                    QVERIFY2(effectOfLine(changed) == effectOfLine(' ' + changed), changed.constData());
                }
            }
        }
    }

    void aLongFileKeepsItsOrderUpToItsDamage()
    {
        constexpr int rowCount = 200'000; // 11 MB, so that a second thread scans and the columns move.
        auto text = GeneratedRecording({}).channel("ram.used", "MiB", {0}).text();
        for (int row = 1; row < rowCount; ++row) {
            const auto number = QByteArray::number(row);
            text += R"({"n":)" + number + R"(,"k":"samples","rows":[[0,)" + number + "000," + number + "]]}\n";
        }
        const auto recording = readFrom(text + "garbage\n" + text);
        VERIFY_CONTAINS(recording.damage.value_or(Problem()).text(), "damaged at line 200005");
        const auto& trace = recording.channels.at(0).trace;
        std::vector<float> expected(rowCount);
        std::iota(expected.begin(), expected.end(), 0.0F);
        QVERIFY(std::ranges::equal(trace.values(), expected));
        QVERIFY((trace.extent(5, 150'000) == Extent{5, 149'999}));
    }

    void whatIsNoRecordingIsRefused()
    {
        VERIFY_CONTAINS(failureOf([] { readFrom(""); }), "empty");
        VERIFY_CONTAINS(failureOf([] { readFrom("RAM 1/2MB\n"); }), "not a JetBench record");
        VERIFY_CONTAINS(failureOf([] { load(scratchPath("absent.jbench")); }), "No such file");
        VERIFY_CONTAINS(failureOf([] { load(QDir::homePath()); }), "Is a directory");
        VERIFY_CONTAINS(failureOf([] { readFrom(R"({"k":"header","format":"jetbench","version":99})"); }),
                        "Update JetBench");
    }

    void theHeadAloneGivesPlanBoardAndDate()
    {
        const auto head = loadRecordingHead(generatedComparison().save().toStdString());
        QCOMPARE(head.plan().cases.size(), 3U);
        QCOMPARE(head.boardLabel(), "Generated board");
        QVERIFY(head.workstation.date && !head.end);
    }
};

const bool hasRecordingTest = addSuite<RecordingTest>("recording");

} // namespace
} // namespace jetbench::test

#include "recording_test.moc"
