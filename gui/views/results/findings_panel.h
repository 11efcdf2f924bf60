#pragma once

#include "gui/state/inspector.h"
#include "gui/state/workspace.h"

#include <QScrollArea>

class QLabel;
class QVBoxLayout;

namespace jetbench {

class FindingCard;
class InspectionCard;
class TextCard;

/// Beside the plots: the picked interval, a study's details, why the run was slow, and what was not checked.
class FindingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit FindingsPanel(Workspace& workspace, QWidget* parent = nullptr);

    void inspect(std::optional<TimeRange> range) { m_inspector.inspect(m_workspace.shown(), range); }
    /// Live sensors are worth its room only while it has something to tell.
    bool hasNews() const;
    QSize sizeHint() const override;

signals:
    void intervalRequested(jetbench::TimeRange range);
    void inspectionClosed();
    void inspectionChanged();

private:
    void refresh();
    void showConclusion(const std::optional<Conclusion>& conclusion);
    void showFindings(const Results& results);

    Workspace& m_workspace;
    Inspector m_inspector;
    std::shared_ptr<const Results> m_results;
    InspectionCard* m_inspection;
    TextCard* m_conclusion;
    QLabel* m_details;
    QLabel* m_leftOpen;
    TextCard* m_references;
    QLabel* m_referenceLines;
    QVBoxLayout* m_cardColumn;
    QList<FindingCard*> m_cards;
    TextCard* m_bottleneck;
    QLabel* m_limits;
    QLabel* m_module;
    TextCard* m_health;
    QLabel* m_summary;
    QLabel* m_unchecked;
    QLabel* m_hint;
};

} // namespace jetbench
