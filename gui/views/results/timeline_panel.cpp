#include "gui/views/results/timeline_panel.h"

#include "gui/plots/figure.h"
#include "gui/plots/results_view.h"
#include "gui/plots/timeline_view.h"
#include "gui/views/board/board_page.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "gui/views/common/remembered_layout.h"
#include "gui/views/results/findings_panel.h"
#include "gui/views/results/hotspots_page.h"
#include "gui/views/results/profile_page.h"
#include "gui/views/results/recording_prompts.h"
#include "gui/views/results/stages_page.h"
#include "shared/report/report_text.h"
#include "shared/stats/profile_table.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QMenu>
#include <QProgressBar>
#include <QSplitter>
#include <QStackedLayout>

namespace jetbench {
namespace {

/// The id of the plot that the recording was made for; empty if there is none, or none yet.
std::string mainPlotOf(const Snapshot& snapshot)
{
    const auto& results = *snapshot.results;
    if (results.conclusion) {
        return results.conclusion->plot;
    }
    if (results.tuning) {
        return results.tuning->frontier.empty() ? "" : frontierPlot;
    }
    const auto& cases = snapshot.recording.plan().cases;
    if (cases.size() == 1 && cases.front().isCommand() && cases.front().isProfiled && !snapshot.recording.isLive) {
        return flamePlot;
    }
    return snapshot.recording.plan().isPaired() && !results.pairs.empty() ? pairsPlot : "";
}

} // namespace

TimelinePanel::TimelinePanel(Workspace& workspace, QWidget* parent)
    : QFrame(parent),
      m_workspace(workspace),
      m_title(new ElidedLabel),
      m_subtitle(new ElidedLabel("muted")),
      m_busy(new QProgressBar),
      m_activity(new ElidedLabel),
      m_cancel(new QPushButton(tr("Cancel"))),
      m_record(button("record", tr("Record…"))),
      m_follow(new QPushButton(tr("Follow live"))),
      m_whole(new QPushButton(tr("Show all"))),
      m_tracks(button("tracks", tr("Tracks"))),
      m_save(new QPushButton(tr("Save plots…"))),
      m_share(button("share", tr("Share…"))),
      m_emptyText(paragraphLabel("muted")),
      m_connect(new QPushButton(tr("Connect"))),
      m_view(new TimelineView(workspace.tracks())),
      m_profile(new ProfilePage),
      m_focus(new PipelineFocus(this)),
      m_stages(new StagesPage(*m_focus)),
      m_hotspots(new HotspotsPage(*m_focus)),
      m_findings(new FindingsPanel(workspace)),
      m_pages(new QStackedLayout(new QWidget)),
      m_tabs(new QButtonGroup(this))
{
    setObjectName("timelinePanel");
    m_pages->addWidget(makeEmptyPage());
    m_pages->addWidget(m_view);
    m_pages->addWidget(m_profile);
    m_pages->addWidget(new BoardPage(workspace));
    m_pages->addWidget(m_stages);
    for (const auto& plot : resultsPlots()) {
        m_pages->addWidget(&plot == findResultsPlot(flamePlot) ? static_cast<QWidget*>(m_hotspots)
                                                               : new ResultsView(plot));
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeHeading());
    auto* columns = new QSplitter;
    columns->setObjectName("plotsAndFindings");
    columns->addWidget(m_pages->parentWidget());
    columns->addWidget(m_findings);
    columns->setStretchFactor(0, 1);
    columns->setCollapsible(0, false);
    rememberSizes(*columns);
    layout->addWidget(columns, 1);

    connect(m_cancel, &QPushButton::clicked, &workspace, &Workspace::cancelWaiting);
    connect(m_follow, &QPushButton::clicked, m_view, &TimelineView::setFollowing);
    connect(m_whole, &QPushButton::clicked, m_view, &TimelineView::showWhole);
    connect(m_save, &QPushButton::clicked, this, [this] {
        const auto* id = page() >= FirstPlot ? resultsPlots()[page() - FirstPlot].id : "";
        const auto& answer = m_workspace.shown()->results->conclusion;
        emit saveRequested(answer && answer->plot == id ? "" : id);
    });
    connect(m_share, &QPushButton::clicked, this, &TimelinePanel::shareRequested);
    connect(m_connect, &QPushButton::clicked, this, [this] { m_workspace.board().connectToBoard(); });
    connect(m_view, &TimelineView::viewChanged, this, [this] {
        m_follow->setChecked(m_view->isFollowing());
        m_whole->setVisible(page() == Timeline && m_view->zoomedRange());
    });
    connect(m_view, &TimelineView::contextMenuOpening, this, &TimelinePanel::addSaveActions);
    connect(m_view, &TimelineView::picked, m_findings, &FindingsPanel::inspect);
    connect(m_findings, &FindingsPanel::inspectionClosed, m_view, &TimelineView::clearSelection);
    connect(m_findings, &FindingsPanel::inspectionChanged, this, &TimelinePanel::refreshFindings);
    connect(m_findings, &FindingsPanel::intervalRequested, this, &TimelinePanel::showInterval);
    connect(m_stages, &StagesPage::intervalRequested, this, &TimelinePanel::showInterval);
    connect(m_view, &TimelineView::picked, m_focus, &PipelineFocus::setInterval);
    connect(m_record, &QPushButton::clicked, this, [this] { askWhatToRecord(m_workspace, this); });
    connect(&workspace, &Workspace::shownChanged, this, &TimelinePanel::refreshShown);
    connect(&workspace, &Workspace::changed, this, &TimelinePanel::refreshActivity);
    refreshShown();
    refreshActivity();
}

TimelinePanel::Page TimelinePanel::pageOf(std::string_view plotId)
{
    return static_cast<Page>(FirstPlot + (findResultsPlot(plotId) - resultsPlots().data()));
}

TimelinePanel::Page TimelinePanel::page() const
{
    return static_cast<Page>(m_pages->currentIndex());
}

std::optional<TimeRange> TimelinePanel::rangeOnView() const
{
    return page() == pageOf(flamePlot) ? m_focus->interval() : m_view->zoomedRange();
}

void TimelinePanel::showPage(Page page)
{
    m_tabs->button(page)->click();
}

void TimelinePanel::setTheme(const Theme& theme)
{
    m_theme = theme;
    m_view->setTheme(theme);
    m_stages->setTheme(theme);
    m_hotspots->setTheme(theme);
    m_plottedResults.reset();
    refreshShown();
}

void TimelinePanel::askForMarker()
{
    const auto& recording = m_workspace.shown()->recording;
    const auto around = m_view->selection().value_or(m_view->visibleRange());
    const double timeS = m_view->crosshairS().value_or((around.startS + around.endS) / 2);
    const bool isNow = recording.isLive && m_view->isFollowing();
    jetbench::askForMarker(m_workspace, isNow ? recording.durationS : std::min(timeS, recording.durationS), this);
}

void TimelinePanel::showInterval(TimeRange range)
{
    showPage(Timeline);
    m_view->showInterval(range);
}

QLayout* TimelinePanel::makeHeading()
{
    m_title->setObjectName("title");
    m_activity->setObjectName("activity");
    m_cancel->setObjectName("cancel");
    m_follow->setObjectName("follow");
    m_save->setObjectName("savePlots");
    emphasise(*m_title, 1.2);
    m_busy->setRange(0, 0);
    m_busy->setTextVisible(false);
    m_busy->setFixedWidth(44);
    m_view->setObjectName("timeline");
    m_record->setToolTip(tr("Record the sensors, or a program that already runs"));
    m_share->setToolTip(tr("An HTML report, Markdown for a forum post, CSV, or a trace for Perfetto"));
    m_tracks->setToolTip(tr("Show or hide tracks, add any channel, and choose the scales"));
    m_tracks->setMenu(new QMenu(this));
    connect(m_tracks->menu(), &QMenu::aboutToShow, this, [this] { m_view->fillTrackMenu(*m_tracks->menu()); });
    m_follow->setCheckable(true);
    m_follow->setToolTip(tr("Keep the newest samples in view (End)"));
    m_whole->setToolTip(tr("Show the whole recording (F, or double-click).\nThe wheel or W and S zoom; Shift and a "
                           "drag, or A and D, pan."));

    // While something is under way, that takes the subtitle's place.
    auto* secondLine = new QHBoxLayout;
    secondLine->setSpacing(8);
    secondLine->addWidget(m_busy);
    secondLine->addWidget(m_activity, 1);
    secondLine->addWidget(m_subtitle, 1);
    auto* texts = new QVBoxLayout;
    texts->setSpacing(1);
    texts->addWidget(m_title);
    texts->addLayout(secondLine);
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(14, 8, 14, 8);
    heading->setSpacing(6);
    heading->addLayout(texts, 1);
    for (auto* each : {m_cancel, m_record, m_follow, m_whole, m_tracks, m_save, m_share}) {
        heading->addWidget(each);
    }
    heading->addSpacing(8);
    heading->addWidget(addTab(*m_tabs, Timeline, "timelineTab", tr("Timeline")));
    heading->addWidget(addTab(*m_tabs, Stages, "stagesTab", tr("Stages")));
    for (const auto& plot : resultsPlots()) {
        heading->addWidget(addTab(*m_tabs, pageOf(plot.id), QString(plot.id) + "Tab", plot.tab));
    }
    heading->addWidget(addTab(*m_tabs, Profile, "profileTab", tr("Profile")));
    heading->addWidget(addTab(*m_tabs, Board, "boardTab", tr("Board")));
    connect(m_tabs, &QButtonGroup::idClicked, this, &TimelinePanel::refreshShown);
    return heading;
}

QWidget* TimelinePanel::makeEmptyPage()
{
    m_emptyText->setAlignment(Qt::AlignCenter);
    m_emptyText->setText(tr("Memory, clocks and load appear here as soon as the board is connected."));
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addStretch(2);
    layout->addWidget(m_emptyText);
    layout->addWidget(m_connect, 0, Qt::AlignHCenter);
    layout->addStretch(3);
    return page;
}

void TimelinePanel::addSaveActions(QMenu& menu, const QString& trackId)
{
    menu.addAction(tr("Save this track…"), this, [this, trackId] { emit saveRequested(trackId); })
        ->setEnabled(!trackId.isEmpty());
    menu.addAction(tr("Save the timeline…"), this, [this] { emit saveRequested(timelinePlot); });
}

void TimelinePanel::refreshTabs()
{
    const auto& snapshot = m_workspace.shown();
    for (const auto& plot : resultsPlots()) {
        m_tabs->button(pageOf(plot.id))->setVisible(snapshot && plot.hasContent(*snapshot->results));
    }
    const auto hasStages = [](const CaseResult& result) { return !result.pipeline.stages.empty(); };
    m_tabs->button(Stages)->setVisible(snapshot && std::ranges::any_of(snapshot->results->cases, hasStages));
    m_tabs->button(Profile)->setVisible(snapshot && !profiledCases(snapshot->results->cases).empty());
    if (m_tabs->checkedId() != Timeline && m_tabs->checkedId() != Board && m_tabs->checkedButton()->isHidden()) {
        m_tabs->button(Timeline)->setChecked(true);
    }
    const bool isNewlyShown = std::exchange(m_shownPath, m_workspace.shownPath()) != m_workspace.shownPath();
    if (isNewlyShown && snapshot && snapshot->recording.durationS == 0 && !m_tabs->button(Profile)->isHidden()) {
        m_tabs->button(Profile)->setChecked(true); // An imported profile has no timeline.
    }
    const auto mainPlot = snapshot ? mainPlotOf(*snapshot) : "";
    const auto* plot = findResultsPlot(mainPlot);
    if ((std::exchange(m_mainPlot, mainPlot) != mainPlot || isNewlyShown) && plot != nullptr &&
        !m_tabs->button(pageOf(plot->id))->isHidden()) {
        m_tabs->button(pageOf(plot->id))->setChecked(true);
    }
}

void TimelinePanel::refreshShown()
{
    const bool isPreview = m_workspace.preview() != nullptr;
    const auto& snapshot = isPreview ? m_workspace.preview() : m_workspace.shown();
    const bool isSaved = !m_workspace.shownPath().isEmpty();
    refreshTabs();
    const int withoutTabs = isPreview ? Timeline : Empty;
    const int page = m_workspace.shown() ? m_tabs->checkedId() : withoutTabs;
    if (page != m_pages->currentIndex()) {
        m_pages->setCurrentIndex(page);
        m_plottedResults.reset();
        emit pageChanged();
    }
    m_follow->setVisible(page == Timeline && !isPreview && snapshot->recording.isLive);
    m_whole->setVisible(page == Timeline && m_view->zoomedRange());
    m_tracks->setVisible(page == Timeline);
    refreshFindings();
    m_save->setVisible((page == Timeline && !isPreview) || page >= FirstPlot);
    m_record->setVisible(page == Timeline && !isSaved && !isPreview);
    m_share->setVisible(isSaved);
    m_title->setText(isSaved || isPreview ? QString::fromStdString(snapshot->recording.title())
                                          : boardDisplayName(m_workspace.board().name()));
    m_subtitle->setText(snapshot ? QString::fromStdString(snapshot->recording.provenance()) : QString());
    if (snapshot) {
        m_view->setSnapshot(snapshot);
        m_focus->setSnapshot(snapshot);
    }
    auto* plot = qobject_cast<ResultsView*>(m_pages->currentWidget());
    if (plot != nullptr && std::exchange(m_plottedResults, snapshot->results) != snapshot->results) {
        plot->setResults(snapshot->results, m_theme);
    } else if (page == Profile) {
        m_profile->setResults(snapshot->results, m_theme);
    }
}

void TimelinePanel::refreshFindings()
{
    m_findings->setVisible(page() != Board && m_findings->hasNews());
}

void TimelinePanel::refreshActivity()
{
    const auto activity = m_workspace.activity();
    m_activity->setText(activity);
    m_activity->setVisible(!activity.isEmpty());
    m_busy->setVisible(!activity.isEmpty());
    m_subtitle->setVisible(activity.isEmpty());
    m_cancel->setVisible(m_workspace.canCancelWaiting());
    m_record->setEnabled(m_workspace.board().state() == BoardSession::State::Ready);
    m_connect->setVisible(m_workspace.board().state() == BoardSession::State::Disconnected);
}

} // namespace jetbench
