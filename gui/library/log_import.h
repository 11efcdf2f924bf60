#pragma once

#include <QString>

#include <functional>
#include <optional>

namespace jetbench {

/// Whether the file starts as a recording does, or cannot be read at all. If not, it may be a log.
bool looksLikeRecording(const QString& path);

struct LogImport {
    QString name;
    std::optional<double> intervalMs;
    /// Asked now and then. Returning false ends the import with nothing written.
    std::function<bool(double fractionRead)> shouldContinue;

    /// Each writes the log as a recording, and throws a Failure. A file named "-" is standard input.
    void fromFile(const QString& logPath, const QString& outputPath) const;
    void fromText(QString text, const QString& outputPath) const;
};

} // namespace jetbench
