#pragma once

#include <QFile>

#include <functional>

namespace jetbench {

/// The workstation's copy of a run. It is locked while it is open, so that nobody else writes to it.
/// All throw a Failure.
class RecordingWriter {
public:
    /// With an empty path nothing is kept. What a file holds is not touched before the first lines.
    explicit RecordingWriter(QString path);
    ~RecordingWriter();
    RecordingWriter(const RecordingWriter&) = delete;
    RecordingWriter& operator=(const RecordingWriter&) = delete;

    /// Goes on with what the file holds, and hands that to `take`, which throws a Failure for a line that is no
    /// record. A torn last record is dropped once there is something to put in its place.
    void resume(const std::function<void(std::string_view line)>& take);
    void append(std::string_view lines);
    /// Puts the file onto the disk itself and reads it back, before the board's copy goes.
    void confirmHolds(std::int64_t agentRecords);

    static bool isInUse(const QString& path);

private:
    void readLines(const std::function<void(std::string_view line)>& take, std::string& unfinishedLine);
    void require(bool hasWorked) const;

    QString m_path;
    QFile m_file;
    bool m_isNew = false;
    bool m_isPlainFile = true;
    std::optional<qint64> m_cutAt = 0; ///< Where the next lines go, if not at the end.
    std::string m_labelsAfterCut;
};

} // namespace jetbench
