#include "gui/state/opening.h"

#include "gui/files/file_names.h"
#include "gui/library/log_import.h"
#include "gui/library/recording_library.h"

#include <QFileInfo>

namespace jetbench {
namespace {

Opened openRecording(const QString& path, const OpeningWatch& watch)
{
    bool isLong = false;
    const auto preview = [&](const Recording& part) {
        isLong = true;
        watch.preview(std::make_shared<const Snapshot>(Snapshot{part, std::make_shared<const Results>()}));
    };
    auto recording = loadRecording(nativePath(path), watch.progress, preview);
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
