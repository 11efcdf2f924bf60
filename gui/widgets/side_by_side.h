#pragma once

#include "gui/theme/theme.h"
#include "gui/workspace/workspace.h"

#include <QScrollArea>

class QHBoxLayout;

namespace jetbench {

/// Each run of a comparison on a timeline of its own, below what its board is doing.
class SideBySide : public QScrollArea {
    Q_OBJECT

public:
    explicit SideBySide(Workspace& workspace, QWidget* parent = nullptr);

    void setLineup(const Lineup& lineup, const Theme& theme);

private:
    class Column;

    Workspace& m_workspace;
    QHBoxLayout* m_row;
    QList<Column*> m_columns;
};

} // namespace jetbench
