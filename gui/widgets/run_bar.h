#pragma once

#include "gui/workspace/workspace.h"

#include <QFrame>

class QComboBox;
class QDoubleSpinBox;
class QLineEdit;
class QPushButton;
class QSpinBox;
class QToolButton;

namespace jetbench {

/// The choice of model and cases, and the one button that runs and stops.
class RunBar : public QFrame {
    Q_OBJECT

public:
    explicit RunBar(Workspace& workspace, QWidget* parent = nullptr);

    void runOrStop();

private:
    QWidget* makeSettings();
    QToolButton* makeOptionsButton();
    Comparison comparison() const;
    void useDefaultBatch();
    void refresh();

    Workspace& m_workspace;
    QComboBox* m_model;
    QComboBox* m_mode;
    QList<QToolButton*> m_targets; ///< In the order of `allTargets`.
    QSpinBox* m_batch;
    QSpinBox* m_threads;
    QDoubleSpinBox* m_duration;
    QSpinBox* m_repeats;
    QLineEdit* m_python;
    QPushButton* m_run;
    int m_defaultBatch = 1;
    QWidget* m_settings;
};

} // namespace jetbench
