#include "gui/library/private_words.h"
#include "shared/report/markdown.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"

#include <QImage>
#include <QTextDocument>

namespace jetbench::test {
namespace {

constexpr auto hostileName = "<script>alert(1)</script> %2 =1+1";
// NOLINTNEXTLINE(modernize-raw-string-literal): moc misreads this one when it is raw.
constexpr auto hostileNote = "1. **a** | [b](c) `d` <img src=\"x\"> &amp; _e_ \\* ~~f~~";

QString labelled(const QString& path)
{
    appendLabel(path.toStdString(), {hostileName, hostileNote});
    return path;
}

QString saved(const QStringList& command, const QString& name)
{
    const auto path = scratchPath(name);
    const auto outcome = runJetbench(command + QStringList{"-o", path});
    [&] { VERIFY_STATUS(outcome, 0); }();
    return QString::fromUtf8(readText(path));
}

QString readAsMarkdown(const QString& markdown)
{
    QTextDocument document;
    document.setMarkdown(markdown);
    return document.toPlainText();
}

/// Of a command that failed, with somebody's name and host wherever they can turn up.
QString personalRecording()
{
    auto plan =
        Plan{{caseOfCommand({{"sh", "-c", "python3 work/quux/train.py --data=/mnt/quux/set rtsp://10.1.2.3/a"}}),
              caseOfModel("board:/home/walrus/My quux/walrus_net.py:Net")}};
    plan.cases[0].id = plan.cases[0].derivedId();
    plan.cases[1].id = plan.cases[1].derivedId();
    auto text = GeneratedRecording(plan).run(0, {5, 6}).run(1, {}, status::failed).end().text();
    // NOLINTNEXTLINE(modernize-raw-string-literal): moc misreads this one when it is raw.
    text.replace("\"board\":\"generated", "\"board\":\"heron@lab7.example.org:2222");
    text.replace(R"("hostname":null)", R"("hostname":"perch")");
    text.replace(R"("container":null)", R"("container":"registry.lab7.example.org/heron/torch:2")");
    text.replace("A generated problem.", "File '/srv/quux/lib/x.py' on perch is not Heron's.");
    const auto path = writeText(scratchPath("personal.jbench"), text);
    appendLabel(path.toStdString(), {"On lab7", "See ~/quux/notes.txt, or ask walrus"});
    return path;
}

class ShareTest : public QObject {
    Q_OBJECT

private slots:
    void theHtmlReportIsWholeAndLoadsNothing()
    {
        const auto html = saved({"export", labelled(generatedExample("training_thrashes"))}, "report.html");
        QTextDocument page;
        page.setHtml(html);
        for (const auto* part :
             {hostileName, hostileNote, "ms per step", "Memory pressure", "Remedy: ", "Generated Nano", "ram.used"}) {
            VERIFY_CONTAINS(page.toPlainText(), part);
        }
        QVERIFY(!html.contains("<script") && !html.contains("href="));
        int plots = 0;
        for (const auto& source : QRegularExpression(R"re(src="(.*?)")re").globalMatch(html)) {
            QVERIFY(source.captured(1).startsWith("data:image/png;base64,"));
            QCOMPARE(QImage::fromData(QByteArray::fromBase64(source.captured(1).section(',', 1).toLatin1())).width(),
                     2200);
            ++plots;
        }
        QCOMPARE(plots, 2);
    }

    void markdownKeepsTextAsText()
    {
        const auto post = readAsMarkdown(saved({"export", labelled(generatedComparison().save())}, "post.md"));
        for (const auto* part : {hostileName, hostileNote, "GPU FP16 is fastest", "p50, ms"}) {
            VERIFY_CONTAINS(post, part);
        }
        for (const std::string text : {hostileNote, "- a", "# a", "> a", "12) a", "+ a", "===", "a\\", "![a](b)"}) {
            for (const auto& block : std::vector<Block>{Paragraph{text}, Paragraph{text, Paragraph::Emphasis::Lead},
                                                        Bullets{{text}}, Heading{text}, Table{{{"T"}}, {{text}}}}) {
                VERIFY_CONTAINS(readAsMarkdown(toQString(markdownOf({"Title", {block}}))), toQString(text));
            }
        }
    }

    void anonymousOutputsGiveNobodyAway_data() { addRowsNamed({"a.html", "a.md", "a.csv", "a.svg"}); }

    void anonymousOutputsGiveNobodyAway()
    {
        static const QRegularExpression image("base64,[^\"]*");
        static const QRegularExpression personal(R"(walrus|heron|perch|lab7|quux|example\.org|10\.1\.2|/home|/srv)",
                                                 QRegularExpression::CaseInsensitiveOption);
        const auto path = personalRecording();
        for (const auto& command : {QStringList{"export", path}, {"compare", path, generatedComparison().save()}}) {
            QVERIFY(saved(command, QTest::currentDataTag()).remove(image).contains(personal));
            const auto text = saved(command + QStringList{"--anonymous"}, QTest::currentDataTag()).remove(image);
            QCOMPARE(personal.match(text).captured(), "");
            VERIFY_CONTAINS(text, "train.py");
        }
    }

    void onlyNamesAndFoldersAreTakenOut()
    {
        PrivateWords words;
        words.addAddress("nvidia@perch");
        words.addPath("/home/walrus/a b/net.onnx");
        const auto cleaned = [&](const char* text) { return toQString(words.removedFrom(text)); };
        const auto* harmless = "NVIDIA perches at 3 MiB/s and/or L4T 35.4.1: see /sys/kernel/debug, CPU / GPU, </b>";
        QCOMPARE(cleaned(harmless), harmless);
        QCOMPARE(cleaned("/home/walrus/a b/net.onnx on Perch"), "net.onnx on HOST");
        QCOMPARE(cleaned("in /home/other, ../up/x.py and (/opt/y/z.so)"), "in ~, x.py and (z.so)");
        QCOMPARE(cleaned("walrus_v2 at me@10.0.0.1 or 10.0.0.2"), "USER_v2 at USER@HOST or HOST");
        QCOMPARE(cleaned("2001:db8::7, [fe80::1%eth0]:22, me@fd00:0:0:1:2:3:4:5 and ::ffff:10.0.0.1."),
                 "HOST, [HOST]:22, USER@HOST and HOST.");
        QCOMPARE(cleaned("aten::add and c10::Error at 12:30:45"), "aten::add and c10::Error at 12:30:45");
    }

    void aComparisonsCsvNamesTheRun()
    {
        const auto rows = saved({"compare", generatedRepeats({1}).save(), generatedRepeats({2}).save()}, "a.csv");
        QVERIFY(rows.startsWith("run,time_s,case,repeat,phase,channel,value,unit\nA,0.500000,"));
        QVERIFY(rows.endsWith("B,0.710000,resnet18-cpu-fp32-b1,1,measured,step.latency,2,ms\n"));
    }

    void compareHasThePromisedFields()
    {
        const auto outcome = runJetbench(
            {"compare", generatedRepeats({10, 10, 10}).save(), labelled(generatedRepeats({5, 5, 5}).save()), "--json"});
        VERIFY_STATUS(outcome, 0);
        const auto json = outcome.json();
        const auto entry = json["cases"][0]["runs"][1];
        QCOMPARE(json["runs"][1]["name"], hostileName);
        QCOMPARE(entry["id"], "resnet18-cpu-fp32-b1");
        QCOMPARE(entry["verdict"], "faster");
        QCOMPARE(entry["p50_ratio"]["estimate"], 0.5);
        QVERIFY(entry["speedup"]["low"].toDouble() < 2 && entry["speedup"]["high"].toDouble() > 2);
        QVERIFY(entry["detectable_percent"].toDouble() > 0 && json["gate"].isNull() && json["differences"].isArray());
    }

    void theGateSpeaksByItsExitStatus_data()
    {
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("limit");
        QTest::addColumn<int>("status");
        const auto slower = generatedRepeats({12, 12, 12}).save();
        QTest::newRow("passes: its p50 changed by +20.0%") << slower << "25%" << 0;
        QTest::newRow("slower than the limit allows: its p50 changed by +20.0%") << slower << "5" << 4;
        QTest::newRow("--repeats 5") << generatedRepeats({10}).save() << "5" << 2;
        QTest::newRow("did not run in B") << generatedRepeats({1}, {.model = "tiny-mlp"}).save() << "5" << 1;
        QTest::newRow("\"2,5\" is not a valid limit") << slower << "2,5" << 2;
        QTest::newRow("\"nan\" is not a valid limit") << slower << "nan" << 2;
        QTest::newRow("Cannot open") << scratchPath("absent.jbench") << "5" << 2;
    }

    void theGateSpeaksByItsExitStatus()
    {
        QFETCH(const QString, after);
        QFETCH(const QString, limit);
        QFETCH(const int, status);
        const auto outcome =
            runJetbench({"compare", generatedRepeats({10, 10, 10}).save(), after, "--fail-if-slower", limit});
        VERIFY_STATUS(outcome, status);
        VERIFY_CONTAINS(outcome.errors, QTest::currentDataTag());
    }
};

const bool hasShareTest = addSuite<ShareTest>("share");

} // namespace
} // namespace jetbench::test

#include "share_test.moc"
