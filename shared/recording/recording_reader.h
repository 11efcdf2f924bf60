#pragma once

#include "shared/recording/recording.h"
#include "shared/recording/scanned_lines.h"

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
    /// The same for one of `lines`.
    void readLine(const ScannedLines& lines, const ScannedLines::Line& line);
    /// A hint for speed: the samples, and the steps of open runs, will become about `factor` times as many.
    void expectGrowth(double factor);

    bool hasHeader() const;
    const Recording& recording() const;

private:
    class Parser;

    void readText(std::string_view line);

    ScannedLines m_oneLine;
    std::unique_ptr<Parser> m_parser; // Keeps the JSON libraries out of this header.
};

} // namespace jetbench
