#include "shared/recording/import/tegrastats_log.h"

#include "shared/base/text.h"
#include "shared/parsers/tegrastats_line.h"
#include "shared/protocol/record_json.h"
#include "shared/recording/import/log_times.h"

namespace jetbench {
namespace {

constexpr std::size_t longestSampleBytes = 4096;
constexpr int mostUndecidedLines = 2;

/// With plain spaces for a web page's no-break ones.
std::string plainText(std::string_view line)
{
    std::string text;
    while (!line.empty()) {
        std::size_t length = 1;
        if (line.starts_with("\xC2\xA0")) {
            length = 2;
            text += ' ';
        } else {
            // Quotes and the like are around a log that was pasted into a cell, a chat or code.
            text += contains("\"'`|", line.substr(0, 1)) || line.front() == '\0' ? ' ' : line.front();
        }
        line.remove_prefix(length);
    }
    return text;
}

bool isDigits(std::string_view text)
{
    return text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// No field has two names in a row, and half a name would make as good a field as the whole.
bool splitsName(std::string_view before, std::string_view line)
{
    const auto isLetter = [](unsigned char character) { return std::isalpha(character) != 0; };
    return std::ranges::all_of(before.substr(before.rfind(' ') + 1), isLetter) && isLetter(line.front());
}

/// As "0%@13" and "00 EDP limit" do, which gain no field by it. No clock has more than four digits.
bool completesNumber(std::string_view before, std::string_view line)
{
    const auto start = before.substr(before.find_last_of("@/") + 1);
    const auto rest = line.substr(0, line.find_first_of(" \r"));
    return !start.empty() && !rest.empty() && isDigits(start) && isDigits(rest) && start.size() + rest.size() <= 4;
}

/// Where the next "RAM 123/456MB" begins. Every release starts its fields with that.
std::size_t findSample(std::string_view text, std::size_t from)
{
    constexpr std::size_t longestRamField = 32;
    for (auto at = text.find("RAM", from); at != std::string_view::npos; at = text.find("RAM", at + 1)) {
        const auto words = split(text.substr(at, longestRamField), " \t\r");
        if (words.size() > 1 && TegrastatsLine(std::string(words[0]).append(" ").append(words[1])).ramTotalMib) {
            return at;
        }
    }
    return std::string_view::npos;
}

} // namespace

SensorLog readTegrastatsFields(std::span<const std::string_view> lines)
{
    SensorLog log{.source = "tegrastats"};
    for (const auto text : lines) {
        const bool mayHoldLoad = text.size() <= longestSampleBytes && (contains(text, "GR3D") || contains(text, "%@"));
        if (const TegrastatsLine line(mayHoldLoad ? plainText(text) : "");
            line.find("gpu.load") || line.find("cpu.load")) {
            log.table.addRow();
            log.addTime(std::nullopt);
            for (const auto& [channel, unit, value] : line.values) {
                log.table.set(channel, unit, value);
            }
        }
    }
    return log;
}

SensorLog TegrastatsLog::finish()
{
    closeSample();
    if (!m_log.intervalMs && !m_statedIntervalsMs.empty()) {
        if (m_statedIntervalsMs.size() > 1 && !m_log.hasTimes()) {
            throw badInput({.what = "It has no timestamps, and its tegrastats commands give different intervals.",
                            .remedy = "Split it, or give --interval."});
        }
        m_log.intervalMs = *m_statedIntervalsMs.begin();
    }
    m_log.table.addTotalPower();
    return std::move(m_log);
}

void TegrastatsLog::takeLine(std::string_view line)
{
    const auto plain = plainText(line);
    const std::string_view text = plain;
    auto start = findSample(text, 0);
    if (start == std::string_view::npos) {
        takeOtherLine(text);
    }
    // One line can hold several: --logfile appends to a line that a power cut left open.
    while (start != std::string_view::npos) {
        closeSample();
        m_log.addTime(logTimeAtEndOf(text.substr(0, start)));
        const auto next = findSample(text, start + 1);
        m_openSample = text.substr(start, std::min(next - start, longestSampleBytes));
        if (next != std::string_view::npos) {
            // The word that runs into the next sample, or into its time, was cut.
            const auto end = m_openSample.size() - logTimeAtEndOf(m_openSample).value_or(LogTime()).length;
            m_openSample.resize(std::min(m_openSample.find_last_of(" \t\r", end - 1), end));
        }
        start = next;
    }
}

void TegrastatsLog::takeOtherLine(std::string_view line)
{
    if (trimmed(line).empty()) {
        return;
    }
    if (const auto option = textAfter(line, "--interval", ""); option && contains(line, "tegrastats")) {
        const auto statedMs = leadingNumber<int>(option->substr(option->starts_with('=') ? 1 : 0));
        if (statedMs && *statedMs > 0) {
            m_statedIntervalsMs.insert(*statedMs);
        }
    }
    if (m_openSample.empty() || m_openSample.size() + line.size() > longestSampleBytes ||
        m_undecidedLines > mostUndecidedLines) {
        ++m_log.skippedLines;
        return;
    }

    // The line continues the sample if that gains fields by it. Terminals wrap within a word, and editors at a space.
    const auto withoutReturn = [](std::string_view text) { return std::string(text.substr(0, text.find('\r'))); };
    const auto before = withoutReturn(m_openSample) + m_undecidedText;
    const auto withinWord = before + withoutReturn(line);
    const auto atSpace = before + ' ' + withoutReturn(line);
    const auto fieldCount = [](const std::string& text) { return TegrastatsLine(text).values.size(); };
    const bool followsOff =
        before.ends_with(" off") && !line.starts_with(' '); // It would run into the next name unnoticed.
    const bool isWithinWord =
        !followsOff && (splitsName(before, line) || fieldCount(withinWord) >= fieldCount(atSpace));
    const auto& joined = isWithinWord ? withinWord : atSpace;
    const bool endsNumber = m_undecidedLines == 0 && completesNumber(before, line);
    if (endsNumber || fieldCount(joined) > fieldCount(m_openSample)) {
        m_openSample = joined;
        m_undecidedText.clear();
        m_undecidedLines = 0;
    } else {
        m_undecidedText += withoutReturn(line);
        ++m_undecidedLines;
    }
}

void TegrastatsLog::closeSample()
{
    m_log.skippedLines += std::exchange(m_undecidedLines, 0);
    m_undecidedText.clear();
    if (m_openSample.empty()) {
        return;
    }
    // A line that ends in a clock, unlike the one before it, was cut. "@13" may have been "@1300".
    const auto words = split(m_openSample, " \t\r");
    const auto previousEnd = std::exchange(m_lastFieldName, words.size() > 1 ? words[words.size() - 2] : "");
    if (!previousEnd.empty() && previousEnd != m_lastFieldName && contains(words.back(), "@") &&
        isDigits(words.back().substr(words.back().size() - 1))) {
        m_openSample.resize(m_openSample.rfind('@'));
    }
    const TegrastatsLine line(std::exchange(m_openSample, {}));
    m_log.table.addRow();
    for (const auto& [channel, unit, value] : line.values) {
        m_log.table.set(channel, unit, value);
    }
    m_log.board.ramMib = line.ramTotalMib ? std::llround(*line.ramTotalMib) : m_log.board.ramMib;
    m_log.board.swapMib = line.swapTotalMib ? std::llround(*line.swapTotalMib) : m_log.board.swapMib;
}

} // namespace jetbench
