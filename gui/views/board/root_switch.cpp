#include "gui/views/board/root_switch.h"

namespace jetbench {

RootSwitch::RootSwitch(Workspace& workspace, QWidget* parent) : QCheckBox(tr("Allow root on this board"), parent)
{
    setToolTip(tr("A helper process runs under sudo. It reads root-only sensors, sets the clocks and the power "
                  "mode\nfor the cases that need it, and restores them afterwards. It never reboots the board."));
    const auto refresh = [this, &workspace] {
        setChecked(workspace.board().allowsRoot());
        setEnabled(!workspace.board().isRunning());
    };
    connect(this, &QCheckBox::clicked, &workspace, &Workspace::setAllowsRoot);
    connect(&workspace, &Workspace::changed, this, refresh);
    refresh();
}

} // namespace jetbench
