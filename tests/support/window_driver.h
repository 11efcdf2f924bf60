#pragma once

#include "gui/plots/timeline_view.h"
#include "gui/views/shell/main_window.h"

#include <QAbstractButton>

namespace jetbench::test {

/// The real window, worked by mouse and keys alone.
class WindowDriver {
public:
    explicit WindowDriver(const WorkspaceOptions& options = {});

    /// Ends the test program if the window has no such widget.
    template <typename Widget>
    Widget& find(const QString& name = {}) const
    {
        auto* widget = m_window.findChild<Widget*>(name);
        if (widget == nullptr) {
            qFatal("The window has no widget named \"%s\"", qPrintable(name));
        }
        return *widget;
    }

    MainWindow& window() { return m_window; }
    Workspace& workspace() { return m_workspace; }
    TimelineView& timeline() const { return find<TimelineView>("timeline"); }

    /// Waits until the button can be clicked. False if it never can.
    [[nodiscard]] bool click(const QString& name) const;
    void drop(const QStringList& paths) const;
    void clickRow(const QString& listName, int row) const;
    void tickRow(const QString& listName, int row) const;
    /// With the window active, as shortcuts need it.
    void press(const QKeySequence& keys);
    /// Replaces the text of a field, then presses Tab.
    void type(const QString& name, const QString& text) const;
    /// Moves through a combo box with the arrow keys.
    void choose(const QString& name, const QString& text) const;
    /// Opens the options, does that, and closes them.
    void inOptions(const std::function<void()>& action) const;
    void setMeasuredTime(const QString& seconds) const
    {
        inOptions([&] { type("duration", seconds); });
    }

    /// Of a label or a button; empty while it is hidden.
    QString text(const QString& name) const;

private:
    Workspace m_workspace;
    MainWindow m_window;
};

/// Of the scratch home, so that the next window starts as on its first day.
void forgetSettingsAndRecordings();

} // namespace jetbench::test
