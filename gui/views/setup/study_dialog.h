#pragma once

#include "shared/protocol/plan/run_request.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;

namespace jetbench {

class Workspace;

/// Says what a study does, how long it takes and what the board cannot run, and then starts it.
class StudyDialog : public QDialog {
    Q_OBJECT

public:
    /// It offers the run bar's model, if that is the user's own.
    StudyDialog(std::string_view id, const RunRequest& inRunBar, Workspace& workspace, QWidget* parent = nullptr);

    void accept() override;

private:
    std::optional<RunRequest> model() const;
    void askForModel();
    void takeModel(const RunRequest& request);
    void refresh();

    std::string m_id;
    Workspace& m_workspace;
    std::optional<RunRequest> m_ownModel;
    QComboBox* m_model;
    QLabel* m_forecast;
    QPushButton* m_start;
};

} // namespace jetbench
