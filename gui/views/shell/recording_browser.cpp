#include "gui/views/shell/recording_browser.h"

#include "gui/views/common/controls.h"
#include "gui/views/common/entry_list.h"
#include "gui/views/common/labels.h"
#include "gui/views/shell/recording_actions.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>

namespace jetbench {
namespace {

EntryList::Entry entryOf(const LibraryEntry& recording, const RecordingList& list)
{
    const auto awaited = list.isGrowing(recording.path) ? RecordingBrowser::tr("Running") : "…";
    QStringList details{recording.name.isEmpty() ? QString() : recording.workload,
                        recording.headline.isEmpty() ? awaited : recording.headline,
                        recording.dateText() + " · " + recording.board, recording.note.simplified()};
    details.removeAll("");
    return {.key = recording.path,
            .title = recording.title(),
            .details = details,
            .isTicked = list.isTicked(recording.path),
            .toolTip = (recording.boardModel + '\n' + recording.path).trimmed()};
}

} // namespace

RecordingBrowser::RecordingBrowser(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_search(named<QLineEdit>("search", tr("Search the recordings"),
                                tr("Words from the name, model, board, date or note"))),
      m_hint(paragraphLabel("muted")),
      m_list(named<EntryList>("recordings", tr("Recordings"))),
      m_compare(button("compare", {}, "primary")),
      m_untick(button("untick", tr("Deselect"))),
      m_back(button("backToComparison", tr("Back to the comparison")))
{
    m_search->setPlaceholderText(tr("Search"));
    m_search->setClearButtonEnabled(true);
    m_hint->setObjectName("libraryHint");
    m_hint->setContentsMargins(4, 0, 4, 0);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_compare, 1);
    buttons->addWidget(m_untick);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(sectionLabel(tr("Recordings")));
    layout->addWidget(m_search);
    layout->addWidget(m_hint);
    layout->addWidget(m_list, 1);
    layout->addLayout(buttons);
    layout->addWidget(m_back);
    addRowActions();

    auto* recordings = &workspace.recordings();
    connect(m_search, &QLineEdit::textChanged, this, &RecordingBrowser::refreshEntries);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        m_list->setCurrentRow(0);
        m_list->setFocus(Qt::TabFocusReason);
    });
    connect(m_list, &EntryList::chosen, &workspace, &Workspace::open);
    connect(m_list, &EntryList::tickToggled, recordings, &RecordingList::toggleTick);
    connect(m_compare, &QPushButton::clicked, &workspace, &Workspace::compareTicked);
    connect(m_untick, &QPushButton::clicked, recordings, &RecordingList::clearTicks);
    connect(m_back, &QPushButton::clicked, &workspace, [&workspace] { workspace.showComparison(true); });
    connect(recordings, &RecordingList::changed, this, &RecordingBrowser::refreshEntries);
    connect(&workspace, &Workspace::shownChanged, this, [this] {
        m_list->mark(m_workspace.showsComparison() ? QString() : m_workspace.shownPath());
        m_back->setVisible(!m_workspace.showsComparison() && !m_workspace.comparison().isEmpty());
    });
    m_back->hide();
    refreshEntries();
}

void RecordingBrowser::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

void RecordingBrowser::addRowActions()
{
    auto* actions = new RecordingActions(m_workspace, [this] { return m_list->currentKey(); }, this);
    auto* tick = new QAction(tr("Selec&t for a comparison"), this);
    connect(tick, &QAction::triggered, this, [this] { m_workspace.recordings().toggleTick(m_list->currentKey()); });
    actions->label()->setShortcut(Qt::Key_F2);
    actions->trash()->setShortcut(QKeySequence::Delete);
    m_list->addAction(tick);
    for (auto* action : actions->all()) {
        action->setShortcutContext(Qt::WidgetShortcut);
        m_list->addAction(action);
    }
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(m_list, &QListWidget::currentRowChanged, actions, &RecordingActions::refresh);
}

void RecordingBrowser::refreshEntries()
{
    const auto& recordings = m_workspace.recordings();
    QList<EntryList::Entry> entries;
    for (const auto& recording : recordings.entries()) {
        if (recording.matches(m_search->text())) {
            entries.append(entryOf(recording, recordings));
        }
    }
    m_list->setEntries(entries);
    const bool hasAny = !recordings.entries().isEmpty();
    m_search->setVisible(hasAny);
    m_hint->setVisible(entries.isEmpty());
    m_hint->setText(hasAny ? tr("No recording matches all of these words.")
                           : tr("Every run is saved automatically and listed here. Select two to compare them."));
    refreshButtons();
}

void RecordingBrowser::refreshButtons()
{
    const auto ticked = m_workspace.recordings().tickedOldestFirst().size();
    m_compare->setVisible(ticked > 0);
    m_untick->setVisible(ticked > 0);
    m_compare->setEnabled(ticked > 1);
    m_compare->setText(ticked > 1 ? tr("Compare %1 runs").arg(ticked) : tr("Select one more"));
}

} // namespace jetbench
