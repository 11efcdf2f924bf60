#include "gui/state/opening.h"

#include "gui/files/file_names.h"
#include "gui/library/log_import.h"
#include "gui/library/recording_library.h"

#include "shared/recording/overview.h"
#include <QFileInfo>

namespace jetbench {
namespace {

Opened openRecording(const QString& path, const OpeningWatch& watch)
{
    const auto preview = [&](const std::optional<Recording>& recording) {
        if (recording) {
            watch.preview(std::make_shared<const Snapshot>(Snapshot{*recording, std::make_shared<const Results>()}));
        }
        return recording.has_value();
    };
    const bool isLong = preview(overviewOf(nativePath(path), watch.progress));
    auto recording = loadRecording(nativePath(path), watch.progress);
    if (isLong) {
        preview(recording); // The analysis takes a while too.
    }
    const auto snapshot = snapshotOf(std::move(recording));
    return {path, snapshot, snapshot->recording.damage};
}

} // namespace

Opened openRecordingOrLog(const QString& path, const OpeningWatch& watch)
{
    if (looksLikeRecording(path)) {
        return openRecording(path, watch);
    }
    const auto imported = library::newPath({});
    LogImport{.name = QFileInfo(path).fileName(), .shouldContinue = watch.progress}.fromFile(path, imported);
    return openRecording(imported, watch);
}

Opened openPastedLog(const QString& text, const OpeningWatch& watch)
{
    const auto imported = library::newPath({});
    LogImport{.name = "pasted text", .shouldContinue = watch.progress}.fromText(text, imported);
    return openRecording(imported, watch);
}

} // namespace jetbench
