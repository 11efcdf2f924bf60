#pragma once

#include "gui/plots/distribution_rows.h"

#include <QWidget>

class QCustomPlot;

namespace jetbench {

class DistributionFigure;

class DistributionView : public QWidget {
    Q_OBJECT

public:
    explicit DistributionView(QWidget* parent = nullptr);
    ~DistributionView() override;

    void setRows(const std::vector<DistributionRow>& rows, const Theme& theme);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void redraw();

    std::vector<DistributionRow> m_rows;
    Theme m_theme = Theme::light();
    QCustomPlot* m_plot;
    std::unique_ptr<DistributionFigure> m_figure;
};

} // namespace jetbench
