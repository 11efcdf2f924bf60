#pragma once

#include <QFrame>

class QGridLayout;
class QPushButton;

namespace jetbench {

class RunBar;
class Workspace;

/// The questions that users come with, above the live sensors with which the window starts.
class StartPage : public QFrame {
    Q_OBJECT

public:
    StartPage(Workspace& workspace, RunBar& runBar, QWidget* parent = nullptr);

signals:
    void logRequested();
    void recordingsRequested();

private:
    QPushButton* addCard(const char* name, const QString& question, const QString& answer);
    QLayout* makeStudies(RunBar& runBar);

    QGridLayout* m_cards;
};

} // namespace jetbench
