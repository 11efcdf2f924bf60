#include "shared/findings/finding.h"

#include "shared/base/text.h"

#include <algorithm>
#include <numeric>

namespace jetbench {

double totalS(const Ranges& ranges)
{
    return std::transform_reduce(ranges.begin(), ranges.end(), 0.0, std::plus(),
                                 [](TimeRange range) { return range.lengthS(); });
}

bool covers(const Ranges& ranges, double timeS)
{
    const auto next = std::ranges::lower_bound(ranges, timeS, {}, &TimeRange::endS);
    return next != ranges.end() && next->contains(timeS);
}

Ranges joined(Ranges ranges, double gapS)
{
    std::ranges::sort(ranges, {}, &TimeRange::startS);
    Ranges result;
    for (const auto range : ranges) {
        if (!result.empty() && range.startS <= result.back().endS + gapS) {
            result.back().endS = std::max(result.back().endS, range.endS);
        } else {
            result.push_back(range);
        }
    }
    return result;
}

bool Finding::isFatal() const
{
    return id == cause::outOfMemory || id == cause::cpuOnlyBuild || id == cause::gpuUnused;
}

TimeRange Finding::stretchToShow(std::size_t turn) const
{
    const auto longest = std::ranges::max_element(stretches, {}, &TimeRange::lengthS) - stretches.begin();
    return stretches[(longest + turn) % stretches.size()];
}

std::string causeTitle(std::string_view id)
{
    static const std::map<std::string_view, std::string_view> titles{
        {cause::memoryPressure, "Memory pressure"},
        {cause::outOfMemory, "Out of memory"},
        {cause::slowStart, "Slow start"},
        {cause::tooSmallForGpu, "Too small for the GPU"},
        {cause::clockScaling, "Clock scaling"},
        {cause::powerMode, "Power mode"},
        {cause::thermalThrottle, "Thermal throttling"},
        {cause::overCurrent, "Over-current"},
        {cause::fp16NoGain, "No gain from FP16"},
        {cause::gpuUnused, "GPU unused"},
        {cause::cpuOnlyBuild, "CPU-only build"},
        {cause::otherLoad, "Other load"},
        {cause::outsideNetwork, "Time outside the network"},
        {cause::unexplained, "Unexplained slowdown"}};
    return std::string(titles.contains(id) ? titles.at(id) : id);
}

std::string Unchecked::text() const
{
    std::vector<std::string> titles(ids.size());
    std::ranges::transform(ids, titles.begin(), causeTitle);
    return joinNonEmpty(titles, ", ") + ": " + reason + '.';
}

const Finding* Findings::find(std::string_view id, std::optional<std::size_t> caseIndex) const
{
    const auto found = std::ranges::find_if(ranked, [&](const Finding& finding) {
        return finding.id == id && (!caseIndex || std::ranges::count(finding.cases, *caseIndex) > 0);
    });
    return found == ranked.end() ? nullptr : &*found;
}

} // namespace jetbench
