#include "agent/supervisor/case_log.h"

#include "shared/base/text.h"

namespace jetbench::agent {
namespace {

constexpr std::size_t longestLine = 2000;
constexpr std::size_t linesRemembered = 40;
constexpr double linesAtOnce = 1000;
constexpr double linesPerSecond = 20;

} // namespace

std::string CaseLog::take(std::string_view line)
{
    auto text = withoutTerminalCodes(line);
    text.resize(std::min(text.find_last_not_of(" \t") + 1, longestLine));
    if (text.empty()) {
        return text;
    }
    m_lastLines.push_back(text);
    if (m_lastLines.size() > linesRemembered) {
        m_lastLines.pop_front();
    }
    if (static_cast<double>(m_keptCount) < linesAtOnce + (linesPerSecond * Seconds(Clock::now() - m_start).count())) {
        finish();
        ++m_keptCount;
        m_journal.add(LogRecord{text});
    } else {
        ++m_droppedCount;
    }
    return text;
}

void CaseLog::finish()
{
    if (const auto count = std::exchange(m_droppedCount, 0); count > 0) {
        m_journal.add(LogRecord{"[" + std::to_string(count) + " lines left out]"});
    }
}

std::string CaseLog::lastLines(std::size_t count) const
{
    return joinNonEmpty(
        {m_lastLines.end() - static_cast<std::ptrdiff_t>(std::min(count, m_lastLines.size())), m_lastLines.end()},
        "\n");
}

} // namespace jetbench::agent
