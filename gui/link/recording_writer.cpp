#include "gui/link/recording_writer.h"

#include "gui/files/file_names.h"
#include "gui/files/output_file.h"
#include "shared/base/line_splitter.h"
#include "shared/base/text.h"
#include "shared/protocol/record_json.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace jetbench {
namespace {

namespace fs = std::filesystem;

bool isLockedByAnother(const QFile& file, int operation)
{
    return flock(file.handle(), operation | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

} // namespace

RecordingWriter::RecordingWriter(QString path) : m_path(std::move(path))
{
    if (m_path.isEmpty()) {
        return;
    }
    std::error_code ignored;
    const auto before = fs::status(nativePath(m_path), ignored);
    m_isNew = !fs::exists(before);
    m_isPlainFile = !fs::is_other(before);
    require(openFile(m_file, m_path, m_isPlainFile ? O_RDWR | O_CREAT : O_WRONLY));
    if (m_isPlainFile && isLockedByAnother(m_file, LOCK_EX)) {
        throw badInput(cannotWrite(m_path, "Another JetBench is writing to it"));
    }
}

RecordingWriter::~RecordingWriter()
{
    if (std::error_code ignored; m_isNew && m_file.size() == 0) {
        fs::remove(fs::canonical(nativePath(m_path), ignored), ignored);
    }
}

void RecordingWriter::resume(const std::function<void(std::string_view)>& take)
{
    if (m_path.isEmpty() || !m_isPlainFile) {
        return;
    }
    qint64 wholeBytes = 0;
    bool isTorn = false;
    const auto takeLine = [&](std::string_view line) {
        if (isTorn && !line.starts_with(R"({"k":"label")")) {
            throw badInput({.what = "It is damaged before its end."});
        }
        try {
            take(line);
            if (isTorn) {
                m_labelsAfterCut.append(line).append("\n");
            } else {
                wholeBytes += std::ssize(line) + 1;
            }
        } catch (const Failure&) {
            if (wholeBytes == 0) {
                throw;
            }
            isTorn = true;
        }
    };
    try {
        std::string rest;
        readLines(takeLine, rest);
        if (!rest.empty() && wholeBytes == 0 && !rest.starts_with(R"({"n":0,)")) {
            throw badInput({.what = "It is not a recording."});
        }
    } catch (const Failure& failure) {
        throw badInput({"Cannot continue " + inQuotes(m_path.toStdString()) + ".", failure.problem().text(),
                        "Collect the run into a new file."});
    }
    m_cutAt = wholeBytes;
}

void RecordingWriter::append(std::string_view lines)
{
    if (m_path.isEmpty()) {
        return;
    }
    if (const auto cutAt = std::exchange(m_cutAt, std::nullopt); cutAt && m_isPlainFile) {
        require(ftruncate(m_file.handle(), *cutAt) == 0 && lseek(m_file.handle(), 0, SEEK_END) >= 0);
        writeWhole(m_file.handle(), m_labelsAfterCut, m_path);
    }
    writeWhole(m_file.handle(), lines, m_path);
}

void RecordingWriter::confirmHolds(std::int64_t agentRecords)
{
    if (m_path.isEmpty() || !m_isPlainFile) {
        return; // A pipe or a device cannot be read back.
    }
    require(fdatasync(m_file.handle()) == 0 || errno == EINVAL);
    std::int64_t found = 0;
    std::string rest;
    readLines([&](std::string_view line) { found += numberOfLine(line) == found ? 1 : 0; }, rest);
    struct stat status{};
    if (found < agentRecords || fstat(m_file.handle(), &status) != 0 || status.st_nlink == 0) {
        throw failed(cannotWrite(m_path, "Another program has changed or removed it during the run"));
    }
}

bool RecordingWriter::isInUse(const QString& path)
{
    QFile file;
    return openFile(file, path, O_RDONLY) && isLockedByAnother(file, LOCK_SH);
}

void RecordingWriter::readLines(const std::function<void(std::string_view)>& take, std::string& unfinishedLine)
{
    LineSplitter lines;
    std::string chunk(std::size_t{1} << 20, '\0');
    off_t offset = 0;
    while (const auto count = pread(m_file.handle(), chunk.data(), chunk.size(), offset)) {
        require(count > 0);
        lines.feed({chunk.data(), static_cast<std::size_t>(count)}, take);
        offset += count;
    }
    unfinishedLine = lines.unfinishedLine();
}

void RecordingWriter::require(bool hasWorked) const
{
    if (!hasWorked) {
        throw failed(cannotWrite(m_path, systemErrorSentence(errno)));
    }
}

} // namespace jetbench
