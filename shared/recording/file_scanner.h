#pragma once

#include "shared/base/line_splitter.h"
#include "shared/recording/scanned_lines.h"

#include <future>
#include <istream>

namespace jetbench {

/// Gives a file's lines chunk by chunk. In a long file, a second thread reads and scans the next chunk meanwhile.
class FileScanner {
public:
    FileScanner(std::istream& file, std::size_t chunkBytes) : m_file(file), m_bytes(chunkBytes, '\0') {}

    bool isAtEnd() const { return m_taken.isLast; }
    std::size_t bytesTaken() const { return m_bytesTaken; }
    /// Valid until the next call.
    const ScannedLines& takeChunk();
    /// Throws a bad-input Failure if what follows the lines taken is too long or cannot be read.
    void throwIfFailed() const;

private:
    struct Chunk {
        ScannedLines lines;
        std::size_t sizeBytes = 0;
        bool isLast = false;
        std::exception_ptr failure;
    };

    void scanNext();

    std::istream& m_file;
    std::string m_bytes;
    LineSplitter m_splitter;
    Chunk m_taken;
    Chunk m_next;
    std::size_t m_bytesTaken = 0;
    std::future<void> m_scanning; ///< Last, since its destructor waits for the thread that uses the others.
};

} // namespace jetbench
