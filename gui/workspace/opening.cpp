#include "gui/workspace/opening.h"

#include "gui/library/file_names.h"
#include "gui/library/log_import.h"
#include "gui/library/recording_library.h"
#include "shared/recording/recording_file.h"

#include <QFileInfo>
#include <QtConcurrent>

namespace jetbench {
namespace {

/// `provide` returns the path of a recording, which it may first have to write.
QFuture<Opened> openInWorker(std::function<QString(const LoadProgress&)> provide)
{
    return QtConcurrent::run([provide = std::move(provide)](QPromise<Opened>& promise) {
        promise.setProgressRange(0, 100);
        const LoadProgress progress = [&](double fraction) {
            promise.setProgressValue(static_cast<int>(100 * fraction));
            return !promise.isCanceled();
        };
        try {
            const auto path = provide(progress);
            const auto snapshot = snapshotOf(loadRecording(nativePath(path), progress));
            promise.addResult(Opened{path, snapshot, snapshot->recording.damage});
        } catch (const std::exception& error) {
            promise.addResult(Opened{.problem = problemOf(error)});
        }
    });
}

} // namespace

QFuture<Opened> openRecordingOrLog(const QString& path)
{
    return openInWorker([path](const LoadProgress& progress) {
        if (looksLikeRecording(path)) {
            return path;
        }
        auto imported = library::newPath({});
        LogImport{.name = QFileInfo(path).fileName(), .shouldContinue = progress}.fromFile(path, imported);
        return imported;
    });
}

QFuture<Opened> openPastedLog(const QString& text)
{
    return openInWorker([text](const LoadProgress& progress) {
        auto imported = library::newPath({});
        LogImport{.name = "pasted text", .shouldContinue = progress}.fromText(text, imported);
        return imported;
    });
}

} // namespace jetbench
