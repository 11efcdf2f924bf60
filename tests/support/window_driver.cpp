#include "tests/support/window_driver.h"

#include "gui/views/common/entry_list.h"
#include "tests/support/basics/programs.h"

#include <QtTest>
#include <QtWidgets>

namespace jetbench::test {

WindowDriver::WindowDriver(const WorkspaceOptions& options) : m_workspace(options), m_window(m_workspace)
{
    m_window.resize(1366, 768);
    m_window.show();
    if (!QTest::qWaitForWindowExposed(&m_window)) {
        qFatal("The window did not appear");
    }
}

bool WindowDriver::click(const QString& name) const
{
    auto& button = find<QAbstractButton>(name);
    if (!QTest::qWaitFor([&] { return button.isVisible() && button.isEnabled(); }, timeoutMs)) {
        return false;
    }
    QCoreApplication::processEvents(); // A button that has just appeared has not got its size yet.
    const QPoint onCheckBox(8, button.height() / 2);
    QTest::mouseClick(&button, Qt::LeftButton, {}, onCheckBox);
    return true;
}

void WindowDriver::drop(const QStringList& paths) const
{
    QList<QUrl> urls;
    for (const auto& path : paths) {
        urls.append(QUrl::fromLocalFile(path));
    }
    QMimeData dragged;
    dragged.setUrls(urls);
    const QPoint overTheTimeline(700, 400);
    QDragEnterEvent enter(overTheTimeline, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QDropEvent release(overTheTimeline, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QApplication::sendEvent(m_window.windowHandle(), &enter);
    QApplication::sendEvent(m_window.windowHandle(), &release);
}

void WindowDriver::clickRow(const QString& listName, int row) const
{
    const auto& list = find<QListWidget>(listName);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(row)).center());
}

void WindowDriver::tickRow(const QString& listName, int row) const
{
    const auto& list = find<EntryList>(listName);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.tickBoxOf(row).center());
}

void WindowDriver::press(const QKeySequence& keys)
{
    m_window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&m_window));
    QTest::keySequence(m_window.focusWidget() != nullptr ? m_window.focusWidget() : &m_window, keys);
}

void WindowDriver::type(const QString& name, const QString& text) const
{
    auto* field = &find<QWidget>(name);
    field->setFocus();
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Tab);
}

void WindowDriver::choose(const QString& name, const QString& text) const
{
    auto& box = find<QComboBox>(name);
    QTest::keyClick(&box, Qt::Key_Home);
    for (int row = 0; row < box.count() && box.currentText() != text; ++row) {
        QTest::keyClick(&box, Qt::Key_Down);
    }
    QCOMPARE(box.currentText(), text);
}

void WindowDriver::inOptions(const std::function<void()>& action) const
{
    // The click returns only when the menu has closed.
    QTimer::singleShot(0, &m_window, [&] {
        action();
        QTest::keyClick(find<QToolButton>("options").menu(), Qt::Key_Escape);
    });
    QTest::mouseClick(&find<QToolButton>("options"), Qt::LeftButton);
}

QString WindowDriver::text(const QString& name) const
{
    const auto& widget = find<QWidget>(name);
    return widget.isVisible() ? widget.property("text").toString() : QString();
}

void forgetSettingsAndRecordings()
{
    QFile::remove(QDir::homePath() + "/.config/jetbench/settings.ini");
    QDir(library::folder()).removeRecursively();
}

} // namespace jetbench::test
