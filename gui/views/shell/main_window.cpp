#include "gui/views/shell/main_window.h"

#include "gui/library/recording_library.h"
#include "gui/library/settings.h"
#include "gui/plots/timeline_view.h"
#include "gui/state/workload_form.h"
#include "gui/views/board/board_list_view.h"
#include "gui/views/common/confirmations.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/remembered_layout.h"
#include "gui/views/compare/comparison_page.h"
#include "gui/views/compare/fleet_page.h"
#include "gui/views/results/results_panel.h"
#include "gui/views/results/timeline_panel.h"
#include "gui/views/setup/run_bar.h"
#include "gui/views/setup/start_page.h"
#include "gui/views/shell/notice_bar.h"
#include "gui/views/shell/recording_browser.h"
#include "gui/views/shell/save_plots_dialog.h"
#include "gui/views/shell/share_dialog.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSplitter>

namespace jetbench {

MainWindow::MainWindow(Workspace& workspace, QWidget* parent)
    : QMainWindow(parent),
      m_workspace(workspace),
      m_isSystemDark(palette().window().color().lightness() < 128),
      m_boards(new BoardListView(workspace)),
      m_library(new RecordingBrowser(workspace)),
      m_runBar(new RunBar(workspace)),
      m_timeline(new TimelinePanel(workspace)),
      m_results(new ResultsPanel),
      m_start(new StartPage(workspace, *m_runBar)),
      m_comparison(new ComparisonPage(workspace)),
      m_fleet(new FleetPage(workspace))
{
    setWindowTitle("JetBench");
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/icons/jetbench.svg"));
    if (!restoreWindowGeometry(*this)) {
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(4, 36))); // Room for the frame.
    }
    auto* columns = new QSplitter;
    columns->setObjectName("sidebarAndMiddle");
    columns->setHandleWidth(1);
    columns->addWidget(makeSidebar());
    columns->addWidget(makeMiddle());
    columns->setStretchFactor(1, 1);
    columns->setChildrenCollapsible(false);
    columns->setSizes({fontMetrics().horizontalAdvance("mobilenet-v2 inference, batch 16") + 56, 1});
    rememberSizes(*columns);
    setCentralWidget(columns);
    addFileMenu();
    addBoardMenu();
    addRecordingMenu();
    addViewMenu();
    addHelpMenu();

    connect(m_start, &StartPage::logRequested, this, &MainWindow::chooseRecording);
    connect(m_start, &StartPage::recordingsRequested, this, &MainWindow::chooseRecordingsToCompare);
    connect(m_comparison, &ComparisonPage::saveRequested, this, [this] { savePlots({}); });
    connect(m_comparison, &ComparisonPage::shareRequested, this, &MainWindow::share);
    connect(m_timeline, &TimelinePanel::shareRequested, this, &MainWindow::share);
    connect(m_timeline, &TimelinePanel::saveRequested, this, &MainWindow::savePlots);
    connect(m_timeline, &TimelinePanel::pageChanged, this, &MainWindow::refreshPanels);
    connect(m_results, &ResultsPanel::settlingRequested, this,
            [this](const Plan& plan) { runTestOnceSeen(m_workspace, plan, this); });
    connect(m_runBar, &RunBar::runRequested, this, [this] { m_timeline->showPage(TimelinePanel::Timeline); });
    connect(&workspace, &Workspace::planNeedsConsent, this,
            [this](const Plan& plan) { runPlanOnceSeen(m_workspace, plan, this); });
    connect(&workspace, &Workspace::shownChanged, this, &MainWindow::refreshPanels);
    connect(&workspace, &Workspace::changed, this, [this] {
        if (m_isClosing && !m_workspace.isAnyRunning()) {
            close();
        }
    });
    setFocus();      // Not the address field, which would take a pasted log for an address.
    refreshPanels(); // First, or the window would make room for all pages at once.
    useTheme(settings::preference(themePreference));
}

QWidget* MainWindow::makeSidebar()
{
    auto* layout = new QVBoxLayout(new QFrame);
    layout->parentWidget()->setObjectName("sidebar");
    layout->setContentsMargins(8, 8, 8, 8);
    auto* start = button("showStart", tr("Start page"));
    start->setToolTip(tr("The questions, and the board's live sensors (Ctrl+0)"));
    connect(start, &QPushButton::clicked, this, &MainWindow::showStart);
    layout->addWidget(start);
    layout->addWidget(m_boards);
    layout->addWidget(m_library, 1);
    return layout->parentWidget();
}

QWidget* MainWindow::makeMiddle()
{
    auto* rows = new QSplitter(Qt::Vertical);
    rows->setObjectName("plotsAndResults");
    rows->setHandleWidth(1);
    rows->addWidget(m_timeline);
    rows->addWidget(m_results);
    rows->setStretchFactor(0, 1);
    rows->setCollapsible(0, false);
    rememberSizes(*rows);

    auto* middle = new QWidget;
    auto* layout = new QVBoxLayout(middle);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_runBar);
    layout->addWidget(new NoticeBar(m_workspace, middle));
    layout->addWidget(m_start);
    layout->addWidget(rows, 1);
    layout->addWidget(m_comparison, 1);
    layout->addWidget(m_fleet, 1);

    return middle;
}

void MainWindow::openFiles(const QStringList& paths)
{
    if (WorkloadForm::isModelFile(paths.value(0))) {
        m_runBar->askAboutModelFiles(paths);
    } else {
        m_workspace.openAll(paths);
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(!m_workspace.isAnyRunning());
    if (!event->isAccepted() && !m_isClosing) {
        askAboutRunsAtClosing(m_workspace, this, [this] {
            m_isClosing = true;
            close();
        });
    }
    saveWindowGeometry(*this);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->hasUrls() || event->mimeData()->hasText()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction); // A move would take the text out of its editor.
    event->accept();
    openData(event->mimeData());
}

void MainWindow::openData(const QMimeData* content)
{
    QStringList paths;
    for (const auto& url : content != nullptr ? content->urls() : QList<QUrl>()) {
        paths.append(url.toLocalFile());
    }
    paths.removeAll("");
    if (!paths.isEmpty()) {
        openFiles(paths);
    } else {
        m_workspace.openLogText(content != nullptr ? content->text() : QString());
    }
}

void MainWindow::chooseRecording()
{
    const auto path = QFileDialog::getOpenFileName(
        this, tr("Open a recording or a log"), {},
        tr("Recordings and logs (*.jbench *.log *.txt *.json *.csv *.md *.gz);;All files (*)"));
    if (!path.isEmpty()) {
        openFiles({path});
    }
}

void MainWindow::chooseRecordingsToCompare()
{
    QStringList paths;
    for (const auto& title : {tr("Choose the baseline recording"), tr("Choose the recording to compare with it")}) {
        const auto folder = paths.isEmpty() ? library::folder() : QFileInfo(paths.first()).path();
        if (paths.emplaceBack(QFileDialog::getOpenFileName(this, title, folder, tr("Recordings (*.jbench)")))
                .isEmpty()) {
            return;
        }
    }
    m_workspace.compare(paths);
}

void MainWindow::chooseInventory()
{
    if (const auto path = QFileDialog::getOpenFileName(this, tr("Import an Ansible inventory")); !path.isEmpty()) {
        m_workspace.showFleet(path);
    }
}

void MainWindow::choosePlan()
{
    if (const auto path = QFileDialog::getOpenFileName(this, tr("Run a plan"), {}, tr("Plans (*.json)"));
        !path.isEmpty()) {
        m_workspace.runPlanFile(path);
    }
}

void MainWindow::savePlan()
{
    if (const auto path = QFileDialog::getSaveFileName(this, tr("Save as a plan"), "plan.json", tr("Plans (*.json)"));
        !path.isEmpty()) {
        m_workspace.savePlanFile([this] { return m_runBar->plan(); }, path);
    }
}

std::optional<Figure> MainWindow::figureOnView() const
{
    std::optional<Figure> figure;
    if (m_workspace.showsComparison() && m_workspace.comparison().comparison()) {
        figure = m_comparison->figure();
    } else if (m_workspace.showsOne() && m_workspace.shown()) {
        figure = Figure{{m_workspace.shown()}, {}, m_timeline->rangeOnView()};
    }
    return figure;
}

void MainWindow::savePlots(const QString& plot)
{
    if (auto figure = figureOnView()) {
        figure->plot = plot.isEmpty() ? figure->plot : plot;
        figure->arrangeLike(m_workspace.tracks());
        openOnce(new SavePlotsDialog(*figure, this));
    }
}

void MainWindow::share()
{
    if (const auto figure = figureOnView()) {
        openOnce(new ShareDialog(figure->subject, this));
    }
}

void MainWindow::useTheme(const QString& name)
{
    const auto theme = name == "dark" || (name != "light" && m_isSystemDark) ? Theme::dark() : Theme::light();
    theme.apply();
    m_timeline->setTheme(theme);
    m_results->setTheme(theme);
    m_comparison->setTheme(theme);
    m_fleet->setTheme(theme);
}

void MainWindow::showStart()
{
    m_workspace.showStart();
    m_timeline->showPage(TimelinePanel::Timeline);
}

void MainWindow::refreshPanels()
{
    const auto& snapshot = m_workspace.shown();
    const bool hasCases = snapshot && m_timeline->page() != TimelinePanel::Board && !snapshot->results->cases.empty();
    const bool showsOne = m_workspace.showsOne();
    m_timeline->parentWidget()->setVisible(showsOne);
    m_comparison->setVisible(m_workspace.showsComparison());
    m_fleet->setVisible(m_workspace.showsFleet());
    m_results->setVisible(hasCases);
    m_start->setVisible(showsOne && m_workspace.shownPath().isEmpty() && !m_workspace.preview() &&
                        m_timeline->page() != TimelinePanel::Board);
    if (showsOne && hasCases) {
        m_results->setSnapshot(*snapshot);
    }
}

} // namespace jetbench
