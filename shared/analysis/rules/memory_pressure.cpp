#include "shared/analysis/findings/paired_test.h"
#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

constexpr double leastSwapMibPerS = 1;
constexpr double leastRefaultsPerS = 500;
constexpr double leastMajorFaultsPerS = 100;
constexpr double leastCaseFaultsPerS = 20;

bool isBoardShort(const StepInterval& interval)
{
    const double scarceMib =
        std::max(150.0, 0.08 * static_cast<double>(interval.context.recording.board.ramMib.value_or(0)));
    return interval.mean(Metric::RamAvailable).value_or(scarceMib) < scarceMib;
}

bool isAtItsLimit(const StepInterval& interval)
{
    return interval.level(Metric::CaseLimitUse).value_or(Level()).high >= 85;
}

/// Paging goes at the disk's speed, so it stays high in steps that are nearly normal again. Hence the mean.
bool pages(const StepInterval& interval, Metric metric, double least)
{
    return interval.isSlow() ? interval.mean(metric) >= least && interval.ratio(metric).value_or(2) >= 2
                             : interval.shows(metric, least);
}

bool fitsMemoryPressure(const StepInterval& interval)
{
    // Major faults alone may be a first reading of a file; pages that were thrown out and needed again are not.
    if (!pages(interval, Metric::SwapTraffic, leastSwapMibPerS) &&
        !pages(interval, Metric::Refaults, leastRefaultsPerS)) {
        return pages(interval, Metric::MajorFaults, leastMajorFaultsPerS) && isBoardShort(interval);
    }
    // The paging must not be a neighbour's, behind a limit of its own.
    return isBoardShort(interval) || isAtItsLimit(interval) ||
           (interval.kind != StepInterval::Kind::Unmeasured &&
            pages(interval, Metric::CaseFaults, leastCaseFaultsPerS));
}

/// The steps stay slow while their pages come back, long after whoever pushed them out may have gone.
double momentOfMostHeld(const StepInterval& interval)
{
    const auto longest = std::ranges::max(interval.ranges, {}, &TimeRange::lengthS);
    std::pair<std::int64_t, double> kibAndTimeS{0, (longest.startS + longest.endS) / 2};
    for (const auto& sample : interval.context.recording.processSamples.values()) {
        if (longest.contains(sample.timeS)) {
            std::int64_t heldKib = 0;
            for (const auto& process : interval.context.recording.processesAt(sample.timeS)) {
                heldKib += process.memoryKib();
            }
            kibAndTimeS = std::max(kibAndTimeS, {heldKib, sample.timeS});
        }
    }
    return kibAndTimeS.second;
}

std::string remedyForMemory(const BoardRecord& board)
{
    return std::string("Close the programs that use the memory, or use a smaller batch.") +
           (board.isJetson ? " The CPU and the GPU share the same RAM, and the GPU cannot use swap. To free the "
                             "desktop's memory: sudo systemctl isolate multi-user.target"
                           : "");
}

Finding describeMemoryPressure(const StepInterval& interval)
{
    using enum Metric;
    const bool isLimited = isAtItsLimit(interval) && !isBoardShort(interval);
    const bool swaps = interval.mean(SwapTraffic) >= leastSwapMibPerS;
    Finding finding{.id = cause::memoryPressure,
                    .evidence = interval.figures({swaps ? SwapTraffic : Refaults, CaseFaults, RamAvailable}),
                    .test = testWithLessMemory(interval, cause::memoryPressure)};
    finding.evidence.push_back(memoryHolders(interval.context.recording, momentOfMostHeld(interval)));
    if (isLimited) {
        const auto limit = figureOf(CaseRamLimit, interval.level(CaseRamLimit).value_or(Level()).low);
        finding.summary = interval.during("the case was paging at its own memory limit of " + limit);
        finding.remedy = "The board has enough free RAM. Raise the memory limit of the container or service (docker "
                         "run --memory, MemoryMax), or use a smaller batch.";
        return finding;
    }
    finding.summary =
        interval.during(std::string(isBoardShort(interval) ? "memory was low and " : "") +
                        (swaps ? "the board was swapping" : "pages in use had to be read from disk again"));
    finding.remedy = remedyForMemory(interval.context.recording.board);
    return finding;
}

/// Swap that is full takes no more, so a log shows no swapping just when it is worst.
std::optional<Finding> findFullMemory(const StepInterval& whole)
{
    using enum Metric;
    const auto ramPercent = whole.level(RamUse).value_or(Level()).high;
    const auto swapPercent = whole.level(SwapUse).value_or(Level()).high;
    const bool countsPaging = whole.context.metrics.has(MajorFaults); // Then the paging itself would have shown.
    if (ramPercent < (countsPaging ? 97 : 90) && (countsPaging || ramPercent < 80 || swapPercent < 50)) {
        return std::nullopt;
    }
    return Finding{
        .id = cause::memoryPressure,
        .confidence = likelyIf(!countsPaging && (ramPercent >= 96 || (ramPercent >= 88 && swapPercent >= 40))),
        .summary = "RAM is " + percentText(ramPercent / 100) + " full" +
                   (swapPercent >= 1 ? ", and swap " + percentText(swapPercent / 100) + '.' : "."),
        .evidence = {joinNonEmpty(whole.figures({RamAvailable}), ""),
                     memoryHolders(whole.context.recording, whole.ranges.back().endS),
                     "Linux then drops the pages of programs and libraries, and has to read them from disk again."},
        .remedy = remedyForMemory(whole.context.recording.board)};
}

} // namespace

constexpr FindingType memoryPressure{
    .id = cause::memoryPressure,
    .title = "Memory pressure",
    .makesStepsUneven = true,
    .test = FindingType::Test::Recurrence,
    .fits = fitsMemoryPressure,
    .describe = describeMemoryPressure,
    .findInCase = findFullMemory,
    .findInSensors = findFullMemory,
    .whyUnchecked = [](const Coverage& has) {
        return firstReason({{!has.metrics.has(Metric::SwapTraffic) && !has.metrics.has(Metric::MajorFaults),
                             "paging is not recorded"}});
    }};

} // namespace jetbench::rules
