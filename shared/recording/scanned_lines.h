#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jetbench {

/// Lines of a recording on their way to `RecordingReader`. Scanning needs no earlier line, so another thread can do it.
///
/// Nearly all of a long recording is `samples` and `steps`. Where such a line is spelled exactly as the agent spells
/// it, it becomes lists of numbers. Every other line stays text, and the JSON parser judges it.
class ScannedLines {
public:
    enum class Kind : std::uint8_t { Text, Samples, Steps };

    struct Line {
        Kind kind = Kind::Text;
        std::size_t begin = 0; ///< In the text, or among the lists.
        std::size_t end = 0;
        double timeUs = 0;              ///< Of steps.
        std::optional<std::size_t> run; ///< Likewise.
    };

    void add(std::string_view line);
    /// Keeps the memory.
    void clear();

    std::span<const Line> lines() const { return m_lines; }
    std::string_view textOf(const Line& line) const
    {
        return std::string_view(m_text).substr(line.begin, line.end - line.begin);
    }
    /// Samples have a list for each row, with NaN for `null`. Steps have two: `dt` and `ns`.
    std::span<const double> list(std::size_t index) const
    {
        return std::span(m_numbers).subspan(m_listBounds[index], m_listBounds[index + 1] - m_listBounds[index]);
    }

private:
    class Cursor;

    bool scan(Cursor text, Line& line);
    bool scanList(Cursor& text, bool allowsNull);

    std::vector<Line> m_lines;
    std::string m_text;
    std::vector<double> m_numbers; ///< Only up to the last bound. The rest is room.
    std::vector<std::size_t> m_listBounds{0};
};

} // namespace jetbench
