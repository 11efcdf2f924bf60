#pragma once

#include "gui/state/workspace.h"

#include <QToolButton>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLineEdit;
class QSpinBox;

namespace jetbench {

class PairingForm;
class SettingsForm;

/// The button for a run's less common settings, with the form that drops from it.
class RunOptions : public QToolButton {
    Q_OBJECT

public:
    explicit RunOptions(Workspace& workspace, QWidget* parent = nullptr);

    void fillIn(RunRequest& request) const;
    void showForLanguageModel(bool isOne);
    void clearFrameRate();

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
    QLineEdit* m_secondPython;
    QCheckBox* m_loginShell;
    PairingForm* m_pairing = nullptr;
    SettingsForm* m_settings;
    std::vector<PowerMode> m_modes;
};

} // namespace jetbench
