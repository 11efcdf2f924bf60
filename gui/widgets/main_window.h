#pragma once

#include "gui/workspace/workspace.h"

#include <QMainWindow>

class QMimeData;

namespace jetbench {

class ResultsPanel;
class RunBar;
class Sidebar;
class StudyStrip;
class TimelinePanel;

/// Puts the panels together, and holds the menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace, QWidget* parent = nullptr);

    /// Recordings and logs, or a model.
    void openFiles(const QStringList& paths);

protected:
    /// Waits, without blocking, until runs have stopped and are saved.
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void openData(const QMimeData* content);
    void addMenus();
    void chooseRecording();
    void choosePlan();
    void savePlan();
    void savePlots(const QString& plot);
    void useTheme(const QString& name);
    void refreshResults();

    Workspace& m_workspace;
    bool m_isSystemDark;
    bool m_isClosing = false;
    Sidebar* m_sidebar;
    RunBar* m_runBar;
    TimelinePanel* m_timeline;
    ResultsPanel* m_results;
    StudyStrip* m_studies;
};

} // namespace jetbench
