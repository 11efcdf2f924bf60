#pragma once

#include "gui/state/question.h"
#include "gui/state/workspace.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QPushButton;

namespace jetbench {

class RunOptions;
class TargetChips;
class WorkloadBox;

/// The choice of model and cases, and the one button that runs and stops.
class RunBar : public QFrame {
    Q_OBJECT

public:
    explicit RunBar(Workspace& workspace, QWidget* parent = nullptr);

    void runOrStop();
    /// And then searches for the best settings.
    void askForGoal();
    /// Throws a bad-input Failure for settings that cannot run.
    Plan plan() const;
    void askAboutModelFiles(const QStringList& paths);
    /// Asks for the model or the command, and runs what answers the question.
    void ask(Question question);
    /// Tells what the study will do, and runs it if the user wants.
    void offerStudy(std::string_view id);

signals:
    void runRequested();

private:
    QWidget* makeSettings();

    RunRequest workload() const;
    RunRequest request() const;
    Plan searchPlan() const;
    void useDefaultBatch();
    void suitWorkload();
    void suitBoard();
    void runToAnswer(std::optional<Question> question);
    void refresh();

    Workspace& m_workspace;
    WorkloadBox* m_model;
    QComboBox* m_mode;
    TargetChips* m_targets;
    QComboBox* m_batch;
    QLabel* m_batchLabel;
    QComboBox* m_threads;
    RunOptions* m_options;
    QPushButton* m_tune;
    QPushButton* m_run;
    Search m_search;
    bool m_wasCommand = false;
    QString m_defaultBatch = "1";
    QWidget* m_settings;
};

} // namespace jetbench
