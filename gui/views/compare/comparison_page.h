#pragma once

#include "gui/plots/figure.h"
#include "gui/plots/theme.h"
#include "gui/state/workspace.h"

#include <QFrame>

class QButtonGroup;
class QComboBox;
class QLabel;
class QPushButton;
class QStackedLayout;

namespace jetbench {

class ComparisonSummary;
class SideBySide;
class TimelineView;

/// A comparison: its verdict above the summary, the overlaid timelines, or the runs side by side.
class ComparisonPage : public QFrame {
    Q_OBJECT

public:
    enum Page : std::uint8_t { Summary, Overlaid, Columns };

    explicit ComparisonPage(Workspace& workspace, QWidget* parent = nullptr);

    void showPage(Page page);
    void setTheme(const Theme& theme);
    /// What is on view, for saving. There is a comparison.
    Figure figure() const;
    TimelineView& overlay() const { return *m_overlay; }

signals:
    void saveRequested();
    void shareRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeading();
    std::optional<std::size_t> alignedMatch() const;
    void offerAlignments(const Comparison& comparison);
    void refresh();

    Workspace& m_workspace;
    QLabel* m_title;
    QLabel* m_verdict;
    QComboBox* m_alignment;
    QStringList m_alignmentTexts;
    QPushButton* m_save;
    QPushButton* m_share;
    QButtonGroup* m_tabs;
    ComparisonSummary* m_summary;
    TimelineView* m_overlay;
    SideBySide* m_columns;
    QStackedLayout* m_pages;
    Theme m_theme = Theme::light();
    bool m_wasRunning = false;
};

} // namespace jetbench
