#pragma once

#include "shared/compare/lineup.h"
#include "shared/report/run_document.h"

#include <QString>

namespace jetbench {

/// What a plot, a report or a table of data is made of: one recording, or else a comparison.
struct Shareable {
    SnapshotPtr snapshot;
    LineupPtr lineup;

    std::string title() const { return lineup ? lineup->title() : snapshot->recording.title(); }
    /// Such as "resnet18-inference-batch-1-timeline-2026-12-25-1707".
    QString fileStem(const QString& kind) const;

    // These take as long as an analysis of the recordings.
    /// Without host names, user names and paths.
    Shareable anonymous() const;
    Document document(Length length) const;
    /// A comparison's has the column `run` first. Throws a Failure.
    void saveCsv(const QString& path) const;
};

} // namespace jetbench
