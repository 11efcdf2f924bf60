#pragma once

#include "shared/analysis/snapshot.h"
#include "shared/recording/recording_file.h"

namespace jetbench {

struct Opened {
    QString path; ///< For a log, of the recording that was made from it in the library.
    SnapshotPtr snapshot;
    std::optional<Problem> problem; ///< With a snapshot, something to know about it.
};

/// Called in the thread that opens.
struct OpeningWatch {
    LoadProgress progress;
    /// Given an overview of a long recording, and later all of it, both with no results.
    SnapshotHandler preview;
};

// Both block, and throw a Failure.
/// A recording, or else a log.
Opened openRecordingOrLog(const QString& path, const OpeningWatch& watch);
Opened openPastedLog(const QString& text, const OpeningWatch& watch);

} // namespace jetbench
