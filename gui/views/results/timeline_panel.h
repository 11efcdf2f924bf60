#pragma once

#include "gui/plots/theme.h"
#include "gui/state/workspace.h"

#include <QFrame>

class QButtonGroup;
class QLabel;
class QMenu;
class QProgressBar;
class QPushButton;
class QStackedLayout;

namespace jetbench {

class FindingsPanel;
class HotspotsPage;
class PipelineFocus;
class ProfilePage;
class StagesPage;
class TimelineView;

/// What is on view and what is being waited for, above the timeline or another of its pages.
class TimelinePanel : public QFrame {
    Q_OBJECT

public:
    /// A page for each of `resultsPlots` follows, from `FirstPlot` on.
    enum Page : std::uint8_t { Empty, Timeline, Profile, Board, Stages, FirstPlot };

    explicit TimelinePanel(Workspace& workspace, QWidget* parent = nullptr);

    /// What a saved plot would show: the selection on the page of hotspots, and else what the timeline is zoomed to.
    std::optional<TimeRange> rangeOnView() const;
    TimelineView& view() const { return *m_view; }

    static Page pageOf(std::string_view plotId);
    Page page() const;
    void showPage(Page page);
    void setTheme(const Theme& theme);
    /// At the newest moment of a live run. Otherwise at the crosshair, the selection, or the middle of the view.
    void askForMarker();

signals:
    void pageChanged();
    /// With the id of a track, or with none.
    void saveRequested(const QString& plot);
    void shareRequested();

private:
    QLayout* makeHeading();
    QWidget* makeEmptyPage();
    void showInterval(TimeRange range);
    void addSaveActions(QMenu& menu, const QString& trackId);
    /// Offers the pages that have content, and turns to the one that a newly shown recording is about.
    void refreshTabs();
    void refreshShown();
    void refreshFindings();
    void refreshActivity();

    Workspace& m_workspace;
    QLabel* m_title;
    QLabel* m_subtitle;
    QProgressBar* m_busy;
    QLabel* m_activity;
    QPushButton* m_cancel;
    QPushButton* m_record;
    QPushButton* m_follow;
    QPushButton* m_whole;
    QPushButton* m_tracks;
    QPushButton* m_save;
    QPushButton* m_share;
    QLabel* m_emptyText;
    QPushButton* m_connect;
    TimelineView* m_view;
    ProfilePage* m_profile;
    PipelineFocus* m_focus;
    StagesPage* m_stages;
    HotspotsPage* m_hotspots;
    FindingsPanel* m_findings;
    QStackedLayout* m_pages;
    QButtonGroup* m_tabs;
    QString m_shownPath;
    std::string m_mainPlot; ///< Of the recording on view, so far.
    Theme m_theme = Theme::light();
    std::shared_ptr<const Results> m_plottedResults;
};

} // namespace jetbench
