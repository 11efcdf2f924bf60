#include "gui/views/setup/workload_box.h"

#include "gui/state/workspace.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "gui/views/setup/command_dialog.h"
#include "gui/views/setup/model_dialog.h"
#include "shared/protocol/plan/builtin_models.h"

#include <QAbstractItemView>

namespace jetbench {

WorkloadBox::WorkloadBox(Workspace& workspace, QWidget* parent)
    : QComboBox(parent), m_workspace(workspace), m_firstOwnRow(static_cast<int>(builtinModels().size()))
{
    setObjectName("model");
    setAccessibleName(tr("Model"));
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(11);
    view()->setMinimumWidth(260);
    for (const auto& model : builtinModels()) {
        addItem(QString::fromUtf8(model.name));
        setItemData(count() - 1, QString::fromUtf8(model.description), Qt::ToolTipRole);
    }
    insertSeparator(count());
    addItems({tr("Your model…"), tr("A command…")});
    connect(this, &QComboBox::activated, this, &WorkloadBox::takeRow);
    connect(&workspace, &Workspace::changed, this, &WorkloadBox::listOllamaModels);
    takeRow(0);
}

void WorkloadBox::askAboutFiles(const QStringList& paths)
{
    auto* dialog = new ModelDialog({}, m_workspace.board(), window());
    ask(dialog);
    dialog->takeFiles(paths);
}

void WorkloadBox::askFor(Question question)
{
    const bool isOfCommand = question == Question::ProfileProgram || question == Question::CompareCommands;
    const bool compares = question == Question::CompareModels || question == Question::CompareCommands;
    auto form = isOfCommand ? m_lastCommand : m_lastModel;
    form.others = compares ? form.others : QString();
    if (question == Question::BestSettings && m_chosenRow < m_firstOwnRow) {
        form = {.subject = currentText()};
    }
    auto* dialog = isOfCommand ? static_cast<WorkloadDialog*>(new CommandDialog(form, window()))
                               : new ModelDialog(form, m_workspace.board(), window());
    const QStringList titles{tr("Time my model"), tr("See where my program's time goes"), tr("Compare two models"),
                             tr("Compare two commands"), tr("Find the best settings")};
    dialog->dedicate(titles[static_cast<int>(question)], question == Question::BestSettings ? tr("Next") : tr("Run"));
    if (compares) {
        dialog->requireOthers();
    }
    ask(dialog, question);
}

void WorkloadBox::takeRow(int row)
{
    if (row >= m_firstOwnRow + m_own.size()) {
        setCurrentIndex(m_chosenRow);
        row == count() - 1 ? ask(new CommandDialog(m_lastCommand, window()))
                           : ask(new ModelDialog(m_lastModel, m_workspace.board(), window()));
        return;
    }
    m_chosen = row < m_firstOwnRow ? RunRequest{.model = itemText(row).toStdString()} : m_own[row - m_firstOwnRow];
    m_chosenRow = row;
    setCurrentIndex(row);
    emit chosen();
}

/// Those of the board that is on view. The chosen one stays, whichever board that is.
void WorkloadBox::listOllamaModels()
{
    const auto& names = m_workspace.board().environments().ollamaModels;
    if (names == m_ollamaModels) {
        return;
    }
    const auto labelOf = [](const std::string& name) {
        return QString::fromStdString(std::string(ollamaPrefix) + name);
    };
    for (const auto& name : std::exchange(m_ollamaModels, names)) {
        if (const int row = findText(labelOf(name)); row >= m_firstOwnRow && row != m_chosenRow) {
            removeItem(row);
            m_own.removeAt(row - m_firstOwnRow);
            m_chosenRow -= row < m_chosenRow ? 1 : 0;
        }
    }
    for (const auto& name : names) {
        if (findText(labelOf(name)) < 0) {
            insertItem(m_firstOwnRow + static_cast<int>(m_own.size()), labelOf(name));
            m_own.append({.model = labelOf(name).toStdString()});
        }
    }
}

void WorkloadBox::ask(WorkloadDialog* dialog, std::optional<Question> question)
{
    connect(dialog, &QDialog::accepted, this, [this, dialog, question] {
        takeForm(dialog->form(), dialog->request());
        if (dialog->wantsRun()) {
            emit runRequested(question);
        }
    });
    openOnce(dialog);
}

void WorkloadBox::takeForm(const WorkloadForm& form, const RunRequest& request)
{
    (form.isCommand ? m_lastCommand : m_lastModel) = form;
    const auto label = QString::fromStdString(request.plan().cases.front().subject()) +
                       (request.otherModels.empty() ? "" : tr(" and %1 more").arg(request.otherModels.size()));
    // A changed form replaces the entry of its name.
    int row = findText(label);
    if (row < m_firstOwnRow || row >= m_firstOwnRow + m_own.size()) {
        row = m_firstOwnRow + static_cast<int>(m_own.size());
        insertItem(row, label);
        m_own.append(request);
    } else {
        m_own[row - m_firstOwnRow] = request;
    }
    setItemData(row, plainToolTip(form.subject), Qt::ToolTipRole);
    takeRow(row);
}

} // namespace jetbench
