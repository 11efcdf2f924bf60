#include "agent/journal/journal.h"

#include <charconv>
#include <cmath>

namespace jetbench::agent {
namespace {

constexpr std::chrono::milliseconds writePeriod{100};
constexpr std::chrono::milliseconds longestWaitForReads{10};
constexpr int periodsBetweenSignsOfLife = 10;

/// With the comma that follows it.
void appendCell(std::string& rows, Reading reading)
{
    std::array<char, 24> text{'n', 'u', 'l', 'l'};
    char* end = reading ? std::to_chars(text.begin(), text.end() - 1, *reading).ptr : &text[4];
    *end = ',';
    rows.append(text.data(), end + 1 - text.data());
}

} // namespace

JournalUnwritable::JournalUnwritable(int errorNumber)
    : Failure(Kind::Failed, {.what = "The board could not write the recording to its end, so the run was stopped.",
                             .because = systemErrorSentence(errorNumber),
                             .remedy = errorNumber == ENOSPC ? "Free some space on its disk." : ""})
{
}

Journal::Journal(int descriptor, StopRequest& stop, RunClock clock)
    : m_descriptor(descriptor), m_stop(stop), m_clock(clock), m_writer([this] { writeUntilClosed(); })
{
}

Journal::~Journal()
{
    close();
}

void Journal::addText(std::string_view record)
{
    const std::scoped_lock lock(m_mutex);
    addLocked(m_secrets.removedFromRecord(record));
}

Case Journal::withoutSecrets(const Case& benchmark)
{
    const std::scoped_lock lock(m_mutex);
    return m_secrets.removedFromPlan({.cases = {benchmark}}).cases.front();
}

void Journal::hide(Secrets secrets)
{
    const std::scoped_lock lock(m_mutex);
    m_secrets = std::move(secrets);
}

int Journal::declare(std::vector<ChannelDeclaration> channels)
{
    const std::scoped_lock lock(m_mutex);
    const auto group = static_cast<int>(std::ranges::find(m_groups, channels, &Group::channels) - m_groups.begin());
    if (group == std::ssize(m_groups)) {
        auto& powers = m_groups.emplace_back(Group{channels}).powers;
        for (std::size_t index = 0; index < channels.size(); ++index) {
            if (const auto& name = channels[index].name; name == "power.total" || name == "power.GPU") {
                powers.emplace_back(index, &m_recentPowerMw[name]);
            }
        }
        addLocked(recordText(ChannelsRecord{group, std::move(channels)}, m_clock.nowUs()));
    }
    return group;
}

void Journal::addSamples(int group, std::int64_t timeUs, std::span<const Reading> readings)
{
    const std::scoped_lock lock(m_mutex);
    const auto& [channels, powers] = m_groups.at(group);
    m_rows += m_rows.empty() ? "[" : ",[";
    appendCell(m_rows, group);
    appendCell(m_rows, timeUs);
    for (const auto reading : readings) {
        appendCell(m_rows, reading);
    }
    m_rows.back() = ']';

    constexpr std::size_t mostRecentSamples = 200;
    for (const auto& [index, recent] : powers) {
        if (const auto reading = index < readings.size() ? readings[index] : std::nullopt) {
            recent->emplace_back(timeUs,
                                 static_cast<double>(*reading) / static_cast<double>(channels[index].countsPerUnit));
            if (recent->size() > mostRecentSamples) {
                recent->pop_front();
            }
        }
    }
}

void Journal::writeIfDue()
{
    {
        const std::scoped_lock lock(m_mutex);
        if (m_isWriteDue || Clock::now() < m_writeTime) {
            return;
        }
        m_isWriteDue = true;
    }
    m_shouldWrite.notify_one();
}

std::optional<double> Journal::recentPowerMw(std::string_view channel, double lengthS)
{
    const std::scoped_lock lock(m_mutex);
    const auto startUs = m_clock.nowUs() - std::llround(lengthS * 1e6);
    double sumMw = 0;
    int count = 0;
    for (const auto& [timeUs, powerMw] : m_recentPowerMw[std::string(channel)]) {
        if (timeUs >= startUs) {
            sumMw += powerMw;
            ++count;
        }
    }
    return count > 0 ? std::optional(sumMw / count) : std::nullopt;
}

void Journal::finish(const EndRecord& end)
{
    {
        const std::scoped_lock lock(m_mutex);
        gatherRowsLocked();
        addLocked(recordText(end, m_clock.nowUs()));
    }
    close();
    if (m_writeError != 0) {
        throw JournalUnwritable(m_writeError);
    }
}

void Journal::addLocked(std::string_view record)
{
    m_lines += numberedLine(m_nextNumber++, record);
}

void Journal::gatherRowsLocked()
{
    if (!m_rows.empty()) {
        addLocked(R"({"k":")" + std::string(samplesKind) + R"(","rows":[)" + m_rows + "]}");
        m_rows.clear();
    }
}

void Journal::writeUntilClosed()
{
    std::string lines;
    int silentPeriods = 0;
    for (bool isLast = false; !isLast;) {
        {
            std::unique_lock lock(m_mutex);
            m_writeTime = m_clock.nextTick(writePeriod);
            m_isWriteDue = false;
            m_shouldWrite.wait_until(lock, m_writeTime + longestWaitForReads,
                                     [this] { return m_isWriteDue || m_isClosed; });
            isLast = m_isClosed;
            gatherRowsLocked();
            if (m_lines.empty() && !isLast && ++silentPeriods == periodsBetweenSignsOfLife) {
                addLocked(recordText(aliveKind, m_clock.nowUs(), Json::object())); // Silence means a dead link.
            }
            silentPeriods = m_lines.empty() ? silentPeriods : 0;
            lines.clear();
            std::swap(lines, m_lines);
        }
        if (m_writeError == 0 && !writeAll(m_descriptor, lines)) {
            m_writeError = errno;
            m_stop.request();
        }
    }
}

void Journal::close()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_isClosed = true;
    }
    m_shouldWrite.notify_one();
    if (m_writer.joinable()) {
        m_writer.join();
    }
}

} // namespace jetbench::agent
