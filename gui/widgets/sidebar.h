#pragma once

#include "gui/workspace/workspace.h"

#include <QFrame>

class QLabel;
class QLineEdit;

namespace jetbench {

class EntryList;

/// The address field, the boards and the past recordings.
class Sidebar : public QFrame {
    Q_OBJECT

public:
    explicit Sidebar(Workspace& workspace, QWidget* parent = nullptr);

    void focusAddress();

private:
    void connectToTypedAddress();
    void showBoardMenu(const QPoint& position);
    void refreshBoards();
    void refreshRecordings();

    Workspace& m_workspace;
    QLineEdit* m_address;
    EntryList* m_boards;
    EntryList* m_recordings;
    QLabel* m_noRecordings;
};

} // namespace jetbench
