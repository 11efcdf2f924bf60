#include "tests/support/basics/loopback_sshd.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

namespace jetbench::test {
namespace {

/// To whatever has the focus, as a keyboard does.
void press(const QKeySequence& keys)
{
    QCoreApplication::processEvents();
    QVERIFY(QApplication::focusWidget() != nullptr);
    QTest::keySequence(QApplication::focusWidget(), keys);
}

void type(const QString& text)
{
    press(QKeySequence::SelectAll);
    QTest::keyClicks(QApplication::focusWidget(), text);
}

bool hasFocus(const QString& name)
{
    return QApplication::focusWidget() != nullptr && QApplication::focusWidget()->objectName() == name;
}

void tabTo(const QString& name)
{
    for (int count = 0; count < 80 && !hasFocus(name) && !QTest::currentTestFailed(); ++count) {
        press(Qt::Key_Tab);
    }
    QVERIFY2(hasFocus(name), qPrintable(name));
}

/// What the keys can reach on view, and a screen reader could not name.
QStringList unnamedControls(const QWidget& window)
{
    QStringList unnamed;
    for (auto* widget : window.findChildren<QWidget*>()) {
        const bool isPart = widget->focusProxy() != nullptr || widget->parentWidget()->inherits("QComboBox") ||
                            widget->inherits("QTabBar");
        if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 && !isPart &&
            QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty()) {
            unnamed.append(widget->metaObject()->className() + (' ' + widget->objectName()));
        }
    }
    return unnamed;
}

void checkScreen(const QWidget& window)
{
    QCoreApplication::processEvents();
    QCOMPARE(unnamedControls(window), QStringList());
    QCOMPARE(window.minimumSizeHint().boundedTo({1366, 700}), window.minimumSizeHint());
    QVERIFY(!window.inherits("QDialog") || (window.width() <= 1366 && window.height() <= 700));
}

class KeyboardTest : public QObject {
    Q_OBJECT

private slots:
    void init() { forgetSettingsAndRecordings(); }

    void theMainJobNeedsNoMouse()
    {
        const LoopbackSshd board;
        WindowDriver user({.sshConfigFile = board.writeClientConfig().toStdString()});
        user.press(QKeySequence("Ctrl+L"));
        type(board.address());
        press(Qt::Key_Return);
        WAIT_FOR(user.text("noticeExplanation").contains(board.fingerprint()));
        tabTo("accept");
        press(Qt::Key_Space);
        WAIT_FOR(hasFocus("secret"));
        type(LoopbackSshd::password);
        press(Qt::Key_Return);
        WAIT_FOR(user.text("title") == board.address() && user.timeline().drawnPointCount("load") > 1);

        tabTo("model");
        QTest::keyClicks(QApplication::focusWidget(), "cifar");
        press(QKeySequence("Ctrl+R"));
        WAIT_FOR(user.text("verdict").startsWith("So far: CPU takes"));
        QVERIFY(hasFocus("run"));
        press(QKeySequence("Ctrl+R"));
        WAIT_FOR(!user.workspace().isRunUnderWay());
        tabTo("timeline");
        press(Qt::Key_W);
        QVERIFY(user.timeline().zoomedRange());

        press(QKeySequence::Save);
        WAIT_FOR(qobject_cast<QDialog*>(QApplication::activeWindow()) != nullptr);
        const auto picture = scratchPath("plot.png");
        tabTo("path");
        type(picture);
        press(Qt::Key_Return);
        WAIT_FOR(QFile::exists(picture));
        VERIFY_CONTAINS(QImage(picture).text("Title"), "cifar-cnn");
    }

    void everyPageFitsALaptopAndNamesItsControls()
    {
        WindowDriver user;
        WAIT_FOR(user.workspace().shown() && user.find<QWidget>("startPage").isVisible());
        checkScreen(user.window());
        const QStringList paths{generatedExample("training_thrashes"), generatedComparison().save()};
        user.drop(paths);
        WAIT_FOR(user.workspace().shownPath() == paths.last());
        checkScreen(user.window());
        user.inOptions([&] { user.type("fps", "30"); }); // Its count widens the run bar.
        user.tickRow("recordings", 0);
        user.tickRow("recordings", 1);
        for (const auto* name : {"boardTab", "compare", "overlaidTab", "sideBySideTab"}) {
            QVERIFY2(user.click(name), name);
            checkScreen(user.window());
        }
    }

    void everyDialogDoesToo_data()
    {
        addRowsNamed({"timeModel", "profileProgram", "gpu-used", "tune", "record", "savePlots", "share"});
    }

    void everyDialogDoesToo()
    {
        WindowDriver user;
        if (QTest::currentDataTag() == QString("share")) {
            user.drop({generatedComparison().save()});
        }
        QVERIFY(user.click(QTest::currentDataTag()));
        checkScreen(user.find<QDialog>());
    }
};

const bool hasKeyboardTest = addSuite<KeyboardTest>("keyboard");

} // namespace
} // namespace jetbench::test

#include "keyboard_test.moc"
