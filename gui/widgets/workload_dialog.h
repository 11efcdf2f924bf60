#pragma once

#include "gui/workspace/workload_form.h"

#include <QDialog>
#include <QFutureWatcher>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace jetbench {

/// Asks for the user's own model, or for a command.
class WorkloadDialog : public QDialog {
    Q_OBJECT

public:
    explicit WorkloadDialog(const WorkloadForm& form, QWidget* parent = nullptr);

    /// Fills in what the file tells.
    void takeFile(const QString& path);
    WorkloadForm form() const;
    /// Once accepted.
    const Comparison& comparison() const { return m_comparison; }
    /// Stays open, with the reason, while the form cannot run.
    void accept() override;

private:
    void addModelRows(QFormLayout& rows);
    void addCommandRows(QFormLayout& rows);

    bool m_isCommand;
    Comparison m_comparison;
    QLineEdit* m_subject;
    QPlainTextEdit* m_inputs;
    QPlainTextEdit* m_arguments;
    QLineEdit* m_checkpoint;
    QComboBox* m_runtime;
    QComboBox* m_stepPattern;
    QLineEdit* m_folder;
    QPlainTextEdit* m_environment;
    QLabel* m_message;
    QFutureWatcher<WorkloadForm> m_reading;
};

} // namespace jetbench
