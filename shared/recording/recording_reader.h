#pragma once

#include "shared/recording/recording.h"

#include <memory>

namespace jetbench {

/// The one reader: it builds a Recording from lines, whether they come from a file or from a running board.
class RecordingReader {
public:
    static constexpr std::size_t maximumChannels = 4096;

    RecordingReader();
    ~RecordingReader();

    /// Throws a bad-input Failure for a line that is no valid record. What was read before stays valid.
    void readLine(std::string_view line);

    bool hasHeader() const;
    const Recording& recording() const;

private:
    class Parser;
    std::unique_ptr<Parser> m_parser; // Keeps the JSON libraries out of this header.
};

} // namespace jetbench
