#pragma once

#include "gui/state/question.h"
#include "gui/state/workload_form.h"

#include <QComboBox>

namespace jetbench {

class WorkloadDialog;
class Workspace;

/// The choice of what to run: a built-in model, or the user's own model or command.
class WorkloadBox : public QComboBox {
    Q_OBJECT

public:
    explicit WorkloadBox(Workspace& workspace, QWidget* parent = nullptr);

    /// With every other setting at its default.
    const RunRequest& request() const { return m_chosen; }
    void askAboutFiles(const QStringList& paths);
    /// For the model or the command that the question is about. `runRequested` follows.
    void askFor(Question question);

signals:
    void chosen();
    void runRequested(std::optional<jetbench::Question> question);

private:
    void takeRow(int row);
    void listOllamaModels();
    void ask(WorkloadDialog* dialog, std::optional<Question> question = std::nullopt);
    void takeForm(const WorkloadForm& form, const RunRequest& request);

    Workspace& m_workspace;
    RunRequest m_chosen;
    int m_chosenRow = 0;
    int m_firstOwnRow;
    QList<RunRequest> m_own;
    std::vector<std::string> m_ollamaModels;
    WorkloadForm m_lastModel;
    WorkloadForm m_lastCommand{.isCommand = true};
};

} // namespace jetbench
