#pragma once

#include "gui/link/board_link.h"
#include "shared/statistics/snapshot.h"

#include <QString>

namespace jetbench {

struct RunObserver {
    ShouldStop shouldStop;
    SnapshotHandler onSnapshot;
    /// Told of uploads and of trouble with the link, and given an empty text when that is over.
    ReportProgress onLinkActivity;
};

/// Runs the job on the board and appends its records to the file at `outputPath` (if any) as they arrive. The file is
/// not touched before the first one. Connects again after a lost link. A stop ends the run and keeps what it measured.
/// Throws a Failure where the recording cannot be completed; the file and the last snapshot hold what did arrive.
SnapshotPtr recordRun(BoardLink& link, Job job, const QString& outputPath, const RunObserver& observer);

/// Shows the sensors until told to stop, and keeps nothing on either side.
void previewSensors(BoardLink& link, Job job, const RunObserver& observer);

} // namespace jetbench
