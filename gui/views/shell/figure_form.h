#pragma once

#include "gui/plots/figure.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace jetbench {

/// The choice of a plot, and of how it looks.
class FigureForm : public QWidget {
    Q_OBJECT

public:
    /// It starts with the plot of `onView`, if that exists, and with its range, tracks and scales.
    explicit FigureForm(Figure onView, QWidget* parent = nullptr);

    /// Throws a bad-input Failure for an empty time range.
    Figure figure() const;
    QString plot() const;
    void setForPixels(bool isPng);

signals:
    void changed();

private:
    void addSizeRows();
    void addTitleRow();
    void addTimelineRows();
    void listTracks();
    void takePreset();
    std::optional<FigureSize> figureSize() const;
    QStringList chosenTracks() const;
    void refresh();

    Figure m_onView;
    TimeRange m_whole;
    QFormLayout* m_rows;
    QComboBox* m_plot;
    QComboBox* m_preset;
    QDoubleSpinBox* m_width;
    QDoubleSpinBox* m_height;
    QComboBox* m_unit;
    QSpinBox* m_dpi;
    QDoubleSpinBox* m_font;
    QCheckBox* m_hasTitle;
    QLineEdit* m_title;
    QComboBox* m_theme;
    QDoubleSpinBox* m_from;
    QDoubleSpinBox* m_to;
    QComboBox* m_latencyScale;
    QComboBox* m_sensorScale;
    QListWidget* m_tracks;
    QStringList m_usualTracks;
    bool m_isPng = true;
};

} // namespace jetbench
