#include "shared/findings/paired_test.h"
#include "shared/findings/rules.h"

namespace jetbench::rules {
namespace {

constexpr double leastSwapMibPerS = 1;
constexpr double leastRefaultsPerS = 500;
constexpr double leastMajorFaultsPerS = 100;
constexpr double leastCaseFaultsPerS = 20;

bool isBoardShort(const Stretch& stretch)
{
    const double scarceMib =
        std::max(150.0, 0.08 * static_cast<double>(stretch.scene.recording.board.ramMib.value_or(0)));
    return stretch.mean(Sense::RamAvailable).value_or(scarceMib) < scarceMib;
}

bool isAtItsLimit(const Stretch& stretch)
{
    return stretch.level(Sense::CaseLimitUse).value_or(Level()).high >= 85;
}

/// Paging goes at the disk's pace, so it stays high in steps that are nearly normal again. Hence the mean.
bool pages(const Stretch& stretch, Sense sense, double least)
{
    return stretch.isSlow() ? stretch.mean(sense) >= least && stretch.ratio(sense).value_or(2) >= 2
                            : stretch.shows(sense, least);
}

bool fits(const Stretch& stretch)
{
    // Major faults alone may be a first reading of a file; pages that were thrown out and needed again are not.
    if (!pages(stretch, Sense::SwapTraffic, leastSwapMibPerS) && !pages(stretch, Sense::Refaults, leastRefaultsPerS)) {
        return pages(stretch, Sense::MajorFaults, leastMajorFaultsPerS) && isBoardShort(stretch);
    }
    // The paging must not be a neighbour's, behind a limit of its own.
    return isBoardShort(stretch) || isAtItsLimit(stretch) ||
           (stretch.kind != Stretch::Kind::Unmeasured && pages(stretch, Sense::CaseFaults, leastCaseFaultsPerS));
}

/// The steps stay slow while their pages come back, long after whoever pushed them out may have gone.
double momentOfMostHeld(const Stretch& stretch)
{
    const auto longest = std::ranges::max(stretch.ranges, {}, &TimeRange::lengthS);
    std::pair<std::int64_t, double> kibAndTimeS{0, (longest.startS + longest.endS) / 2};
    for (const auto& sample : stretch.scene.recording.processSamples.values()) {
        if (longest.contains(sample.timeS)) {
            std::int64_t heldKib = 0;
            for (const auto& process : stretch.scene.recording.processesAt(sample.timeS)) {
                heldKib += process.memoryKib();
            }
            kibAndTimeS = std::max(kibAndTimeS, {heldKib, sample.timeS});
        }
    }
    return kibAndTimeS.second;
}

Finding describe(const Stretch& stretch)
{
    using enum Sense;
    const bool isLimited = isAtItsLimit(stretch) && !isBoardShort(stretch);
    const bool swaps = stretch.mean(SwapTraffic) >= leastSwapMibPerS;
    Finding finding{.id = cause::memoryPressure,
                    .evidence = stretch.figures({swaps ? SwapTraffic : Refaults, CaseFaults, RamAvailable}),
                    .test = testWithLessMemory(stretch, cause::memoryPressure)};
    finding.evidence.push_back(memoryHolders(stretch.scene.recording, momentOfMostHeld(stretch)));
    if (isLimited) {
        const auto limit = figureOf(CaseRamLimit, stretch.level(CaseRamLimit).value_or(Level()).low);
        finding.summary = stretch.during("the case was paging at its own memory limit of " + limit);
        finding.remedy = "The board has RAM to spare: raise the limit of the container or service "
                         "(docker run --memory, MemoryMax), or use a smaller batch.";
        return finding;
    }
    finding.summary =
        stretch.during(std::string(isBoardShort(stretch) ? "memory was short and " : "") +
                       (swaps ? "the board was swapping" : "pages in use had to be read from disk again"));
    finding.remedy = "Close what holds the memory, or use a smaller batch.";
    if (stretch.scene.recording.board.isJetson) {
        finding.remedy += " CPU and GPU share one RAM, and swap does not serve the GPU. To free the desktop's share: "
                          "sudo systemctl isolate multi-user.target";
    }
    return finding;
}

} // namespace

const SensorRule memoryPressure{fits, describe};

} // namespace jetbench::rules
