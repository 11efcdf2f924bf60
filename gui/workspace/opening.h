#pragma once

#include "shared/statistics/snapshot.h"

#include <QFuture>

namespace jetbench {

struct Opened {
    QString path; ///< For a log, of the recording that was made from it in the library.
    SnapshotPtr snapshot;
    std::optional<Problem> problem; ///< With a snapshot, something to know about it.
};

// Both work in another thread, report their progress in percent, and can be cancelled.
/// A recording, or else a log of tegrastats or trtexec.
QFuture<Opened> openRecordingOrLog(const QString& path);
QFuture<Opened> openPastedLog(const QString& text);

} // namespace jetbench
