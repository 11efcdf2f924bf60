#include "gui/widgets/main_window.h"

#include "gui/library/settings.h"
#include "gui/plots/timeline_view.h"
#include "gui/widgets/notice_bar.h"
#include "gui/widgets/results_panel.h"
#include "gui/widgets/run_bar.h"
#include "gui/widgets/save_plots_dialog.h"
#include "gui/widgets/sidebar.h"
#include "gui/widgets/study_strip.h"
#include "gui/widgets/timeline_panel.h"
#include "gui/workspace/workload_form.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QClipboard>
#include <QCloseEvent>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>

namespace jetbench {
namespace {

constexpr auto themePreference = "theme";

} // namespace

MainWindow::MainWindow(Workspace& workspace, QWidget* parent)
    : QMainWindow(parent),
      m_workspace(workspace),
      m_isSystemDark(palette().window().color().lightness() < 128),
      m_sidebar(new Sidebar(workspace)),
      m_runBar(new RunBar(workspace)),
      m_timeline(new TimelinePanel(workspace)),
      m_results(new ResultsPanel),
      m_studies(new StudyStrip(workspace))
{
    setWindowTitle("JetBench");
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/icons/jetbench.svg"));
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(4, 36))); // Room for the frame.

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(1);

    splitter->addWidget(m_timeline);
    splitter->addWidget(m_results);
    splitter->setStretchFactor(0, 1);
    splitter->setCollapsible(0, false);
    auto* middle = new QVBoxLayout;
    auto* columns = new QHBoxLayout(new QWidget);
    setCentralWidget(columns->parentWidget());
    columns->setContentsMargins({});
    columns->setSpacing(0);
    columns->addWidget(m_sidebar);
    columns->addLayout(middle, 1);
    middle->addWidget(m_runBar);
    middle->addWidget(new NoticeBar(workspace, centralWidget()));
    middle->addWidget(splitter, 1);
    middle->addWidget(m_studies);
    addMenus();

    connect(m_timeline, &TimelinePanel::saveRequested, this, &MainWindow::savePlots);
    connect(m_timeline, &TimelinePanel::pageChanged, this, &MainWindow::refreshResults);
    connect(m_runBar, &RunBar::runRequested, this, [this] { m_timeline->showPage(TimelinePanel::Timeline); });
    connect(&workspace, &Workspace::shownChanged, this, &MainWindow::refreshResults);
    connect(&workspace, &Workspace::changed, this, [this] {
        if (m_isClosing && !m_workspace.isAnyRunning()) {
            close();
        }
    });
    setFocus(); // Not the address field, which would take a pasted log for an address.
    useTheme(settings::preference(themePreference));
    refreshResults();
}

void MainWindow::openFiles(const QStringList& paths)
{
    if (WorkloadForm::isModelFile(paths.value(0))) {
        m_runBar->askAboutModelFile(paths.first());
    } else {
        m_workspace.openAll(paths);
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_isClosing = m_workspace.isAnyRunning();
    event->setAccepted(!m_isClosing);
    m_workspace.stopAll();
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

void MainWindow::addMenus()
{
    auto* file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&Open recording or log…"), QKeySequence::Open, this, &MainWindow::chooseRecording);
    file->addAction(tr("&Paste log"), QKeySequence::Paste, this,
                    [this] { openData(QGuiApplication::clipboard()->mimeData()); })
        ->setObjectName("paste");
    auto* save = file->addAction(tr("&Save plots…"), QKeySequence::Save, this, [this] { savePlots({}); });
    connect(&m_workspace, &Workspace::shownChanged, save,
            [this, save] { save->setEnabled(m_workspace.shown() != nullptr); });
    file->addSeparator();
    file->addAction(tr("Save as a p&lan…"), this, &MainWindow::savePlan);
    auto* runPlan = file->addAction(tr("&Run a plan…"), this, &MainWindow::choosePlan);
    connect(file, &QMenu::aboutToShow, runPlan,
            [this, runPlan] { runPlan->setEnabled(m_workspace.board().state() == BoardSession::State::Ready); });
    file->addSeparator();
    file->addAction(tr("&Quit"), QKeySequence(Qt::CTRL | Qt::Key_Q), this, &QWidget::close);

    auto* board = menuBar()->addMenu(tr("&Board"));
    board->addAction(tr("&Connect to…"), QKeySequence(Qt::CTRL | Qt::Key_L), m_sidebar, &Sidebar::focusAddress);
    board->addAction(tr("&Run or stop"), QKeySequence(Qt::CTRL | Qt::Key_R), m_runBar, &RunBar::runOrStop);
    auto* questions = board->addMenu(tr("&Ask"));
    for (const auto id : study::all) {
        questions->addAction(QString::fromStdString(questionOf(id)), this, [this, id] { m_workspace.runStudy(id); });
    }
    connect(board, &QMenu::aboutToShow, questions,
            [this, questions] { questions->setEnabled(m_workspace.board().state() == BoardSession::State::Ready); });

    auto* view = menuBar()->addMenu(tr("&View"));
    int shortcutNumber = 0;
    for (const auto& [page, text] : {std::pair(TimelinePanel::Timeline, tr("&Timeline")),
                                     {TimelinePanel::Board, tr("&Board")},
                                     {TimelinePanel::Sweep, tr("&Sweep")},
                                     {TimelinePanel::Profile, tr("&Profile")}}) {
        view->addAction(text, QKeySequence(QString("Ctrl+%1").arg(++shortcutNumber)), this,
                        [this, chosen = page] { m_timeline->showPage(chosen); });
    }
    view->addSeparator();
    auto* themes = new QActionGroup(this);
    for (const auto& [name, text] :
         {std::pair(QString(), tr("Like the &desktop")), {"light", tr("&Light")}, {"dark", tr("D&ark")}}) {
        auto* action = themes->addAction(view->addAction(text, this, [this, chosen = name] {
            settings::setPreference(themePreference, chosen);
            useTheme(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(name == settings::preference(themePreference));
    }
}

void MainWindow::chooseRecording()
{
    const auto path =
        QFileDialog::getOpenFileName(this, tr("Open a recording, or a log of tegrastats or trtexec"), {},
                                     tr("Recordings and logs (*.jbench *.log *.txt *.json);;All files (*)"));
    if (!path.isEmpty()) {
        openFiles({path});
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

void MainWindow::savePlots(const QString& plot)
{
    if (const auto& snapshot = m_workspace.shown()) {
        auto* dialog = new SavePlotsDialog(snapshot, m_timeline->view().visibleRange(), plot, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    }
}

void MainWindow::useTheme(const QString& name)
{
    const auto theme = name == "dark" || (name != "light" && m_isSystemDark) ? Theme::dark() : Theme::light();
    theme.apply();
    m_timeline->setTheme(theme);
    m_results->setTheme(theme);
}

void MainWindow::refreshResults()
{
    const auto& snapshot = m_workspace.shown();
    const bool hasCases = snapshot && m_timeline->page() != TimelinePanel::Board && !snapshot->results->cases.empty();
    m_results->setVisible(hasCases);
    m_studies->setVisible(m_workspace.shownPath().isEmpty() && m_timeline->page() != TimelinePanel::Board);
    if (hasCases) {
        m_results->setSnapshot(*snapshot);
    }
}

} // namespace jetbench
