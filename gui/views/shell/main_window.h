#pragma once

#include "gui/plots/figure.h"
#include "gui/state/workspace.h"

#include <QMainWindow>

class QMimeData;

namespace jetbench {

class BoardListView;
class ComparisonPage;
class FleetPage;
class RecordingBrowser;
class ResultsPanel;
class RunBar;
class StartPage;
class TimelinePanel;

/// Puts the panels together, and holds the menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace, QWidget* parent = nullptr);

    /// Recordings and logs, or a model.
    void openFiles(const QStringList& paths);

protected:
    /// Asks what becomes of runs, and waits without blocking until they are stopped and saved, or left.
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    static constexpr auto themePreference = "theme";

    QWidget* makeSidebar();
    QWidget* makeMiddle();
    void addFileMenu();
    void addBoardMenu();
    void addRecordingMenu();
    void addViewMenu();
    void addHelpMenu();
    void openData(const QMimeData* content);
    void chooseRecording();
    void chooseRecordingsToCompare();
    void chooseInventory();
    void choosePlan();
    void savePlan();
    /// Nothing while there is nothing to save or share.
    std::optional<Figure> figureOnView() const;
    void savePlots(const QString& plot);
    void share();
    void useTheme(const QString& name);
    void showStart();
    void refreshPanels();

    Workspace& m_workspace;
    bool m_isSystemDark;
    bool m_isClosing = false;
    BoardListView* m_boards;
    RecordingBrowser* m_library;
    RunBar* m_runBar;
    TimelinePanel* m_timeline;
    ResultsPanel* m_results;
    StartPage* m_start;
    ComparisonPage* m_comparison;
    FleetPage* m_fleet;
};

} // namespace jetbench
