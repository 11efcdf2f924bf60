#pragma once

#include "gui/plots/distribution_figure.h"
#include "gui/plots/figure.h"
#include "gui/plots/results_figure.h"
#include "gui/plots/timeline_figure.h"

namespace jetbench {

/// A plot that is never shown, laid out under a heading for one figure.
class FigureLayout {
public:
    /// Throws a bad-input Failure if the plot does not fit.
    FigureLayout(const Figure& figure, const FigureGeometry& geometry);

    /// In the geometry's units.
    QSize size() const { return m_size; }
    QColor background() const { return m_theme.surface; }
    QString title() const { return QString::fromStdString(m_figure.subject.title()); }
    /// Of the recording, or of each side.
    const QStringList& sources() const { return m_sources; }
    const QString& note() const { return m_note; }

    void paint(QPaintDevice& device, QSize deviceSize, bool isVector);

private:
    struct Heights {
        int least = 0;
        int suitable = 0;
    };

    bool isNarrow() const { return m_size.width() < narrowWidth; }
    std::vector<DistributionRow> rows() const;
    /// Returns its height.
    int addHeading();
    Heights addDistributions();
    Heights addResults(const QString& plot);
    /// `room` is the height that is left for it, if that is fixed.
    Heights addTimeline(const QString& plot, std::optional<int> room);

    Figure m_figure;
    QStringList m_sources;
    QString m_note;
    Theme m_theme;
    QSize m_size;
    std::optional<TimelineFigure> m_timeline;
    std::optional<DistributionFigure> m_distributions;
    std::unique_ptr<ResultsFigure> m_results;
    QCustomPlot m_plot; // Last, so that it goes before the figures into which its parts point.
};

} // namespace jetbench
