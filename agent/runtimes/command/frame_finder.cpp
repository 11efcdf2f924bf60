#include "agent/runtimes/command/frame_finder.h"

#include "shared/base/text.h"

#include <algorithm>

namespace jetbench::agent {
namespace {

/// "frame N" and "frame[N]" are also called "frame".
bool isCalled(std::string_view name, std::string_view wanted)
{
    const auto rest = name.substr(std::min(wanted.size(), name.size()));
    return name.starts_with(wanted) &&
           (rest.empty() || (contains(rest, "N") && rest.find_first_not_of("N _:[]()#=") == std::string_view::npos));
}

} // namespace

FrameFinder::FrameFinder(const Case& benchmark, CommandSteps& steps, RunJournal journal)
    : m_wantedName(benchmark.option<std::string>("frame")), m_steps(steps), m_journal(journal)
{
}

void FrameFinder::take(std::span<const MarkedStage> stages, bool isLast)
{
    constexpr std::size_t longestHistory = 2048;
    if (m_frameStage) {
        std::vector<MarkedRange> ranges;
        for (const int index : frameStagesOf(stages)) {
            std::ranges::copy(stages[index].arrivals, std::back_inserter(ranges));
        }
        addSteps(std::move(ranges));
        return;
    }
    if (!m_steps.isOpenTo(CommandSteps::Source::Ranges)) {
        return;
    }
    m_histories.resize(stages.size());
    for (std::size_t index = 0; index < stages.size(); ++index) {
        auto& [ranges, count, totalNs] = m_histories[index];
        for (const auto& range : stages[index].arrivals) {
            count += range.count;
            totalNs += range.totalNs;
            if (ranges.size() < longestHistory) {
                ranges.push_back(range);
            }
        }
    }
    m_frameStage = findNamed(stages);
    m_frameStage = m_frameStage || m_wantedName || m_steps.hasPrintedSteps ? m_frameStage : guess(stages, isLast);
    if (m_frameStage && m_steps.claim(CommandSteps::Source::Ranges)) {
        // A buffer's way through a pipeline says more of its queues than of its pace.
        m_onlyEndsFrames = m_onlyEndsFrames || stages[*m_frameStage].endsFrames;
        m_journal.add(FactsRecord{.timing = "step", .frameStage = m_onlyEndsFrames ? std::nullopt : m_frameStage});
        std::vector<MarkedRange> ranges;
        for (const int index : frameStagesOf(stages)) {
            std::ranges::copy(m_histories[index].ranges, std::back_inserter(ranges));
        }
        m_histories.clear();
        addSteps(std::move(ranges));
    } else if (isLast && m_wantedName) {
        tellOfAbsence(stages);
    }
}

std::optional<int> FrameFinder::findNamed(std::span<const MarkedStage> stages) const
{
    for (int index = 0; index < std::ssize(stages); ++index) {
        const auto& stage = stages[index];
        const auto& name = stage.record.name;
        const bool isIt = m_wantedName ? isCalled(name, *m_wantedName) || name.ends_with("→ " + *m_wantedName)
                                       : stage.endsFrames || isCalled(lowerCase(name), "frame");
        if (isIt && !m_histories[index].ranges.empty()) {
            return index;
        }
    }
    return std::nullopt;
}

/// It is clear where the outermost stages that repeat do so equally often: they are one loop, or follow its pace.
std::optional<int> FrameFinder::guess(std::span<const MarkedStage> stages, bool isLast)
{
    constexpr std::int64_t leastRepeats = 5;
    constexpr std::int64_t leastLengthNs = 2'000'000'000; // Loading and warming up have loops too.
    const auto latestNs = stages.empty() ? 0 : std::ranges::max(stages, {}, &MarkedStage::lastEndNs).lastEndNs;
    const auto repeats = [&](int index) {
        const auto& ranges = m_histories[index].ranges;
        return m_histories[index].count >= leastRepeats && stages[index].record.timing == stage_timing::cpu &&
               latestNs - stages[index].lastEndNs <= (stages[index].lastEndNs - ranges.front().startNs) / 2;
    };
    std::vector<int> outermost;
    for (int index = 0; index < std::ssize(stages); ++index) {
        // A parent that is still open may be a slow frame.
        const auto parent = stages[index].record.parent;
        const bool isInLoop = parent && (!m_histories[*parent].ranges.empty() || stages[*parent].record.parent);
        if (repeats(index) && (!isInLoop || (isLast && !repeats(*parent)))) {
            outermost.push_back(index);
        }
    }
    if (outermost.empty()) {
        return std::nullopt;
    }
    // What takes little time, such as a line in a log now and then, has no say.
    const auto timeOf = [&](int index) { return m_histories[index].totalNs; };
    const auto mostNs = timeOf(std::ranges::max(outermost, {}, timeOf));
    std::erase_if(outermost, [&](int index) { return timeOf(index) < mostNs / 10; });
    const auto [fewest, most] = std::ranges::minmax(outermost, {}, [&](int index) { return m_histories[index].count; });
    const auto& [ranges, count, totalNs] = m_histories[fewest];
    const bool isWhole = m_histories[most].count == std::ssize(m_histories[most].ranges);
    if ((!isLast && ranges.back().endNs - ranges.front().endNs < leastLengthNs) || !isWhole ||
        m_histories[most].count > count + 2 + (count / 4)) {
        return std::nullopt;
    }
    m_onlyEndsFrames = outermost.size() > 1;
    return std::ranges::max(outermost, {}, [&](int index) { return m_histories[index].ranges.front().endNs; });
}

std::vector<int> FrameFinder::frameStagesOf(std::span<const MarkedStage> stages) const
{
    const auto& frame = stages[m_frameStage.value_or(0)].record;
    std::vector<int> found;
    std::vector<bool> isInFrame(stages.size());
    for (int index = 0; index < std::ssize(stages); ++index) {
        const auto& record = stages[index].record;
        const bool isBelow = record.parent && isInFrame[*record.parent];
        const bool isNamesake =
            record.name == frame.name && record.domain == frame.domain && record.timing == frame.timing;
        isInFrame[index] = isBelow || isNamesake;
        if (isNamesake && !isBelow) {
            found.push_back(index);
        }
    }
    return found;
}

void FrameFinder::addSteps(std::vector<MarkedRange> ranges)
{
    constexpr std::int64_t longestMarkNs = 2000;
    std::ranges::stable_sort(ranges, {}, &MarkedRange::endNs);
    for (auto& range : ranges) {
        range.endNs = std::max(range.endNs, m_lastEndNs.value_or(0)); // Threads are read one after the other.
        if (range.count > 1 && !std::exchange(m_hasToldOfFlood, true)) {
            m_journal.add(NoticeRecord{{.what = "Some frames were not recorded, so the reported frame rate is too low.",
                                        .because = "There were more than 5000 frames per second.",
                                        .remedy = "Choose a longer range as the frame."}});
        }
        m_onlyEndsFrames = m_onlyEndsFrames || (!m_lastEndNs && range.totalNs < longestMarkNs);
        const auto startNs = m_onlyEndsFrames ? m_lastEndNs : range.startNs;
        if (startNs && range.count == 1) {
            m_steps.add({(range.endNs + 999) / 1000, range.endNs - *startNs});
        }
        m_lastEndNs = range.endNs;
    }
}

void FrameFinder::tellOfAbsence(std::span<const MarkedStage> stages) const
{
    constexpr std::size_t mostNames = 8;
    std::vector<std::string> names;
    for (const auto& stage : stages) {
        if (names.size() < mostNames && std::ranges::count(names, inQuotes(stage.record.name)) == 0) {
            names.push_back(inQuotes(stage.record.name));
        }
    }
    m_journal.add(NoticeRecord{
        {.what = "No range named " + inQuotes(m_wantedName.value_or("")) + " was completed, so there are no frames.",
         .because = names.empty() ? "The command marked no range at all." : "It has " + listInWords(names) + '.'}});
}

} // namespace jetbench::agent
