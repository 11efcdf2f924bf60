#pragma once

#include "gui/views/shell/manual_view.h"

#include <QDialog>

class QLineEdit;
class QListWidget;
class QMenuBar;

namespace jetbench {

/// The manual, with a list of its pages, the shortcuts and the glossary. It stays open beside the window.
class HelpDialog : public QDialog {
    Q_OBJECT

public:
    static constexpr auto shortcutsPage = "shortcuts.md";
    static constexpr auto glossaryPage = "glossary.md";

    /// The menus' shortcuts are read off them, so that the two cannot differ.
    explicit HelpDialog(const QMenuBar& menus, QWidget* parent = nullptr);

    /// Also brings the dialog to the front.
    void showPage(const QString& page);

private:
    void listPages();
    void addRow(const QString& title, const QString& page);
    /// Leaves the pages that have the text in the list, and moves to its next place in the one shown.
    void search();

    ManualView* m_view;
    QLineEdit* m_search;
    QListWidget* m_pages;
};

} // namespace jetbench
