#include "gui/library/log_import.h"
#include "shared/analysis/results.h"
#include "shared/report/report_text.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"

namespace jetbench::test {
namespace {

QByteArray form(int index)
{
    return readText(fixturePath("logs/tegrastats-forms.log")).split('\n').at(index) + '\n';
}

Recording imported(const QByteArray& text)
{
    static const auto log = scratchPath("some.log");
    LogImport{"some.log"}.fromFile(writeText(log, text), log + ".jbench");
    return load(log + ".jbench");
}

template <typename Number>
QString joined(std::span<const Number> numbers, char separator)
{
    QStringList texts;
    for (const auto number : numbers) {
        texts.append(QString::number(number));
    }
    return texts.join(separator);
}

QString valuesOf(const Recording& recording)
{
    QStringList texts;
    for (const auto& channel : recording.channels) {
        texts.append(toQString(channel.declaration.name) + '=' + joined(channel.trace.values(), ','));
    }
    return texts.join(' ');
}

class TegrastatsTest : public QObject {
    Q_OBJECT

private slots:
    void eachReleasesFormReadsRight_data()
    {
        QTest::addColumn<QString>("expected");
        auto row = [line = 0](const char* expected) mutable { QTest::addRow("%d", line++) << expected; };
        row("ram.used=1001 ram.lfb_size=4 ram.lfb_count=400 cpu0.load=10 cpu0.clock=1734 cpu0.online=1 cpu1.load=20 "
            "cpu1.clock=1734 cpu1.online=1 cpu2.online=0 cpu3.load=30 cpu3.clock=1734 cpu3.online=1 cpu.load=20 "
            "emc.load=5 emc.clock=1600 gpu.load=40 gpu.clock=998");
        row("ram.used=1002 ram.lfb_size=0.5 ram.lfb_count=2 swap.used=12 cpu0.load=5 cpu0.clock=1224 cpu0.online=1 "
            "cpu1.online=0 cpu.load=5 gpu.load=39 temp.cpu=40.5 power.POM_5V_IN=1750 power.POM_5V_GPU=0 "
            "power.total=1750");
        row("ram.used=1003 ram.lfb_size=4 ram.lfb_count=7000 cpu0.load=2 cpu0.clock=1190 cpu0.online=1 cpu.load=2 "
            "emc.load=1 emc.clock=665 gpu.load=0 gpu.clock=318 temp.cpu=28 power.GPU=10 power.CPU=20 power.SOC=30 "
            "power.CV=40 power.VDDRQ=50 power.SYS5V=60 power.total=210");
        row("ram.used=1004 ram.lfb_size=4 ram.lfb_count=15152 cpu0.load=0 cpu0.clock=729 cpu0.online=1 cpu.load=0 "
            "gpu.load=7 temp.tj=42.593 power.VDD_GPU_SOC=2000 power.VDD_CPU_CV=400 power.VIN_SYS_5V0=4000 "
            "power.VDDQ_VDD2_1V8AO=300 power.total=6400");
        row("ram.used=1005 ram.lfb_size=4 ram.lfb_count=33 cpu0.load=1 cpu0.clock=729 cpu0.online=1 cpu.load=1 "
            "gpu.load=31 gpu.clock=611 temp.cpu=45.375 power.VDD_IN=3462 power.total=3462");
        row("ram.used=1006 ram.lfb_size=4 ram.lfb_count=34 cpu0.load=0 cpu0.clock=972 cpu0.online=1 cpu.load=0 "
            "gpu.clock=314 temp.gpu=38.875 power.VDD_GPU=1962 power.VIN_SYS_5V0=5635 power.VIN=19780 "
            "power.total=19780");
    }

    void eachReleasesFormReadsRight()
    {
        QFETCH(const QString, expected);
        QCOMPARE(valuesOf(imported(form(QByteArray(QTest::currentDataTag()).toInt()))), expected);
    }

    void aLogAsPeopleKeepItReadsLikeACleanOne_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("skippedLines");
        const auto line = form(2);
        const auto clean = line + line;
        QTest::newRow("CRLF") << QByteArray(clean).replace("\n", "\r\n") << 0;
        QTest::newRow("CR") << QByteArray(clean).replace("\n", "\r") << 0;
        QTest::newRow("no last line end") << clean.trimmed() << 0;
        QTest::newRow("UTF-16") << QByteArray(QStringEncoder(QStringEncoder::Utf16,
                                                             QStringEncoder::Flag::WriteBom)(QString(clean)))
                                << 0;
        QTest::newRow("prompts") << "me@nano:~$ sudo tegrastats\n[sudo] password for me:\n" + line +
                                        "\nEPOCH 1/10 RAM is low\n" + line + "^C\nme@nano:~$"
                                 << 5;
        QTest::newRow("forum") << "```\n> " + line + "> " + QByteArray(line).replace(" ", "\xC2\xA0") + "```\n" << 0;
        QTest::newRow("colours") << QByteArray(clean).replace("RAM", "\x1b[01;31mRAM\x1b[m\x1b[K") << 0;
    }

    void aLogAsPeopleKeepItReadsLikeACleanOne()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const int, skippedLines);
        const auto recording = imported(text);
        QCOMPARE(valuesOf(recording), valuesOf(imported(form(2) + form(2))));
        QCOMPARE(recording.import.value_or(ImportRecord()).skippedLines, skippedLines);
    }

    void aLineWrappedAnywhereReadsTheSame()
    {
        auto lines = readText(fixturePath("logs/tegrastats-forms.log")).trimmed().split('\n');
        lines.append("RAM 1/9MB (lfb 1x4MB) cpu [1%]@408 GR3D 3%@768");
        for (const auto& line : lines) {
            const auto clean = valuesOf(imported(line));
            for (auto at = line.indexOf("(lfb"); at < line.size(); ++at) {
                // By a terminal, and by an editor that drops the space.
                QCOMPARE(valuesOf(imported(QByteArray(line).insert(at, '\n'))), clean);
                QCOMPARE(valuesOf(imported(QByteArray(line).replace(line.lastIndexOf(' ', at), 1, "\n"))), clean);
            }
        }
    }

    void differentIntervalsAreNotGuessedAt()
    {
        VERIFY_CONTAINS(
            failureOf(
                [] { imported("$ tegrastats --interval 100\nRAM 1/9MB\n$ tegrastats --interval 5000\nRAM 1/9MB\n"); }),
            "different intervals");
    }

    void aLineCutAnywhereGivesNoWrongValue()
    {
        for (const int index : {0, 2, 4}) {
            const auto line = form(index);
            for (qsizetype size = 0; size < line.size() - 1; ++size) {
                // At the end, before a prompt, and before a line that --logfile appended after a power cut.
                for (const auto& after : {QByteArray(), QByteArray("\n$ "), line}) {
                    for (const auto& channel : summariseChannels(imported(line + line.left(size) + after))) {
                        QVERIFY2(channel.min == channel.max, line.left(size).constData());
                    }
                }
            }
        }
    }

    void aFieldThatComesAndGoesLeavesGaps()
    {
        QCOMPARE(valuesOf(imported("RAM 1/9MB GPU@-256C\nRAM 2/9MB GPU@40C VDD_IN 5/5\nRAM 3/9MB\n")),
                 "ram.used=1,2,3 temp.gpu=nan,40,nan power.VDD_IN=nan,5,nan power.total=nan,5,nan");
    }

    void samplesGetTheirTimes_data()
    {
        QTest::addColumn<QStringList>("prefixes");
        QTest::addColumn<QString>("times");
        QTest::addColumn<QString>("remark");
        const auto at = [](const char* time) { return QString("12-31-2025 ") + time; };
        QTest::newRow("none") << QStringList{"", "", ""} << "0 1 2" << "its samples are 1000 ms apart";
        QTest::newRow("command line") << QStringList{"$ tegrastats --interval 250\n", "", ""} << "0 0.25 0.5"
                                      << "250 ms apart";
        QTest::newRow("new year") << QStringList{at("23:59:58"), "01-01-2026 00:00:00", "01-01-2026 00:00:02"}
                                  << "0 2 4" << "";
        QTest::newRow("twice a second") << QStringList{at("10:00:00"), at("10:00:01"), at("10:00:01"), at("10:00:02")}
                                        << "0 0.5 1 1.5" << "";
        QTest::newRow("pause") << QStringList{at("10:00:00"), at("10:00:01"), at("10:01:00")} << "0 1 2 60" << "";
        QTest::newRow("NTP") << QStringList{"01-01-1970 00:01:00", "01-01-1970 00:01:01", at("10:00:00"),
                                            at("09:00:00")}
                             << "0 1 2 3" << "2 jumps";
        QTest::newRow("zone") << QStringList{"2026-01-02T03:04:05+02:00", "2026-01-02T03:04:10.123456789Z"}
                              << "0 5.12346" << "";
        QTest::newRow("logger") << QStringList{"2026-01-02 03:04:05,250 INFO board:",
                                               "2026-01-02 03:04:07,500 INFO board:"}
                                << "0 2.25" << "";
        QTest::newRow("piped") << QStringList{"[2026-01-02 03:04:05.25]", "[2026-01-02 03:04:05.75]"} << "0 0.5" << "";
    }

    void samplesGetTheirTimes()
    {
        QFETCH(const QStringList, prefixes);
        QFETCH(const QString, times);
        QFETCH(const QString, remark);
        const auto recording = imported((prefixes.join(" RAM 1/9MB\n") + " RAM 1/9MB\n").toUtf8());
        QCOMPARE(joined(recording.groups.at(0).timesS.values(), ' '), times);
        VERIFY_CONTAINS(importSummary(recording.import.value_or(ImportRecord())), remark);
    }

    void aFileWithoutSamplesSaysSo()
    {
        VERIFY_CONTAINS(failureOf([] { imported("sudo: tegrastats: command not found\n"); }),
                        "no tegrastats sample in it");
        VERIFY_CONTAINS(failureOf([] { LogImport().fromFile("/dev/zero", scratchPath("out")); }), "limit of 4 MiB");
    }

    void publishedLogsAgreeWithASecondReading()
    {
        const auto logs = QDir(fixturePath("../../shared/samples/tegrastats")).entryInfoList({"*.log"});
        if (logs.isEmpty()) {
            QSKIP("There are no published logs beside the project, in ../shared/samples/tegrastats.");
        }
        for (const auto& log : logs) {
            const QString text = readText(log.filePath());
            const auto recording = imported(text.toUtf8());
            QCOMPARE(recording.import.value_or(ImportRecord()).samples, text.count('\n'));
            QCOMPARE(recording.import.value_or(ImportRecord()).skippedLines, 0);

            for (const int width : {60, 80, 100, 132}) {
                const auto wrapped = QString(text).replace(QRegularExpression(QString("(.{%1})").arg(width)), "\\1\n");
                QCOMPARE(valuesOf(imported(wrapped.toUtf8())), valuesOf(recording));
            }

            QStringList expected;
            const auto firstLine = text.section('\n', 0, 0);
            const auto expect = [&](const char* pattern, const QString& prefix) {
                for (const auto& match : QRegularExpression(pattern).globalMatch(firstLine)) {
                    const auto name = prefix == "temp." ? match.captured("name").toLower() : match.captured("name");
                    expected.append(prefix + name + '=' + QString::number(match.captured("value").toDouble()));
                }
            };
            expect("(?<!I)RAM (?<value>\\d+)/", "ram.used");
            expect("SWAP (?<value>\\d+)/", "swap.used");
            expect(R"(EMC\w* (?<value>\d+)%@)", "emc.load");
            expect(R"(EMC\w* \d+%@(?<value>\d+))", "emc.clock");
            expect("GR3D(_FREQ)? (?<value>\\d+)%", "gpu.load");
            expect(R"(GR3D(_FREQ)? \S*@\[?(?<value>\d+))", "gpu.clock");
            expect(R"( (?!PMIC)(?<name>\w+)@(?<value>[\d.]+)C)", "temp.");
            expect(R"( (?!NC )(?<name>\w+) (?<value>\d+)(mW)?/\d+(?=mW| |$))", "power.");
            const QRegularExpression unchecked("^(cpu|ram.lfb|power.total)");
            auto actual = valuesOf(imported(firstLine.toUtf8())).split(' ');
            actual.removeIf([&](const QString& value) { return value.contains(unchecked); });
            QCOMPARE(QSet(actual.begin(), actual.end()), QSet(expected.begin(), expected.end()));
            QCOMPARE(recording.findChannel("power.total") != nullptr, expected.join(' ').contains("power."));
            QVERIFY(recording.findChannel("cpu0.clock") != nullptr && recording.findChannel("ram.lfb_size") != nullptr);
        }
    }
};

const bool hasTegrastatsTest = addSuite<TegrastatsTest>("tegrastats");

} // namespace
} // namespace jetbench::test

#include "tegrastats_test.moc"
