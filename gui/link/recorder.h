#pragma once

#include "gui/link/board_link.h"
#include "gui/link/run_observer.h"

#include <QString>

namespace jetbench {

/// Runs the job on the board and appends its records to the file at `outputPath` (if any) as they arrive. The file is
/// not touched before the first one. Connects again after a lost link. A stop ends the run and keeps what it measured.
/// Throws a Failure where the recording cannot be completed; the file and the last snapshot hold what did arrive.
SnapshotPtr recordRun(BoardLink& link, Job job, const QString& outputPath, const RunObserver& observer);

/// The same for a run that the board already has, going on or over. A file at `path` that holds its beginning is
/// continued. Otherwise the run is the one with that id, or else the board's only one.
SnapshotPtr collectRun(BoardLink& link, const QString& path, const std::optional<std::string>& runId,
                       const RunObserver& observer);

/// Shows the sensors until told to stop, and keeps nothing on either side.
void previewSensors(BoardLink& link, Job job, const RunObserver& observer);

} // namespace jetbench
