#pragma once

#include "gui/workspace/workspace.h"

#include <QFrame>

class QComboBox;
class QPushButton;
class QSpinBox;
class QToolButton;

namespace jetbench {

class RunOptions;
class WorkloadBox;

/// The choice of model and cases, and the one button that runs and stops.
class RunBar : public QFrame {
    Q_OBJECT

public:
    explicit RunBar(Workspace& workspace, QWidget* parent = nullptr);

    void runOrStop();
    void askAboutModelFile(const QString& path);

signals:
    void runRequested();

private:
    QWidget* makeSettings();

    Comparison comparison() const;
    void useDefaultBatch();
    void refresh();

    Workspace& m_workspace;
    WorkloadBox* m_model;
    QComboBox* m_mode;
    QList<QToolButton*> m_targets; ///< In the order of `allTargets`.
    QSpinBox* m_batch;
    QSpinBox* m_threads;
    RunOptions* m_options;
    QPushButton* m_run;
    int m_defaultBatch = 1;
    QWidget* m_settings;
};

} // namespace jetbench
