#include "shared/analysis/ratings/roofline.h"

#include "shared/analysis/findings/step_interval.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

std::string boundOf(const Roofline& roofline)
{
    // The probe launches the cheapest operator, if it runs at all. Operators this short, so far below the roof, are
    // mostly the cost of calling them.
    constexpr double longestCallMs = 0.03;
    constexpr double shareBelowRoof = 0.25;
    const double roofMs = std::max(roofline.computeMs(), roofline.memoryMs());
    const bool areCallsShort = roofline.stepMs < longestCallMs * roofline.perStep.launches;
    if (roofline.launchesMs() > roofMs || (areCallsShort && roofMs < shareBelowRoof * roofline.stepMs)) {
        return "launches";
    }
    return roofline.computeMs() >= roofline.memoryMs() ? "compute" : "memory";
}

std::string scaledText(double value, const std::string& unit)
{
    static constexpr std::array prefixes{"", "k", "M", "G", "T"};
    const auto step = static_cast<std::size_t>(std::clamp(std::log10(value) / 3, 0.0, 4.0));
    return formatNumber(value / std::pow(1000, step)) + ' ' + prefixes.at(step) + unit;
}

} // namespace

std::string Roofline::text() const
{
    const double leastMs = std::max({computeMs(), memoryMs(), launchesMs()});
    const auto operators = formatFixed(perStep.launches, 0) + " operators";
    std::string outlook = "It runs at " + percentText(leastMs / stepMs) + " of that ceiling.";
    if (bound == "launches") {
        outlook = "An operator takes only " + formatNumber(1000 * stepMs / perStep.launches) +
                  " µs, so a larger batch or fused operators would help most.";
    } else if (leastMs > stepMs) {
        outlook = bound == "memory" ? "It is faster than that ceiling, so much of its data must stay in the caches."
                                    : "It is faster than that ceiling, which is possible with Winograd convolutions.";
    }
    return "Bound by " + bound + ". A step has " + scaledText(perStep.flops, "FLOP") + ", " +
           scaledText(perStep.bytes, "B") + " and " + operators + ", and takes " + formatNumber(stepMs) +
           " ms. At the measured ceilings, compute takes " + formatNumber(computeMs()) + " ms" +
           (launchesMs() > 0 ? ", launches " + formatNumber(launchesMs()) + " ms" : "") + " and memory " +
           formatNumber(memoryMs()) + " ms. " + outlook;
}

std::vector<Roofline> rooflinesOf(const Recording& recording, const std::vector<CaseResult>& cases)
{
    std::vector<Roofline> rooflines;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const auto& result = cases[index];
        const auto found = std::ranges::find(recording.rooflines, result.settings.id, &RooflineRecord::caseId);
        if (found == recording.rooflines.end() || !result.isComparable()) {
            continue;
        }
        const auto& [id, perStep, mostPerS, problem] = *found;
        const double stepMs = result.computeMs.value_or(result.latencyMs.p50.value_or(0));
        const auto [least, most] =
            std::minmax({perStep.flops, perStep.bytes, perStep.launches, mostPerS.flops, mostPerS.bytes});
        if (least >= 1 && most < 1e20 && stepMs > 0) {
            auto& roofline = rooflines.emplace_back(Roofline{index, perStep, mostPerS, stepMs});
            roofline.bound = boundOf(roofline);
        }
    }
    return rooflines;
}

} // namespace jetbench
