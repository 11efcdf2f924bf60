#pragma once

#include "gui/plots/theme.h"
#include "shared/analysis/snapshot.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QScrollArea;
class QTableView;

namespace jetbench {

class CaseTableModel;
class DistributionView;
class OutputView;

/// The verdict, the table of cases with their problems, and the distributions.
class ResultsPanel : public QFrame {
    Q_OBJECT

public:
    explicit ResultsPanel(QWidget* parent = nullptr);

    void setSnapshot(const Snapshot& snapshot);
    void setTheme(const Theme& theme);

    QSize sizeHint() const override;

signals:
    void settlingRequested(const Plan& plan);

private:
    void refresh();
    void fitTable();
    void showBestFirst();

    std::shared_ptr<const Results> m_results = std::make_shared<const Results>();
    Theme m_theme = Theme::light();
    QLabel* m_verdict;
    QPushButton* m_settle;
    QLabel* m_tuning;
    CaseTableModel* m_model;
    QScrollArea* m_scroller;
    QTableView* m_table;
    QLabel* m_problems;
    DistributionView* m_distributions;
    OutputView* m_output;
};

} // namespace jetbench
