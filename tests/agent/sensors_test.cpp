#include "shared/report/report_json.h"
#include "tests/support/board_tree.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

namespace jetbench::test {
namespace {

/// "board.FIELD", or a channel's highest value; "none" where it never had one.
QString valueIn(const QJsonDocument& report, const QString& name)
{
    QJsonValue value;
    if (name.startsWith("board.")) {
        value = report["board"][name.section('.', 1)];
    }
    for (const QJsonValue channel : report["channels"].toArray()) {
        if (channel["name"] == name) {
            value = channel["max"];
        }
    }
    return value.isNull() ? "none" : value.toVariant().toString();
}

/// In one write and in place, as the kernel changes a file that a reader holds open.
void overwrite(const QString& path, const QByteArray& content)
{
    QFile file(path);
    QVERIFY(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
    file.write(content.leftJustified(file.size()));
}

/// An agent that has taken its first samples of a tree, and goes on.
struct Watch {
    explicit Watch(const QString& tree)
        : agent(agentCommand({"run", writePlan(R"("idle_s": 600, "cases": [])"), "-o", path, "--sysroot", tree}))
    {
        QVERIFY(waitForText(path, R"("k":"samples")"));
    }

    QString path = scratchPath("watch.jbench");
    Child agent;
};

class SensorsTest : public QObject {
    Q_OBJECT

private slots:
    void aTreeGivesItsExpectedValues_data()
    {
        QTest::addColumn<QString>("board");
        QTest::addColumn<QString>("architecture");
        for (const auto& file : QDir(fixturePath("boards")).entryInfoList({"*.tree"})) {
            for (const auto* architecture : {"x86_64", "aarch64"}) {
                QTest::addRow("%s on %s", qPrintable(file.completeBaseName()), architecture)
                    << file.completeBaseName() << architecture;
            }
        }
    }

    void aTreeGivesItsExpectedValues()
    {
        QFETCH(const QString, board);
        QFETCH(const QString, architecture);
        const auto tree = makeBoardTree(board);
        const auto recording = recordWithAgent(R"("idle_s": 1.2, "cases": [])", {"--sysroot", tree}, architecture);
        QCOMPARE(recording.header.sysroot, tree.toStdString());
        const auto report = QJsonDocument::fromJson(QByteArray::fromStdString(reportJson(recording, {})));

        const auto expectations = QString(readText(tree + "/expected")).split('\n', Qt::SkipEmptyParts);
        QVERIFY(!expectations.isEmpty());
        for (const auto& line : expectations) {
            const auto name = line.section(' ', 0, 0);
            QCOMPARE(name + ' ' + valueIn(report, name), line);
        }
    }

    void loadComesFromTheTicksBetweenTwoSamples()
    {
        const auto tree = makeBoardTree("nano");
        Watch watch(tree);
        // cpu0 is busy for 30 of 40 ticks, and cpu1 waits for the disk.
        overwrite(tree + "/proc/stat",
                  "cpu  230 0 0 1810 40 0 0 0 0 0\ncpu0 130 0 0 910 0 0 0 0 0 0\ncpu1 100 0 0 900 40 0 0 0 0 0\n");
        QVERIFY(waitForText(watch.path, ",375,750,0,null,null]"));
    }

    void aBrokenNvidiaSmiSaysWhy()
    {
        const auto tree = makeBoardTree("desktop");
        QFile::remove(tree + "/usr/bin/nvidia-smi");
        writeScript(tree + "/usr/bin/nvidia-smi", "echo 'The stand-in has no driver'; exit 9");
        const auto recording = recordWithAgent(R"("idle_s": 1.5, "cases": [])", {"--sysroot", tree});
        VERIFY_CONTAINS(recording.missing.back().problem.text(), "nvidia-smi ended: The stand-in has no driver");
    }

    void aBoardWithoutSensorsStillShowsSignsOfLife()
    {
        const auto path = scratchPath("watch.jbench");
        const Child agent(agentCommand(
            {"run", writePlan(R"("idle_s": 600, "cases": [])"), "-o", path, "--sysroot", scratchPath("")}));
        QVERIFY(waitForText(path, R"("k":"alive")"));
    }
};

const bool isAdded = addSuite<SensorsTest>("sensors");

} // namespace
} // namespace jetbench::test

#include "sensors_test.moc"
