#pragma once

#include "gui/theme/theme.h"
#include "shared/statistics/results.h"

#include <QWidget>

class QCustomPlot;

namespace jetbench {

class DistributionFigure;

class DistributionView : public QWidget {
    Q_OBJECT

public:
    explicit DistributionView(QWidget* parent = nullptr);
    ~DistributionView() override;

    void setResults(const Results& results, const Theme& theme);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QCustomPlot* m_plot;
    std::unique_ptr<DistributionFigure> m_figure;
};

} // namespace jetbench
