#pragma once

#include "shared/plan/comparison.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QSpinBox;

namespace jetbench {

/// The options that only a model's cases have.
class TuningForm : public QWidget {
    Q_OBJECT
public:
    explicit TuningForm(QWidget* parent = nullptr);

    void fillIn(Comparison& comparison) const;
    /// Of the settings that are not at their defaults.
    int changedCount() const;

private:
    QCheckBox* m_profile;
    QDoubleSpinBox* m_fps;
    QComboBox* m_copy;
    QSpinBox* m_gpuMemory;
    QComboBox* m_provider;
    QSpinBox* m_opset;
    QCheckBox* m_autotune;
};

} // namespace jetbench
