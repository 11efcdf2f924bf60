#pragma once

#include "gui/state/background_work.h"
#include "gui/state/workload_form.h"

#include <QDialog>

class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace jetbench {

/// What the dialogs for a model and for a command share: fields that fill a form, and the buttons that take it.
class WorkloadDialog : public QDialog {
    Q_OBJECT
public:
    const WorkloadForm& form() const { return m_form; }
    /// This and the next are known once it is accepted.
    const RunRequest& request() const { return m_request; }
    bool wantsRun() const { return m_wantsRun; }

    /// Leaves it one button, with that text.
    void dedicate(const QString& title, const QString& action);
    /// Then it takes nothing less than two models or commands.
    void requireOthers();

    /// Stays open, with the reason, while the form cannot run.
    void accept() override;

signals:
    void edited();

protected:
    struct Field {
        QString WorkloadForm::* text;
        const char* name;
        QString label;
        QString example;
    };

    WorkloadDialog(WorkloadForm form, const QString& title, QWidget* parent);

    QLineEdit* lineField(const Field& field);
    QPlainTextEdit* linesField(const Field& field);
    /// Puts the hint, the content, the message and the buttons in place.
    void arrange(const QString& hint, QLayout* content);
    void showMessage(const QString& text);
    WorkloadForm& editedForm() { return m_form; }

private:
    WorkloadForm m_form;
    RunRequest m_request;
    bool m_wantsRun = false;
    bool m_needsOthers = false;
    QLabel* m_message;
    BackgroundWork m_checking;
};

} // namespace jetbench
