#include "gui/views/shell/manual_view.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

namespace jetbench::test {
namespace {

QStringList manualPages()
{
    QStringList pages;
    for (QDirIterator file(fixturePath("../docs"), {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
         file.hasNext();) {
        pages.append(QDir(fixturePath("../docs")).relativeFilePath(file.next()));
    }
    return pages;
}

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void helpOpensTheManualAndItsLinksLeadOn()
    {
        WindowDriver user;
        user.press(Qt::Key_F1);
        auto& view = user.find<ManualView>();
        QCOMPARE(view.page(), "README.md");
        emit view.anchorClicked(QUrl("how-to/explain-a-log.md"));
        QVERIFY(view.toPlainText().startsWith("Explain a log"));
        QCOMPARE(user.find<QListWidget>("manualPages").currentItem()->text(), "Explain a log");
        QVERIFY(user.click("manualBack"));
        QCOMPARE(view.page(), "README.md");

        user.type("manualSearch", "The external memory controller");
        QCOMPARE(view.textCursor().selectedText(), "The external memory controller");
    }

    void theShortcutsAreThoseOfTheMenus()
    {
        WindowDriver user;
        user.press(QKeySequence("Ctrl+/"));
        VERIFY_CONTAINS(user.find<ManualView>().toPlainText(), "Ctrl+R\nRun or stop");
    }

    void everyPageIsInTheContents()
    {
        const auto contents = ManualView().textOf("README.md");
        for (const auto& page : manualPages()) {
            QVERIFY2(page == "README.md" || contents.contains('(' + page + ')'), qPrintable(page));
        }
    }

    void everyLinkLeadsToAPageOrAHeading()
    {
        static const QRegularExpression link(R"(\]\((?!https?:)([^)\s]+)\))");
        ManualView view;
        QStringList broken;
        for (const auto& page : manualPages() + QStringList{"../README.md"}) {
            const QUrl base("qrc:/docs/" + page);
            for (const auto& found : link.globalMatch(readText(fixturePath("../docs/" + page)))) {
                const auto target = base.resolved(found.captured(1));
                if (!QFile::exists(':' + target.path())) {
                    broken.append(page + ": " + found.captured(1));
                } else if (target.hasFragment()) {
                    view.showPage("README.md");
                    view.setSource(target);
                    if (view.textCursor().position() == 0) {
                        broken.append(page + ": " + found.captured(1));
                    }
                }
            }
        }
        QVERIFY2(broken.isEmpty(), qPrintable(broken.join('\n')));
    }
};

const bool hasManualTest = addSuite<ManualTest>("manual");

} // namespace
} // namespace jetbench::test

#include "manual_test.moc"
