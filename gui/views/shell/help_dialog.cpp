#include "gui/views/shell/help_dialog.h"

#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "shared/report/glossary.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QRegularExpression>

namespace jetbench {
namespace {

using Rows = QList<std::pair<QString, QString>>;

QString tableOf(const QString& heads, const Rows& rows)
{
    auto markdown = "\n| " + heads + " |\n|---|---|\n";
    for (const auto& [term, meaning] : rows) {
        markdown += "| **" + term + "** | " + meaning + " |\n";
    }
    return markdown;
}

QString shortcutsOf(const QMenuBar& menus)
{
    const auto tr = [](const char* text) { return HelpDialog::tr(text); };
    const auto section = [&](const QString& heading, const Rows& rows) {
        return "\n## " + heading + '\n' + tableOf(tr("Keys | Action"), rows);
    };
    Rows shortcuts;
    for (const auto* menu : menus.actions()) {
        for (const auto* action : menu->menu()->actions()) {
            if (!action->shortcut().isEmpty()) {
                shortcuts.emplaceBack(action->shortcut().toString(QKeySequence::NativeText),
                                      action->text().remove('&'));
            }
        }
    }
    return "# " + tr("Shortcuts") + '\n' + section(tr("Anywhere"), shortcuts) +
           section(tr("In a timeline"),
                   {{tr("W, S, or the wheel"), tr("Zoom")},
                    {tr("A, D, or Shift and drag"), tr("Pan")},
                    {tr("F, or a double click"), tr("Show the whole recording")},
                    {tr("End"), tr("Follow the live run")},
                    {tr("Return, a click or a drag"), tr("Inspect a spike or an interval")},
                    {tr("Z, Esc"), tr("Zoom to the selected interval, or clear the selection")},
                    {tr("Page Up, Page Down"), tr("Choose a track. With Shift, move the chosen track")},
                    {tr("Shift+Up, Shift+Down"), tr("Make the chosen track taller or shorter")},
                    {tr("Space"), tr("Collapse or expand the chosen track")},
                    {tr("Delete"), tr("Hide the chosen track")}}) +
           section(tr("In the lists"), {{tr("Return"), tr("Open")},
                                        {tr("Space"), tr("Select recordings to compare, or boards to run on")},
                                        {tr("F2, Delete"), tr("Rename a recording, or move it to the trash")}});
}

QString glossaryText()
{
    Rows rows;
    for (const auto& [name, explanation] : glossary()) {
        rows.emplaceBack(QString::fromUtf8(name), QString::fromUtf8(explanation));
    }
    return "# " + HelpDialog::tr("Glossary") + '\n' + tableOf(HelpDialog::tr("Term | Meaning"), rows);
}

} // namespace

HelpDialog::HelpDialog(const QMenuBar& menus, QWidget* parent)
    : QDialog(parent),
      m_view(new ManualView),
      m_search(named<QLineEdit>("manualSearch", tr("Search the manual"))),
      m_pages(named<QListWidget>("manualPages", tr("Pages")))
{
    setWindowTitle(tr("JetBench manual"));
    m_view->addPage(shortcutsPage, shortcutsOf(menus));
    m_view->addPage(glossaryPage, glossaryText());
    m_search->setPlaceholderText(m_search->accessibleName());
    m_search->setClearButtonEnabled(true);
    m_pages->setFixedWidth(fontMetrics().horizontalAdvance("See where my program's time goes") + 40);
    m_pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    listPages();
    auto* back = button("manualBack", tr("&Back"));
    back->setAutoDefault(false);
    back->setEnabled(false);

    auto* searchRow = new QHBoxLayout;
    searchRow->addWidget(back);
    searchRow->addWidget(m_search, 1);
    auto* side = new QVBoxLayout;
    side->addLayout(searchRow);
    side->addWidget(m_pages, 1);
    auto* layout = new QHBoxLayout(this);
    layout->addLayout(side);
    layout->addWidget(m_view, 1);
    resize(1110, 690);

    connect(back, &QPushButton::clicked, m_view, &QTextBrowser::backward);
    connect(m_view, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(m_search, &QLineEdit::textChanged, this, [this] {
        m_view->moveCursor(QTextCursor::Start);
        search();
    });
    connect(m_search, &QLineEdit::returnPressed, this, &HelpDialog::search);
    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* row) {
        if (const auto page = row != nullptr ? row->data(Qt::UserRole).toString() : "";
            !page.isEmpty() && page != m_view->page()) {
            m_view->showPage(page);
            m_view->find(m_search->text());
        }
    });
    connect(m_view, &QTextBrowser::sourceChanged, this, [this] {
        const auto found =
            m_pages->model()->match(m_pages->model()->index(0, 0), Qt::UserRole, m_view->page(), 1, Qt::MatchExactly);
        m_pages->setCurrentIndex(found.value(0));
    });
}

void HelpDialog::showPage(const QString& page)
{
    show();
    raise();
    activateWindow();
    m_view->showPage(page);
}

void HelpDialog::listPages()
{
    static const QRegularExpression headingOrLink(R"(^## (.+)$|^\| \[([^\]]+)\]\(([^)]+)\))",
                                                  QRegularExpression::MultilineOption);
    addRow(tr("Contents"), ManualView::contentsPage);
    addRow(tr("Shortcuts"), shortcutsPage);
    addRow(tr("Glossary"), glossaryPage);
    const auto contents = m_view->textOf(ManualView::contentsPage);
    for (const auto& match : headingOrLink.globalMatch(contents)) {
        addRow(match.captured(1) + match.captured(2), match.captured(3));
    }
}

void HelpDialog::addRow(const QString& title, const QString& page)
{
    auto* row = new QListWidgetItem(title, m_pages);
    row->setData(Qt::UserRole, page);
    row->setSizeHint({0, fontMetrics().height() + (page.isEmpty() ? 14 : 5)});
    if (page.isEmpty()) {
        auto bold = font();
        bold.setBold(true);
        row->setFont(bold);
        row->setTextAlignment(Qt::AlignBottom);
        row->setFlags(Qt::NoItemFlags);
    }
}

void HelpDialog::search()
{
    const auto text = m_search->text().trimmed();
    QListWidgetItem* first = nullptr;
    for (int index = 0; index < m_pages->count(); ++index) {
        auto* row = m_pages->item(index);
        row->setHidden(
            !text.isEmpty() &&
            !m_view->textOf(row->data(Qt::UserRole).toString()).simplified().contains(text, Qt::CaseInsensitive));
        first = first != nullptr || row->isHidden() ? first : row;
    }
    if (const auto* current = m_pages->currentItem(); first != nullptr && (current == nullptr || current->isHidden())) {
        m_pages->setCurrentItem(first);
    } else if (!m_view->find(text)) {
        m_view->moveCursor(QTextCursor::Start);
        m_view->find(text);
    }
}

} // namespace jetbench
