#include "shared/analysis/findings/trend.h"
#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

struct Growth {
    double fromMib = 0;
    double toMib = 0;
    double mibPerS = 0;
};

/// Growth that has not slowed by the end. Caches and allocators level off.
std::optional<Growth> growthOf(const StepInterval& whole, Metric metric, TimeRange range, double sign)
{
    constexpr int partCount = 6;
    std::vector<double> levelsMib;
    for (const auto part : partsOf(range, partCount)) {
        const auto level = whole.context.metrics[metric].over(Ranges{part});
        if (!level) {
            return std::nullopt;
        }
        levelsMib.push_back(sign * level->mean);
    }
    const double riseMib = levelsMib.back() - levelsMib.front();
    if (!risesSteadily(levelsMib, 0) || levelsMib.back() - levelsMib[partCount - 2] < 0.08 * riseMib ||
        levelsMib.back() - levelsMib[partCount - 3] < 0.25 * riseMib) {
        return std::nullopt;
    }
    return Growth{sign * levelsMib.front(), sign * levelsMib.back(),
                  riseMib / (range.lengthS() * (partCount - 1) / partCount)};
}

std::optional<Finding> findMemoryGrowth(const StepInterval& whole)
{
    using enum Metric;
    const bool hasCase = whole.context.result != nullptr;
    const auto range = whole.ranges.empty() ? TimeRange() : std::ranges::max(whole.ranges, {}, &TimeRange::lengthS);
    // Without steps, a program that is still loading looks the same for a while.
    const bool hasSteps = whole.kind == StepInterval::Kind::Steady;
    const double leastMib = hasCase ? 20 : 50;
    for (const auto metric : hasCase ? std::vector{CaseRam, CaseGpuMemory} : std::vector{RamAvailable}) {
        const auto growth =
            range.lengthS() >= (hasSteps ? 3 : 10) ? growthOf(whole, metric, range, hasCase ? 1 : -1) : std::nullopt;
        if (!growth || std::abs(growth->toMib - growth->fromMib) < leastMib) {
            continue;
        }
        const auto leftMib = whole.context.metrics[RamAvailable].over(Ranges{partsOf(range, 6).back()});
        return Finding{.id = "memory-growth",
                       .confidence = likelyIf(range.lengthS() >= (hasSteps ? 8 : 120)),
                       .summary = std::string(hasCase ? "The case's memory" : "Memory in use") + " grows by " +
                                  formatNumber(60 * growth->mibPerS) + " MiB per minute, and does not level off.",
                       .evidence = {labelOf(metric) + ": from " + figureOf(metric, growth->fromMib) + " to " +
                                        figureOf(metric, growth->toMib) + '.',
                                    leftMib ? "At that rate the RAM will be full in " +
                                                  formatNumber(leftMib->mean / growth->mibPerS / 60) + " minutes."
                                            : "",
                                    memoryHolders(whole.context.recording, range.endS)},
                       .remedy = "Look for a list or queue that keeps every frame. Also look for results that keep "
                                 "their autograd graph: use torch.inference_mode() and loss.item(). python3 -X "
                                 "tracemalloc traces the memory of Python objects.",
                       .intervals = {range}};
    }
    return std::nullopt;
}

} // namespace

constexpr FindingType memoryGrowth{.id = "memory-growth",
                                   .title = "Memory use keeps growing",
                                   .followsFrom = {cause::outOfMemory},
                                   .findInCase = findMemoryGrowth,
                                   .findInSensors = findMemoryGrowth};

} // namespace jetbench::rules
