#include "gui/views/shell/run_again_dialog.h"

#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "shared/protocol/plan/plan_text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QPlainTextEdit>

namespace jetbench {

RunAgainDialog::RunAgainDialog(Workspace& workspace, const LibraryEntry& entry, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Run again"));
    auto* plan = named<QPlainTextEdit>("planText", tr("What will run"));
    plan->setReadOnly(true);
    plan->setTabChangesFocus(true);
    plan->setPlainText(QString::fromStdString(planInFull(*entry.plan)));
    auto* board = named<QComboBox>("againBoard", tr("Board"), tr("The run uses this board's current environment"));
    for (const auto* session : workspace.boards().all()) {
        board->addItem(boardDisplayName(session->name()), session->name());
    }
    const int original = board->findText(entry.board);
    board->setCurrentIndex(original >= 0 ? original : board->findData(workspace.board().name()));

    auto* form = new QFormLayout(this);
    form->addRow(tr("&Board"), board);
    form->addRow(tr("&Runs"), plan);
    form->addRow(dialogButtons(*this, button("confirmRun", tr("Run"), "primary")));
    resize(600, 260);
    connect(this, &QDialog::accepted, &workspace,
            [&workspace, board, again = entry.plan] { workspace.runOn(board->currentData().toString(), *again); });
}

} // namespace jetbench
