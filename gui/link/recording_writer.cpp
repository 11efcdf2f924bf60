#include "gui/link/recording_writer.h"

#include "gui/library/output_file.h"
#include "shared/base/line_splitter.h"
#include "shared/base/text.h"

#include <sys/file.h>
#include <unistd.h>

namespace jetbench {
namespace {

bool isLockedByAnother(const QFile& file, int operation)
{
    return flock(file.handle(), operation | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

} // namespace

void RecordingWriter::resume(const std::function<void(std::string_view)>& take)
{
    const auto cannotResume = [this](const std::string& because, const std::string& remedy = {}) {
        return badInput({"Cannot go on with " + inQuotes(m_file.fileName().toStdString()) + ".", because, remedy});
    };
    if (!m_file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly | QIODevice::Unbuffered)) {
        throw cannotResume(asSentence(m_file.errorString().toStdString()));
    }
    if (isLockedByAnother(m_file, LOCK_EX)) {
        throw cannotResume("Another JetBench is writing to it.");
    }
    qint64 wholeBytes = 0;
    const auto takeLine = [&](std::string_view line) {
        if (m_tornAt && !line.starts_with(R"({"k":"label")")) {
            throw badInput({.what = "It is damaged before its end."});
        }
        try {
            take(line);
            if (m_tornAt) {
                m_labelsAfterTear.append(line).append("\n");
            } else {
                wholeBytes += std::ssize(line) + 1;
            }
        } catch (const Failure&) {
            if (wholeBytes == 0) {
                throw;
            }
            m_tornAt = wholeBytes;
        }
    };
    try {
        LineSplitter lines;
        for (QByteArray chunk; !(chunk = m_file.read(1 << 20)).isEmpty();) {
            lines.feed({chunk.begin(), chunk.end()}, takeLine);
        }
        if (const auto rest = lines.unfinishedLine(); !rest.empty()) {
            if (wholeBytes == 0 && !rest.starts_with(R"({"n":0,)")) {
                throw badInput({.what = "It is no recording."});
            }
            m_tornAt = wholeBytes;
        }
    } catch (const Failure& failure) {
        throw cannotResume(failure.problem().text(), "Collect the run into a new file.");
    }
}

void RecordingWriter::append(std::string_view lines)
{
    if (m_file.fileName().isEmpty()) {
        return;
    }
    if (!m_file.isOpen()) {
        require(m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        isLockedByAnother(m_file, LOCK_EX);
    }
    if (const auto tornAt = std::exchange(m_tornAt, std::nullopt)) {
        require(m_file.resize(*tornAt) && m_file.seek(*tornAt) &&
                m_file.write(m_labelsAfterTear.c_str()) == std::ssize(m_labelsAfterTear));
    }
    require(m_file.write(lines.data(), std::ssize(lines)) == std::ssize(lines));
}

void RecordingWriter::flush()
{
    // A pipe or a device has no disk to reach.
    if (m_file.isOpen() && fdatasync(m_file.handle()) != 0 && errno != EINVAL) {
        throw failed(cannotWrite(m_file.fileName(), QString::fromStdString(systemErrorSentence(errno))));
    }
}

bool RecordingWriter::isInUse(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && isLockedByAnother(file, LOCK_SH);
}

void RecordingWriter::require(bool isWritten) const
{
    if (!isWritten) {
        throw failed(cannotWrite(m_file.fileName(), m_file.errorString()));
    }
}

} // namespace jetbench
