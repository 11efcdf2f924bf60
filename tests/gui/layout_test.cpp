#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

namespace jetbench::test {
namespace {

bool isAbove(const TimelineView& view, const char* upper, const char* lower)
{
    return view.handleOf(upper).top() < view.handleOf(lower).top();
}

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void init() { forgetSettingsAndRecordings(); }

    void tracksCollapseAndMoveByMouseAndStaySo()
    {
        const auto path = generatedComparison().save();
        {
            WindowDriver user;
            auto& view = user.timeline();
            user.drop({path});
            WAIT_FOR(view.drawnPointCount("latency") > 0 && view.drawnPointCount("memory") > 0);
            QTest::mouseClick(&view, Qt::LeftButton, {}, view.handleOf("memory").center());
            QCOMPARE(view.drawnPointCount("memory"), 0);
            QVERIFY(!view.selection());

            const auto top = view.handleOf("latency").center();
            QTest::mousePress(&view, Qt::LeftButton, {}, view.handleOf("load").center());
            QTest::mouseMove(&view, top);
            QTest::mouseRelease(&view, Qt::LeftButton, {}, top);
            QVERIFY(isAbove(view, "load", "latency") && view.drawnPointCount("load") > 0);
        }
        WindowDriver nextDay;
        nextDay.drop({path});
        WAIT_FOR(nextDay.timeline().drawnPointCount("latency") > 0);
        QVERIFY(isAbove(nextDay.timeline(), "load", "latency"));
        QCOMPARE(nextDay.timeline().drawnPointCount("memory"), 0);
    }

    void tracksCollapseAndMoveByKeys()
    {
        WindowDriver user;
        auto& view = user.timeline();
        user.drop({generatedComparison().save()});
        WAIT_FOR(view.drawnPointCount("latency") > 0);
        QTest::keyClick(&view, Qt::Key_PageDown);
        QTest::keyClick(&view, Qt::Key_PageDown, Qt::ShiftModifier);
        QVERIFY(isAbove(view, "memory", "latency"));
        QTest::keyClick(&view, Qt::Key_Space);
        QCOMPARE(view.drawnPointCount("latency"), 0);
        user.workspace().tracks().reset();
        QVERIFY(isAbove(view, "latency", "memory") && view.drawnPointCount("latency") > 0);
    }

    void theSidebarKeepsItsWidth()
    {
        int width = 0;
        {
            WindowDriver user;
            const int usualWidth = user.find<QFrame>("sidebar").width();
            auto* handle = user.find<QSplitter>("sidebarAndMiddle").handle(1);
            QTest::mousePress(handle, Qt::LeftButton);
            QTest::mouseMove(handle, handle->rect().center() - QPoint(30, 0));
            QTest::mouseRelease(handle, Qt::LeftButton);
            WAIT_FOR(readText(QDir::homePath() + "/.config/jetbench/settings.ini").contains("sidebarAndMiddle"));
            width = user.find<QFrame>("sidebar").width();
            QVERIFY(width < usualWidth);
        }
        QCOMPARE(WindowDriver().find<QFrame>("sidebar").width(), width);
    }

    /// A renamed widget would lose its style unnoticed.
    void everyNameInTheStyleSheetIsInUse()
    {
        QString sources;
        for (QDirIterator file(fixturePath("../gui"), {"*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
             file.hasNext();) {
            sources += readText(file.next());
        }
        const QString sheet = readText(fixturePath("../resources/window.qss"));
        for (const auto& found : QRegularExpression(R"(#(\w+)(?=[^{};]*\{))").globalMatch(sheet)) {
            QVERIFY2(sources.contains('"' + found.captured(1) + '"'), qPrintable(found.captured()));
        }
    }

    void aTracksTooltipExplainsItsWords()
    {
        const auto tracks = tracksOf(generatedComparison().channel("emc.clock", "MHz", {1600}).read(), {});
        VERIFY_CONTAINS(std::ranges::find(tracks, QString("clocks"), &Track::id)->explanation(), "EMC: The external");
    }
};

const bool hasLayoutTest = addSuite<LayoutTest>("layout");

} // namespace
} // namespace jetbench::test

#include "layout_test.moc"
