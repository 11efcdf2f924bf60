#pragma once

#include "gui/workspace/workspace.h"

#include <QToolButton>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QSpinBox;

namespace jetbench {

class TuningForm;

/// The button for a run's less common settings, with the form that drops from it.
class RunOptions : public QToolButton {
    Q_OBJECT

public:
    explicit RunOptions(Workspace& workspace, QWidget* parent = nullptr);

    void fillIn(Comparison& comparison) const;

private:
    QWidget* makeForm();
    void offerEnvironments();
    void refresh();
    void showCount();

    Workspace& m_workspace;
    QDoubleSpinBox* m_duration;
    QSpinBox* m_repeats;
    QSpinBox* m_rate;
    QComboBox* m_clocks;
    QComboBox* m_powerMode;
    QComboBox* m_container;
    QComboBox* m_python;
    QCheckBox* m_loginShell;
    TuningForm* m_tuning;
    std::vector<PowerMode> m_modes;
};

} // namespace jetbench
