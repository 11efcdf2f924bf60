#pragma once

#include "gui/workspace/workspace.h"

#include <QFrame>

class QButtonGroup;
class QLabel;
class QProgressBar;
class QPushButton;
class QStackedLayout;

namespace jetbench {

class TimelineView;

/// What is on view and what is being waited for, above the timeline or the board page.
class TimelinePanel : public QFrame {
    Q_OBJECT

public:
    explicit TimelinePanel(Workspace& workspace, QWidget* parent = nullptr);

    TimelineView& view() const { return *m_view; }

    bool showsTimeline() const;
    void showBoardPage(bool shows);

signals:
    void pageChanged();
    /// With the id of a track, or with none.
    void saveRequested(const QString& plot);

private:
    QLayout* makeHeading();
    QWidget* makeEmptyPage();
    void showContextMenu(const QString& trackId, const QPoint& position);
    void refreshShown();
    void refreshActivity();

    Workspace& m_workspace;
    QLabel* m_title;
    QLabel* m_subtitle;
    QProgressBar* m_busy;
    QLabel* m_activity;
    QPushButton* m_cancel;
    QPushButton* m_follow;
    QPushButton* m_whole;
    QPushButton* m_save;
    QLabel* m_emptyText;
    QPushButton* m_connect;
    TimelineView* m_view;
    QStackedLayout* m_pages;
    QButtonGroup* m_tabs;
};

} // namespace jetbench
