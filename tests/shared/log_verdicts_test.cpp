#include "gui/library/log_import.h"
#include "shared/analysis/results.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/step_pattern.h"
#include "shared/report/report_text.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"

namespace jetbench::test {
namespace {

Recording importedLog(const QByteArray& text)
{
    static const auto log = scratchPath("pasted.log");
    LogImport{"pasted.log"}.fromFile(writeText(log, text), log + ".jbench");
    return load(log + ".jbench");
}

/// These are written after the pattern of public reports. None is a capture.
QByteArray caseLog(const QString& name)
{
    return readText(fixturePath("logs/cases/" + name));
}

std::string reportOnLog(const QByteArray& text)
{
    const auto recording = importedLog(text);
    return reportText(recording, analyse(recording));
}

/// "gpu-unused likely, limit cpu-core".
QString verdictOnLog(const QByteArray& text)
{
    const auto findings = analyse(importedLog(text)).findings;
    const auto* noFinding = findings.isHealthy == true ? "healthy" : "no verdict";
    return toQString(joinNonEmpty({findings.ranked.empty() ? noFinding
                                                           : std::string(findings.ranked[0].id) + ' ' +
                                                                 std::string(nameOf(findings.ranked[0].confidence)),
                                   findings.bottlenecks.empty() ? "" : std::string(findings.bottlenecks[0].id)},
                                  ", limit "));
}

QByteArray nanoLine(const QByteArray& cores, const QByteArray& gpu, const QByteArray& emc = "20%@1600")
{
    return "RAM 2000/3964MB SWAP 0/1982MB CPU [" + cores + "] EMC_FREQ " + emc + " GR3D_FREQ " + gpu +
           " CPU@45C GPU@44C POM_5V_IN 6000/6000\n";
}

QByteArray withPrefixes(const QByteArray& text, const QString& prefix)
{
    QByteArray result;
    int second = 10;
    for (const auto& line : text.trimmed().split('\n')) {
        result += prefix.arg(second += 2).toUtf8() + " robot unit[812]: " + line + '\n';
    }
    return result;
}

class LogVerdictsTest : public QObject {
    Q_OBJECT

private slots:
    void aKnownCaseGetsItsRightValue_data()
    {
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<QStringList>("parts");
        const auto row = [](const char* name, const char* verdict, const QStringList& parts) {
            QTest::newRow(name) << verdict << parts;
        };
        row("gpu-idle-one-core.log", "gpu-unused likely, limit cpu-core",
            {"at 0%, while one core is at 100%", "Jetson TX2"});
        row("xavier-hot-big-drop.log", "thermal-throttle likely, limit gpu",
            {"4.0 to 9.0 s", "92 °C", "from 1190 MHz to 729 MHz"});
        row("xavier-hot-throughout.log", "thermal-throttle likely, limit gpu", {"Throughout", "94 °C", "about 89 °C"});
        row("xavier-hot-control.log", "thermal-throttle likely, limit gpu", {"4.0 to 9.0 s"});
        row("orin-gpu-at-floor.log", "clock-scaling likely, limit waiting",
            {"305 MHz of its 1300 MHz, at 38% load", "4 of 12 cores are off"});
        row("nano-swap-full.log", "memory-pressure likely, limit memory", {"RAM is 99% full, and swap 100%"});
        row("nano-swapping.log", "memory-pressure likely, limit memory", {"was swapping"});
        row("trtexec-enqueue-bound.log", "enqueue-bound likely, limit launches",
            {"20.1 ms to enqueue a step, compared with 20.0 ms", "--useCudaGraph"});
        row("trtexec-copy-bound.log", "copy-bound likely, limit memory-bandwidth",
            {"computes for 3.02 ms, and the host waits 7.02 ms"});
        row("trtexec-four-streams.log", "no verdict, limit gpu", {"500 queries/s"});
        row("trtexec-dla-fallback.log", "dla-fallback certain, limit gpu", {"takes 200 ms", "6 layers fell back"});
        row("jtop-3.csv", "power-mode likely, limit gpu",
            {"3 samples read", "Mode 5W", "GPU load: 99%", "Power: 4100 mW"});
        row("jtop-4.csv", "memory-pressure likely, limit memory", {"RAM is 98% full, and swap 90%", "Orin Nano"});
        row("llama-bench.md", "no verdict", {"prompt 500 and generation 20.0 tokens/s"});
        row("deepstream-perf.log", "slow-decay likely", {"from 20.0 ms (50.0 per second) to 100 ms"});
        row("ultralytics-paste.log", "outside-network likely, limit cpu-core", {"takes 5.00 ms", "75%"});
    }

    void aKnownCaseGetsItsRightValue()
    {
        QFETCH(const QString, verdict);
        QFETCH(const QStringList, parts);
        const auto text = caseLog(QTest::currentDataTag());
        QCOMPARE(verdictOnLog(text), verdict);
        for (const auto& part : parts) {
            VERIFY_CONTAINS(reportOnLog(text), part);
        }
    }

    void aPasteGetsItsVerdict_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("verdict");
        const auto row = [](const char* name, const QByteArray& text, const char* verdict) {
            QTest::newRow(name) << text << verdict;
        };
        const QByteArray calm = "30%@1479,20%@1479,20%@1479,10%@1479";
        const QByteArray image = "0: 384x640 1 cup, 20.0ms\n";
        row("a busy GPU for long", nanoLine(calm, "99%@921").repeated(8), "healthy, limit gpu");
        row("a busy GPU once", nanoLine(calm, "99%@921"), "no verdict, limit gpu");
        row("an idle board", nanoLine("1%@102,0%@102,0%@102,0%@102", "0%@76").repeated(8), "no verdict, limit waiting");
        row("one line", nanoLine("100%@1479,2%@1479,0%@1479,0%@1479", "0%@76"), "gpu-unused likely, limit cpu-core");
        row("all cores", nanoLine("99%@1479,98%@1479,97%@1479,99%@1479", "20%@921"), "cpu-bound likely, limit cpu");
        row("the memory bus", nanoLine(calm, "99%@921", "85%@1600"), "no verdict, limit memory-bandwidth");
        row("a capped GPU", nanoLine("30%@921,20%@921,off,off", "99%@614"), "power-mode likely, limit gpu");
        row("one field", "GR3D_FREQ 98%@912", "no verdict, limit gpu");
        row("625 MHz", "RAM 3000/7620MB CPU [9%@729,9%@729,9%@729,9%@729,9%@729,9%@729] GR3D_FREQ 99%@[624] tj@50C",
            "below-rating possible, limit gpu");
        row("an alarm on a Nano", nanoLine(calm, "99%@921") + "[ 81.1] soctherm: OC ALARM 0x00000001",
            "weak-supply likely, limit gpu");
        row("a message alone", "System throttled due to Over-current.", "over-current likely");
        row("a kill", "loading\nKilled\n", "out-of-memory likely, limit memory");
        row("a kill in the figures", "RAM 3000/4000MB\nRAM 3950/4000MB\nRAM 900/4000MB\n",
            "out-of-memory likely, limit memory");
        row("a banner", "Ultralytics 8.3.0 Python-3.10.12 torch-2.5.0 CPU (ARMv8 Processor)\n" + image,
            "cpu-only-build likely, limit cpu");
        row("a CPU's speed", QByteArray("0: 480x640 1 cup, Done. (9.1s)\n").repeated(3),
            "gpu-unused likely, limit cpu");
        row("a cold first image", "0: 384x640 1 cup, 2500.0ms\n" + image.repeated(4), "slow-start likely");
        row("an engine build", "Info: Trying to create engine from model files\n**PERF:  30.00 (30.00)",
            "slow-start possible");
        row("OpenCV", "[ WARN:0] setUpNet DNN module was not built with CUDA backend; switching to CPU",
            "opencv-build certain");
        row("INT8",
            "[W] [TRT] Int8 support requested on hardware without native Int8 support\n" +
                caseLog("trtexec-four-streams.log").mid(80),
            "int8-no-gain certain, limit gpu");
    }

    void aPasteGetsItsVerdict()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, verdict);
        QCOMPARE(verdictOnLog(text), verdict);
    }

    void deepStreamsRatesBecomeFrameTimes()
    {
        const auto stepsOf = [](const QByteArray& text) {
            const auto recording = importedLog(text);
            const auto stepsMs = recording.runs.at(0).measuredStepsMs();
            return QList<float>(stepsMs.begin(), stepsMs.end());
        };
        QCOMPARE(stepsOf(caseLog("deepstream-perf.log")), (QList<float>{20, 20, 40, 100}));
        QCOMPARE(stepsOf("**PERF:  {'stream0': 0.0}\n\n**PERF:  {'stream0': 20.0, 'stream1': 30.0, 'stream2': 0.0} \n"),
                 QList<float>{40});
        QCOMPARE(stepsOf("**PERF:  \n10.00 (9.00)\t10.00 (9.00)\nPERF(0): 50.00 (30.00)"), (QList<float>{100, 20}));
        VERIFY_CONTAINS(failureOf([] { importedLog("**PERF:  0.00 (0.00)\n"); }), "0 frames a second");
    }

    void aSpreadsheetsJtopGivesTheSame()
    {
        const auto plain = caseLog("jtop-3.csv");
        QCOMPARE(importedLog(plain).meanOf("ram.used", {0, 9}), 2100000 / 1024.0);
        QVERIFY(importedLog(plain).findChannel("emc.load") == nullptr);
        const auto saved = "\xEF\xBB\xBF" + QByteArray(plain).replace(',', ';').replace('.', ',').replace('\n', "\r\n");
        QCOMPARE(reportOnLog(saved), reportOnLog(plain));
        const auto grouped = QByteArray(plain).replace("2100000", "\"2,100,000\"").replace(",4100", ",4 100");
        QCOMPARE(reportOnLog(grouped), reportOnLog(plain));
        const auto total = "Total" + QByteArray(",300").repeated(plain.left(plain.indexOf('\n')).count(','));
        VERIFY_CONTAINS(reportOnLog(plain + total), "3 samples read, 1 line skipped");
        VERIFY_CONTAINS(failureOf([&] { importedLog(plain.left(plain.indexOf('\n'))); }), "no row");
    }

    void gzipIsUnpackedAndItsDamageNamed()
    {
        const auto plain = caseLog("nano-swapping.log");
        const auto path = writeText(scratchPath("packed"), plain);
        VERIFY_STATUS(runProgram({"gzip", path}), 0);
        auto packed = readText(path + ".gz");
        QCOMPARE(reportOnLog(packed), reportOnLog(plain));
        QCOMPARE(reportOnLog(packed.chopped(6)), reportOnLog(plain));
        packed[packed.size() - 6] = static_cast<char>(~packed[packed.size() - 6]);
        VERIFY_CONTAINS(failureOf([&] { importedLog(packed); }), "gzip data is damaged");
    }

    void journalctlsTimesAreUsed_data()
    {
        addRowsNamed({"Jan 09 10:00:%1", "Okt  9 10:00:%1.250000", "2025-01-09T10:00:%1+0100",
                      "Thu 2025-01-09 10:00:%1 CET", "[  1%1.500000]", "17364168%1.000000"});
    }

    void journalctlsTimesAreUsed()
    {
        const QString prefix = QTest::currentDataTag();
        QCOMPARE(importedLog(withPrefixes(caseLog("nano-swap-full.log"), prefix)).durationS, 14);
        QCOMPARE(importedLog(withPrefixes(caseLog("deepstream-perf.log"), prefix)).durationS, 8);
        for (const auto* name : {"trtexec-dla-fallback.log", "ultralytics-paste.log", "jtop-3.csv"}) {
            QCOMPARE(reportOnLog(withPrefixes(caseLog(name), prefix)), reportOnLog(caseLog(name)));
        }
    }

    void theTextBesideANumberTellsItsUnit()
    {
        for (const auto* line : {"took 20", "took 20 ms", "took 0.02s", "took 0.02 seconds", "took 20000 us",
                                 "now 50 FPS", "FPS: 50", "50 it/s", "fps 20 ms", "20 steps"}) {
            QVERIFY2(qFuzzyCompare(StepPattern(R"(([\d.]+))").read(line).value_or(PrintedStep()).stepMs, 20), line);
        }
    }
};

const bool hasLogVerdictsTest = addSuite<LogVerdictsTest>("log_verdicts");

} // namespace
} // namespace jetbench::test

#include "log_verdicts_test.moc"
