#include "gui/views/shell/main_window.h"

#include "gui/library/settings.h"
#include "gui/plots/timeline_view.h"
#include "gui/views/board/board_list_view.h"
#include "gui/views/board/verification_dialog.h"
#include "gui/views/common/confirmations.h"
#include "gui/views/common/controls.h"
#include "gui/views/compare/comparison_page.h"
#include "gui/views/results/recording_prompts.h"
#include "gui/views/results/timeline_panel.h"
#include "gui/views/setup/run_bar.h"
#include "gui/views/shell/help_dialog.h"
#include "gui/views/shell/recording_actions.h"
#include "gui/views/shell/recording_browser.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMessageBox>

namespace jetbench {
namespace {

QKeySequence keys(const char* text)
{
    return {QString::fromLatin1(text)};
}

} // namespace

void MainWindow::addFileMenu()
{
    auto* file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&Open recording or log…"), QKeySequence::Open, this, &MainWindow::chooseRecording);
    file->addAction(tr("&Paste log"), QKeySequence::Paste, this,
                    [this] { openData(QGuiApplication::clipboard()->mimeData()); })
        ->setObjectName("paste");
    file->addSeparator();
    for (auto* action :
         {file->addAction(tr("&Save plots…"), QKeySequence::Save, this, [this] { savePlots({}); }),
          file->addAction(tr("S&hare as HTML, Markdown, CSV or a trace…"), keys("Ctrl+E"), this, &MainWindow::share)}) {
        const auto refresh = [this, action] { action->setEnabled(figureOnView().has_value()); };
        connect(&m_workspace, &Workspace::shownChanged, action, refresh);
        connect(&m_workspace.comparison(), &ComparisonSession::changed, action, refresh);
    }
    file->addSeparator();
    file->addAction(tr("Save as a p&lan…"), this, &MainWindow::savePlan);
    file->addAction(tr("&Run a plan…"), this, &MainWindow::choosePlan);
    file->addSeparator();
    file->addAction(tr("&Quit"), keys("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::addBoardMenu()
{
    auto* board = menuBar()->addMenu(tr("&Board"));
    board->addAction(tr("&Connect to…"), keys("Ctrl+L"), m_boards, &BoardListView::focusAddress);
    board->addAction(tr("&Import an Ansible inventory…"), this, &MainWindow::chooseInventory)
        ->setObjectName("importInventory");
    auto* waits = board->addAction(tr("&Wait for a busy board"), this, &settings::setWaitsForBusyBoards);
    waits->setObjectName("waitIfBusy");
    waits->setCheckable(true);
    waits->setChecked(settings::waitsForBusyBoards());
    board->addAction(tr("&Run or stop"), keys("Ctrl+R"), m_runBar, &RunBar::runOrStop);
    auto* record = board->addAction(tr("R&ecord, or attach to a program…"), keys("Ctrl+D"), this,
                                    [this] { askWhatToRecord(m_workspace, this); });
    auto* search = board->addAction(tr("Find the &best settings…"), keys("Ctrl+B"), m_runBar, &RunBar::askForGoal);
    auto* questions = board->addMenu(tr("&Answer a question"));
    for (const auto id : study::all) {
        questions->addAction(QString::fromStdString(questionOf(id) + "…"), this,
                             [this, id] { m_runBar->offerStudy(id); });
    }
    auto* verify = board->addAction(tr("&Verify JetBench on the board"), &m_workspace, &Workspace::verifyBoard);
    verify->setObjectName("verify");
    connect(&m_workspace, &Workspace::verified, this,
            [this](const Verification& verification) { openOnce(new VerificationDialog(verification, this)); });
    board->addSeparator();
    auto* collect =
        board->addAction(tr("C&ollect the board's newest run"), this, [this] { m_workspace.board().collect({}); });
    collect->setObjectName("collect");
    auto* forget = board->addAction(tr("&Forget the board's passwords"), this,
                                    [this] { m_workspace.board().keychain().forgetAll(); });
    forget->setObjectName("forgetPasswords");
    auto* remove = board->addAction(tr("Re&move JetBench's files from the board…"), this,
                                    [this] { askToRemoveEverything(m_workspace.board(), this); });
    remove->setObjectName("removeEverything");
    connect(board, &QMenu::aboutToShow, this, [=, this] {
        for (auto* action : {record, search, questions->menuAction(), verify, collect, remove}) {
            action->setEnabled(m_workspace.targetsGroup() ? action != collect && action != remove
                                                          : m_workspace.board().state() == BoardSession::State::Ready);
        }
        forget->setEnabled(m_workspace.board().keychain().holdsAny());
    });
}

void MainWindow::addRecordingMenu()
{
    auto* recording = menuBar()->addMenu(tr("&Recording"));
    recording->addAction(tr("&Search"), QKeySequence::Find, m_library, &RecordingBrowser::focusSearch);
    recording->addAction(tr("&Compare the selected recordings"), keys("Ctrl+K"), &m_workspace,
                         &Workspace::compareTicked);
    recording->addSeparator();
    auto* actions = new RecordingActions(
        m_workspace, [this] { return m_workspace.showsOne() ? m_workspace.shownPath() : QString(); }, this);
    actions->label()->setShortcut(keys("Ctrl+I"));
    actions->runAgain()->setShortcut(keys("Ctrl+Shift+R"));
    recording->addActions(actions->all());
    connect(&m_workspace, &Workspace::shownChanged, actions, &RecordingActions::refresh);
    auto* marker = recording->addAction(tr("Add a &marker…"), Qt::Key_M, m_timeline, &TimelinePanel::askForMarker);
    marker->setEnabled(false);
    connect(&m_workspace, &Workspace::shownChanged, marker,
            [this, marker] { marker->setEnabled(m_workspace.showsOne() && !m_workspace.shownPath().isEmpty()); });
}

void MainWindow::addViewMenu()
{
    auto* view = menuBar()->addMenu(tr("&View"));
    view->addAction(tr("Start pa&ge"), keys("Ctrl+0"), this, &MainWindow::showStart);
    int shortcutNumber = 0;
    const auto nextShortcut = [&] { return QKeySequence(QString("Ctrl+%1").arg(++shortcutNumber)); };
    for (const auto& [page, text] : {std::pair(TimelinePanel::Timeline, tr("&Timeline")),
                                     {TimelinePanel::Board, tr("&Board")},
                                     {TimelinePanel::pageOf(sweepPlot), tr("&Sweep")},
                                     {TimelinePanel::Profile, tr("&Profile")},
                                     {TimelinePanel::pageOf(accuracyPlot), tr("&Accuracy")},
                                     {TimelinePanel::pageOf(pairsPlot), tr("Pa&irs")},
                                     {TimelinePanel::pageOf(frontierPlot), tr("F&rontier")},
                                     {TimelinePanel::Stages, tr("Stages")},
                                     {TimelinePanel::pageOf(flamePlot), tr("&Hotspots")},
                                     {TimelinePanel::pageOf(contextPlot), tr("Conte&xt")},
                                     {TimelinePanel::pageOf(ceilingsPlot), tr("Ceili&ngs")},
                                     {TimelinePanel::pageOf(rooflinePlot), tr("Roo&fline")}}) {
        // The digits after these belong to the comparison.
        view->addAction(text, shortcutNumber < 5 ? nextShortcut() : QKeySequence(), this, [this, chosen = page] {
            m_workspace.showComparison(false);
            m_timeline->showPage(chosen);
        });
    }
    view->addSeparator();
    for (const auto& [page, text] : {std::pair(ComparisonPage::Summary, tr("&Comparison")),
                                     {ComparisonPage::Overlaid, tr("Comparison, &overlaid")},
                                     {ComparisonPage::Columns, tr("Comparison, side by sid&e")}}) {
        auto* action = view->addAction(text, nextShortcut(), this, [this, chosen = page] {
            m_workspace.showComparison(true);
            m_comparison->showPage(chosen);
        });
        action->setEnabled(false);
        connect(&m_workspace, &Workspace::shownChanged, action,
                [this, action] { action->setEnabled(!m_workspace.comparison().isEmpty()); });
    }
    auto* fleet = view->addAction(tr("Fleet"), this, [this] { m_workspace.showFleet(); });
    connect(view, &QMenu::aboutToShow, fleet,
            [this, fleet] { fleet->setEnabled(!m_workspace.fleet().fleet().title.empty()); });
    view->addSeparator();
    auto* tracks = view->addMenu(tr("Trac&ks"));
    connect(tracks, &QMenu::aboutToShow, this, [this, tracks] {
        (m_workspace.showsComparison() ? m_comparison->overlay() : m_timeline->view()).fillTrackMenu(*tracks);
    });
    view->addSeparator();
    auto* themes = new QActionGroup(this);
    for (const auto& [name, text] :
         {std::pair(QString(), tr("S&ystem theme")), {"light", tr("&Light")}, {"dark", tr("&Dark")}}) {
        auto* action = themes->addAction(view->addAction(text, this, [this, chosen = name] {
            settings::setPreference(themePreference, chosen);
            useTheme(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(name == settings::preference(themePreference));
    }
}

void MainWindow::addHelpMenu()
{
    auto* help = menuBar()->addMenu(tr("&Help"));
    const auto showHelp = [this](const QString& page) {
        auto* dialog = findChild<HelpDialog*>();
        dialog = dialog != nullptr ? dialog : new HelpDialog(*menuBar(), this);
        dialog->showPage(page);
    };
    help->addAction(tr("&Manual"), Qt::Key_F1, this, [showHelp] { showHelp(ManualView::contentsPage); });
    help->addAction(tr("&Tutorial"), this, [showHelp] { showHelp(ManualView::tutorialPage); });
    help->addAction(tr("&Shortcuts"), keys("Ctrl+/"), this, [showHelp] { showHelp(HelpDialog::shortcutsPage); });
    help->addAction(tr("&Glossary"), this, [showHelp] { showHelp(HelpDialog::glossaryPage); });
    help->addSeparator();
    help->addAction(tr("&About JetBench"), this, [this] {
        QMessageBox::about(this, tr("About JetBench"),
                           tr("JetBench %1 times deep learning on NVIDIA Jetson boards, and says why a run is slow.\n\n"
                              "It is built with Qt %2, QCustomPlot, libssh and LibTorch. You may use, "
                              "change and share it under the GNU General Public License, version 3 or later. It comes "
                              "with no warranty.")
                               .arg(JETBENCH_VERSION, qVersion()));
    });
}

} // namespace jetbench
