#pragma once

#include <QFile>

#include <functional>

namespace jetbench {

/// The workstation's copy of a run. It is locked while it is open, so that nobody else goes on with it.
/// All throw a Failure.
class RecordingWriter {
public:
    /// With an empty path nothing is kept. A file is not touched before the first lines.
    explicit RecordingWriter(const QString& path) : m_file(path) {}

    /// Goes on with what the file holds, and hands that to `take`, which throws a Failure for a line that is no
    /// record. A torn last record is dropped once there is something to put in its place.
    void resume(const std::function<void(std::string_view line)>& take);
    void append(std::string_view lines);
    /// Onto the disk itself, before the board's copy goes.
    void flush();

    static bool isInUse(const QString& path);

private:
    void require(bool isWritten) const;

    QFile m_file;
    std::optional<qint64> m_tornAt;
    std::string m_labelsAfterTear;
};

} // namespace jetbench
