#include "shared/recording/file_scanner.h"

#include "shared/base/problem.h"

namespace jetbench {

const ScannedLines& FileScanner::takeChunk()
{
    constexpr std::size_t leastBytesForThread = 1U << 20U;
    if (m_scanning.valid()) {
        m_scanning.get();
    } else {
        scanNext();
    }
    std::swap(m_taken, m_next);
    m_bytesTaken += m_taken.sizeBytes;
    if (!m_taken.isLast && m_bytesTaken >= leastBytesForThread) {
        m_scanning = std::async(&FileScanner::scanNext, this);
    }
    return m_taken.lines;
}

void FileScanner::throwIfFailed() const
{
    if (m_taken.failure) {
        std::rethrow_exception(m_taken.failure);
    }
}

void FileScanner::scanNext()
{
    m_next.lines.clear();
    try {
        m_file.read(m_bytes.data(), std::ssize(m_bytes));
        const int errorNumber = errno;
        m_next.sizeBytes = m_file.gcount();
        m_splitter.feed(std::string_view(m_bytes).substr(0, m_next.sizeBytes),
                        [this](std::string_view line) { m_next.lines.add(line); });
        if (m_file.bad()) {
            throw badInput({.what = systemErrorSentence(errorNumber)});
        }
        if (m_file.eof()) {
            m_next.lines.add(m_splitter.unfinishedLine());
        }
    } catch (const Failure&) {
        m_next.failure = std::current_exception();
    }
    m_next.isLast = !m_file || m_next.failure;
}

} // namespace jetbench
