#include "gui/views/shell/recording_actions.h"

#include "gui/views/common/controls.h"
#include "gui/views/shell/label_dialog.h"
#include "gui/views/shell/run_again_dialog.h"

namespace jetbench {

RecordingActions::RecordingActions(Workspace& workspace, std::function<QString()> path, QWidget* parent)
    : QObject(parent),
      m_workspace(workspace),
      m_path(std::move(path)),
      m_label(add("label", tr("Re&name, or add a note…"),
                  [&workspace, parent](const LibraryEntry& entry) {
                      openOnce(new LabelDialog(workspace.recordings(), entry, parent));
                  })),
      m_runAgain(add(
          "runAgain", tr("Run &again…"),
          [&workspace, parent](const LibraryEntry& entry) { openOnce(new RunAgainDialog(workspace, entry, parent)); })),
      m_unlist(add("unlist", tr("Remove from the &list"),
                   [&workspace](const LibraryEntry& entry) { workspace.recordings().unlist(entry.path); })),
      m_trash(add("trash", tr("&Move to the trash"),
                  [&workspace](const LibraryEntry& entry) { workspace.recordings().moveToTrash(entry.path); }))
{
    // Queued, so that a list has its new rows first.
    connect(&workspace.recordings(), &RecordingList::changed, this, &RecordingActions::refresh, Qt::QueuedConnection);
    refresh();
}

void RecordingActions::refresh()
{
    const auto* entry = m_workspace.recordings().find(m_path());
    const bool isAtRest = entry != nullptr && !m_workspace.recordings().isGrowing(entry->path);
    m_label->setEnabled(isAtRest);
    m_runAgain->setEnabled(isAtRest && entry->plan);
    m_unlist->setVisible(isAtRest && !library::holds(entry->path));
    m_trash->setEnabled(isAtRest);
}

QAction* RecordingActions::add(const char* name, const QString& text,
                               const std::function<void(const LibraryEntry&)>& act)
{
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    connect(action, &QAction::triggered, this, [this, act] {
        if (const auto* entry = m_workspace.recordings().find(m_path())) {
            act(LibraryEntry(*entry)); // A copy, since the list may change under it.
        }
    });
    return action;
}

} // namespace jetbench
