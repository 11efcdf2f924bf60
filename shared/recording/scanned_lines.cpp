#include "shared/recording/scanned_lines.h"

#include <limits>

namespace jetbench {

class ScannedLines::Cursor {
public:
    explicit Cursor(std::string_view text) : m_at(text.data()), m_end(text.data() + text.size()) {}

    bool isAtEnd() const { return m_at == m_end; }

    bool skip(char expected)
    {
        const bool isThere = m_at != m_end && *m_at == expected;
        m_at += isThere ? 1 : 0;
        return isThere;
    }

    bool skip(std::string_view expected)
    {
        const bool isThere = std::string_view(m_at, m_end).starts_with(expected);
        m_at += isThere ? expected.size() : 0;
        return isThere;
    }

    /// A whole number without a sign. The line must end in something other than a digit.
    bool takeNumber(std::int64_t& number)
    {
        constexpr std::ptrdiff_t mostDigits = 18; // These cannot overflow.
        const char* next = m_at;
        std::uint64_t sum = 0;
        for (; *next >= '0' && *next <= '9'; ++next) {
            sum = (10 * sum) + static_cast<std::uint64_t>(*next - '0');
        }
        const auto digits = next - m_at;
        if (digits == 0 || digits > mostDigits || (digits > 1 && *m_at == '0')) {
            return false;
        }
        number = static_cast<std::int64_t>(sum);
        m_at = next;
        return true;
    }

private:
    const char* m_at;
    const char* m_end;
};

void ScannedLines::add(std::string_view line)
{
    const auto listsBefore = m_listBounds.size() - 1;
    if (const auto room = m_listBounds.back() + (line.size() / 2); m_numbers.size() < room) {
        m_numbers.resize(room);
    }
    Line scanned{.begin = listsBefore};
    if (line.ends_with('}') && scan(Cursor(line), scanned)) {
        scanned.end = m_listBounds.size() - 1;
    } else {
        m_listBounds.resize(listsBefore + 1);
        scanned = {.begin = m_text.size(), .end = m_text.size() + line.size()};
        m_text += line;
    }
    m_lines.push_back(scanned);
}

void ScannedLines::clear()
{
    m_lines.clear();
    m_text.clear();
    m_listBounds.resize(1);
}

bool ScannedLines::scan(Cursor text, Line& line)
{
    std::int64_t number = 0;
    if (!text.skip(R"({"n":)") || !text.takeNumber(number)) {
        return false;
    }
    if (text.skip(R"(,"k":"samples","rows":[)")) {
        line.kind = Kind::Samples;
        while (scanList(text, true)) {
            if (!text.skip(',')) {
                return text.skip("]}") && text.isAtEnd();
            }
        }
        return false;
    }
    if (!text.skip(R"(,"k":"steps","t":)") || !text.takeNumber(number) || !text.skip(R"(,"dt":)") ||
        !scanList(text, false) || !text.skip(R"(,"ns":)") || !scanList(text, false)) {
        return false;
    }
    line.kind = Kind::Steps;
    line.timeUs = static_cast<double>(number);
    if (text.skip(R"(,"run":)")) {
        if (!text.takeNumber(number)) {
            return false;
        }
        line.run = static_cast<std::size_t>(number);
    }
    return text.skip('}') && text.isAtEnd();
}

bool ScannedLines::scanList(Cursor& text, bool allowsNull)
{
    auto at = text; // A copy can stay in registers.
    auto count = m_listBounds.back();
    for (bool hasMore = at.skip('['); hasMore;) {
        std::int64_t number = 0;
        if (at.takeNumber(number)) {
            m_numbers[count++] = static_cast<double>(number);
        } else if (allowsNull && at.skip("null")) {
            m_numbers[count++] = std::numeric_limits<double>::quiet_NaN();
        } else if (at.skip('-') && at.takeNumber(number)) {
            m_numbers[count++] = static_cast<double>(-number);
        } else {
            return false;
        }
        hasMore = at.skip(',');
    }
    if (count == m_listBounds.back() || !at.skip(']')) {
        return false;
    }
    m_listBounds.push_back(count);
    text = at;
    return true;
}

} // namespace jetbench
