#include "gui/views/results/recording_prompts.h"

#include "gui/views/common/text_prompt.h"

#include <QWidget>

namespace jetbench {

void askWhatToRecord(Workspace& workspace, QWidget* parent)
{
    TextPrompt prompt{.title = QWidget::tr("Record"),
                      .explanation =
                          QWidget::tr("Records the sensors until you stop it. JetBench can also follow each thread of "
                                      "a program that is already running. Press M to add a marker."),
                      .acceptText = QWidget::tr("Record"),
                      .placeholder = QWidget::tr("Optional: a program's name or process id")};
    if (const auto& live = workspace.board().snapshot()) {
        for (const auto& process : live->recording.processesAt(live->recording.durationS)) {
            if (!process.isOwn) {
                prompt.offers.append(QString::fromStdString(std::to_string(process.id) + ' ' + process.name));
            }
        }
    }
    prompt.open(parent, [&workspace](const QString& program) { workspace.record(program); });
}

void askForMarker(Workspace& workspace, double timeS, QWidget* parent)
{
    const TextPrompt prompt{.title = QWidget::tr("Add a marker"),
                            .explanation = QWidget::tr("What happened at %1 s?").arg(timeS, 0, 'f', 2),
                            .acceptText = QWidget::tr("Add"),
                            .text =
                                QWidget::tr("Marker %1").arg(userMarkersOf(workspace.shown()->recording).size() + 1),
                            .longestText = UserMarker::longestName};
    prompt.open(parent, [&workspace, timeS, path = workspace.shownPath()](const QString& name) {
        workspace.addMarker(path, {name.toStdString(), timeS});
    });
}

} // namespace jetbench
