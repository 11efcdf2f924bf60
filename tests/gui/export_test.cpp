#include "gui/plots/theme.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"

#include <QImage>
#include <QXmlStreamReader>

namespace jetbench::test {
namespace {

QString exported(const QString& name, const QStringList& options = {})
{
    auto path = scratchPath(name);
    const auto outcome =
        runJetbench(QStringList{"export", generatedComparison("<b>Board</b> & co").save(), "-o", path} + options);
    [&] {
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.errors, "");
    }();
    return path;
}

std::ptrdiff_t pixelsOf(const QImage& image, const QColor& color)
{
    const auto opaque = image.convertToFormat(QImage::Format_RGB32);
    const auto* pixels = reinterpret_cast<const QRgb*>(opaque.constBits());
    return std::count(pixels, pixels + (opaque.sizeInBytes() / 4), color.rgb());
}

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void aPngShowsEachCaseInItsColour_data() { addRowsNamed({"timeline", "comparison", "latency"}); }

    void aPngShowsEachCaseInItsColour()
    {
        const QImage image(exported("plot.png", {"--plot", QTest::currentDataTag(), "--scale", "3"}));
        QCOMPARE(image.width(), 3300);
        QCOMPARE(image.text("Title"), "resnet18 inference, batch 1");
        for (const std::size_t caseIndex : {0, 1, 2}) {
            QVERIFY(pixelsOf(image, Theme::light().caseColor(caseIndex)) > 300);
        }
        QCOMPARE(pixelsOf(image, Theme::light().caseColor(3)), 0);
    }

    void anSvgIsTitledAndKeepsTextAsText()
    {
        QXmlStreamReader svg(readText(exported("plot.svg")));
        QString text;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::Characters) {
                text += svg.text();
            }
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        VERIFY_CONTAINS(text, "resnet18 inference, batch 1");
        VERIFY_CONTAINS(text, "<b>Board</b> & co · 2026-03-04 05:06");
    }

    void theDistributionsAxisIsLabelledWithinThePicture()
    {
        const QImage image(exported("plot.png", {"--plot", "comparison", "--scale", "1"}));
        // The lowest line of text is the axis's title, in the middle. Tick labels would reach the left third.
        const auto lowestLine = image.copy(0, image.height() - 16, image.width(), 16);
        const auto isBlank = [](const QImage& part) { return pixelsOf(part, Qt::white) == part.sizeInBytes() / 4; };
        QVERIFY(!isBlank(lowestLine) && isBlank(lowestLine.copy(0, 0, image.width() / 3, 16)));
    }

    void aPdfIsOnePageOfVectors()
    {
        const auto pdf = readText(exported("plot.PDF"));
        QVERIFY(pdf.startsWith("%PDF-") && pdf.contains("/Count 1") && pdf.contains("/FontFile"));
        QVERIFY(!pdf.contains("/Subtype /Image"));
    }

    void aCsvHasARowForEachStepAndSample()
    {
        QCOMPARE(readText(exported("data.csv")).count('\n'), 1 + (43 + 103 + 403) + (3 + 4));
    }

    void aBadRequestLeavesTheOutputAlone_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QStringList>("options");
        QTest::newRow("already exists") << "a.png" << QStringList();
        QTest::newRow("not a known format") << "a.bmp" << QStringList{"--force"};
        QTest::newRow("no plot named \"clocks\"") << "a.png" << QStringList{"--force", "--plot", "clocks"};
        QTest::newRow("from 0.5 to 8") << "a.png" << QStringList{"--force", "--scale", "1000"};
    }

    void aBadRequestLeavesTheOutputAlone()
    {
        QFETCH(const QString, name);
        QFETCH(const QStringList, options);
        const auto path = writeText(scratchPath(name), "precious");
        const auto outcome = runJetbench(QStringList{"export", generatedComparison().save(), "-o", path} + options);
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors, QTest::currentDataTag());
        QCOMPARE(readText(path), "precious");
    }
};

const bool hasExportTest = addSuite<ExportTest>("export");

} // namespace
} // namespace jetbench::test

#include "export_test.moc"
