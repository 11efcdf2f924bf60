#include "shared/stats/latency_interval.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>
#include <random>

namespace jetbench::test {
namespace {

QString exported(const QString& recording, const QString& name, const QStringList& options)
{
    auto path = scratchPath(name);
    [&] { VERIFY_STATUS(runJetbench(QStringList{"export", recording, "-o", path} + options), 0); }();
    return path;
}

QStringList textsOf(const QString& svgPath)
{
    QStringList texts;
    for (QXmlStreamReader svg(readText(svgPath)); !svg.atEnd();) {
        if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text") {
            texts.append(svg.readElementText());
        }
    }
    return texts;
}

/// A hundred thousand noisy steps, and twelve noisy clocks.
QString denseRecording()
{
    std::mt19937 random(1); // NOLINT(cert-msc*, bugprone-random-generator-seed): the same file each time
    std::vector<double> stepsMs(100'000);
    std::ranges::generate(stepsMs, [&] { return std::lognormal_distribution(2.3, 0.3)(random); });
    GeneratedRecording recording(RunRequest{.model = "resnet18", .targets = {cpuFp32}}.plan());
    recording.run(0, stepsMs);
    for (int core = 0; core < 12; ++core) {
        std::vector<Reading> readings(5000);
        std::ranges::generate(readings, [&] { return random() % 100; });
        recording.channel("cpu" + std::to_string(core) + ".clock", "MHz", readings);
        recording.channel("cpu" + std::to_string(core) + ".load", "%", readings);
    }
    return recording.end().save();
}

class FigureTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_run = generatedComparison().save(); }

    void aPngHasTheSizeAskedFor_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QSize>("pixels");
        QTest::newRow("column") << QStringList{"--size", "column"} << QSize(1004, 709);
        QTest::newRow("two columns") << QStringList{"--size", "two-columns", "--dpi", "127"} << QSize(900, 500);
        QTest::newRow("slide") << QStringList{"--size", "Slide"} << QSize(1920, 1080);
        QTest::newRow("pixels") << QStringList{"--size", "801 x 603"} << QSize(801, 603);
        QTest::newRow("a decimal comma") << QStringList{"--size", "101,6mm × 76,2mm"} << QSize(1200, 900);
    }

    void aPngHasTheSizeAskedFor()
    {
        QFETCH(const QStringList, options);
        QTEST(QImage(exported(m_run, "plot.png", options)).size(), "pixels");
    }

    void vectorsHaveTheirSizeOnPaper()
    {
        VERIFY_CONTAINS(QString(readText(exported(m_run, "plot.svg", {"--size", "column"}))),
                        R"(width="85mm" height="60mm")");
        const auto box = QRegularExpression(R"(/MediaBox \[0 0 ([\d.]+) ([\d.]+)\])")
                             .match(readText(exported(m_run, "plot.pdf", {"--size", "127x254mm"})));
        QCOMPARE(QSizeF(box.captured(1).toDouble(), box.captured(2).toDouble()), QSizeF(360, 720));
    }

    void theFontHasItsSizeOnPaper()
    {
        // 13 units of the layout are the font's size, and 72 points are an inch.
        const QString svg = readText(exported(m_run, "plot.svg", {"--size", "254x127mm", "--font-size", "10"}));
        VERIFY_CONTAINS(svg, R"(viewBox="0 0 936 468")");
        VERIFY_CONTAINS(svg, R"(font-size="13")");
    }

    void everyPlotNamesEveryCaseInAColumn_data() { addRowsNamed({"timeline", "comparison", "cdf", "bars"}); }

    void everyPlotNamesEveryCaseInAColumn()
    {
        const auto texts =
            textsOf(exported(m_run, "plot.svg", {"--plot", QTest::currentDataTag(), "--size", "column"}));
        for (const auto* label : {"CPU", "GPU", "GPU FP16"}) {
            QVERIFY2(texts.contains(label), qPrintable(texts.join('|')));
        }
    }

    void titleTracksRangeScalesAndThemeAreTheUsers()
    {
        const auto usual = textsOf(exported(m_run, "usual.svg", {})).join('|');
        VERIFY_CONTAINS(usual, "log");
        QVERIFY(usual.contains("Memory") && usual.contains("resnet18") && !usual.contains("ecorded"));

        const auto own = textsOf(exported(m_run, "own.svg",
                                          {"--title", "<i>Mine</i>", "--tracks", "gpu.load, latency", "--from", "2",
                                           "--to", "3", "--latency-scale", "linear"}));
        QVERIFY(own.contains("<i>Mine</i>") && own.contains("2.5 s") && !own.contains("5 s"));
        QVERIFY(!own.contains("Memory") && own.filter("resnet18").isEmpty() && own.filter("log").isEmpty());
        QVERIFY(own.contains("gpu.load") && own.indexOf("gpu.load") < own.indexOf("Latency"));

        QVERIFY(textsOf(exported(m_run, "bare.svg", {"--title", ""})).filter("resnet18").isEmpty());
        QVERIFY(QImage(exported(m_run, "dark.png", {"--theme", "dark"})).pixelColor(0, 0).lightness() < 60);
    }

    void aDenseFigureStaysSmall_data() { addRowsNamed({"svg", "pdf"}); }

    void aDenseFigureStaysSmall()
    {
        const auto recording = denseRecording();
        const auto name = QString("plot.") + QTest::currentDataTag();
        for (const auto& options : QList<QStringList>{{},
                                                      {"--size", "slide"},
                                                      {"--plot", "cdf"},
                                                      {"--plot", "comparison"},
                                                      {"--tracks", "core-load,core-clocks"}}) {
            const auto bytes = QFileInfo(exported(recording, name, options)).size();
            QVERIFY2(bytes > 5000 && bytes < 1'000'000, qPrintable(options.join(' ') + ' ' + QString::number(bytes)));
        }
    }

    void aBadStyleIsNamed_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("is not a size") << QStringList{"--size", "85mmx60"};
        QTest::newRow("from 20 to 800 mm") << QStringList{"--size", "3.5x2.5mm"};
        QTest::newRow("more than 10000 pixels") << QStringList{"--size", "800x800mm", "--dpi", "1200"};
        QTest::newRow("too narrow") << QStringList{"--size", "column", "--font-size", "30"};
        QTest::newRow("too small") << QStringList{"--size", "85x20mm", "--tracks", "latency,memory,load"};
        QTest::newRow("no data for a track named \"fan\"") << QStringList{"--tracks", "fan"};
        QTest::newRow("Only the timeline") << QStringList{"--plot", "cdf", "--tracks", "load"};
    }

    void aBadStyleIsNamed()
    {
        QFETCH(const QStringList, options);
        const auto path = scratchPath("plot.png");
        const auto outcome = runJetbench(QStringList{"export", m_run, "-o", path} + options);
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors, QTest::currentDataTag());
        QVERIFY(!QFile::exists(path));
    }

    void theWindowSavesWhatTheCommandLineDoes()
    {
        WindowDriver user;
        user.workspace().open(m_run);
        QVERIFY(user.click("share"));
        WAIT_FOR(user.find<QTextBrowser>("reportPreview").toHtml().contains("<img"));
        VERIFY_CONTAINS(user.find<QTextBrowser>("sharePreview").toHtml(), "<table");
        user.find<QDialog>().close();

        QVERIFY(user.click("savePlots"));
        const auto preview = [&] { return user.find<QLabel>("preview").pixmap().toImage(); };
        WAIT_FOR(!preview().isNull());
        user.choose("plot", "Latency CDF");
        user.choose("size", "One column");
        user.choose("figureTheme", "Dark");
        user.type("figureTitle", "Mine");
        WAIT_FOR(preview().pixelColor(0, 0).lightness() < 60);
        VERIFY_NEAR(1.0 * preview().width() / preview().height(), 85.0 / 60, 0.01);

        user.type("path", "~/a.pdf.d/plot.svg");
        QCOMPARE(user.text("path"), "~/a.pdf.d/plot.svg");
        const auto path = scratchPath("plot.png");
        user.type("path", path);
        QVERIFY(user.click("save"));
        WAIT_FOR(QFile::exists(path));
        const QStringList options{"--plot", "cdf", "--size", "column", "--theme", "dark", "--title", "Mine"};
        QCOMPARE(QImage(path), QImage(exported(m_run, "same.png", options)));
    }

    void theCdfKeepsALoneOutlier()
    {
        std::vector<float> stepsMs(999, 10);
        stepsMs.push_back(900);
        const auto points = cumulativeLatency(stepsMs);
        QCOMPARE(points.size(), 2U);
        QCOMPARE(std::pair(points[0].latencyMs, points[0].share), std::pair(10.0, 0.999));
        QCOMPARE(std::pair(points[1].latencyMs, points[1].share), std::pair(900.0, 1.0));
    }

    void aBarsIntervalIsStudents()
    {
        // The logarithms deviate by ln 2, and t is 4.3027 for two degrees of freedom.
        const auto [lowMs, highMs] = confidenceOfMedian(10, std::vector{5.0, 10.0, 20.0});
        VERIFY_NEAR(lowMs, 1.787, 0.002);
        VERIFY_NEAR(highMs, 55.95, 0.05);
    }

private:
    QString m_run;
};

const bool hasFigureTest = addSuite<FigureTest>("figure");

} // namespace
} // namespace jetbench::test

#include "figure_test.moc"
