#include "shared/findings/inspection.h"

#include "shared/findings/attribution.h"

#include <cmath>

namespace jetbench {
namespace {

double sharedS(TimeRange one, TimeRange other)
{
    return std::min(one.endS, other.endS) - std::max(one.startS, other.startS);
}

const CaseRun* runMostOf(const Recording& recording, TimeRange range)
{
    const auto run =
        std::ranges::max_element(recording.runs, {}, [&](const CaseRun& each) { return sharedS(each.range, range); });
    return run != recording.runs.end() && sharedS(run->range, range) > 0 ? &*run : nullptr;
}

/// The steps whose middles lie in the range, or else the one that was under way.
std::pair<std::size_t, std::size_t> stepsIn(const CaseRun& run, TimeRange range)
{
    const auto count = run.stepsMs.size();
    const auto firstWithMiddleAfter = [&](double timeS) {
        const auto index = run.stepsMs.firstAtOrAfter(timeS);
        const auto step = index < count ? stepsOf(run, index, index + 1).range : TimeRange{timeS, timeS};
        return index + ((step.startS + step.endS) / 2 < timeS ? 1 : 0);
    };
    const auto begin = firstWithMiddleAfter(range.startS);
    const auto end = firstWithMiddleAfter(range.endS);
    const auto underWay = run.stepsMs.firstAtOrAfter(range.startS);
    const bool isWithinOne =
        begin >= end && underWay < count && sharedS(stepsOf(run, underWay, underWay + 1).range, range) > 0;
    return isWithinOne ? std::pair(underWay, underWay + 1) : std::pair(begin, std::max(begin, end));
}

std::vector<Inspection::Row> rowsOf(const Stretch& stretch)
{
    std::vector<Inspection::Row> rows;
    for (int index = 0; index < static_cast<int>(Sense::Count); ++index) {
        const auto sense = static_cast<Sense>(index);
        if (const auto here = stretch.mean(sense)) {
            const auto usual = stretch.scene.usual(sense);
            const bool differs = usual && std::max(*here - usual->high, usual->low - *here) >= leastChangeOf(sense);
            rows.push_back(
                {labelOf(sense), figureOf(sense, *here), usual ? figureOf(sense, usual->mean) : "–", differs});
        }
    }
    std::ranges::stable_partition(rows, &Inspection::Row::differs);
    return rows;
}

std::optional<Finding> causeOf(const Stretch& stretch, const Findings& findings)
{
    if (const auto* rule = ruleFor(stretch)) {
        return rule->describe(stretch);
    }
    // A single step is over before most sensors look; the stretch around it may have told more.
    for (const auto& finding : findings.ranked) {
        const auto holdsIt = [&](TimeRange range) {
            return sharedS(range, stretch.ranges[0]) >= stretch.ranges[0].lengthS() / 2;
        };
        if ((finding.id != cause::unexplained || !stretch.isSlow()) &&
            (finding.isOfSlowSteps || finding.id == cause::slowStart) &&
            std::ranges::any_of(finding.stretches, holdsIt)) {
            return finding;
        }
    }
    return stretch.isSlow() ? std::optional(rules::unexplained(stretch)) : std::nullopt;
}

std::string phasesIn(const CaseRun& run, TimeRange range)
{
    std::vector<std::string> names;
    names.reserve(run.phases.size());
    for (const auto& span : run.phases) {
        names.push_back(sharedS(span.range, range) > 0 ? lowerCase(phaseLabel(span.name)) : "");
    }
    return joinNonEmpty(names, ", ");
}

} // namespace

Inspection inspect(const Recording& recording, const Results& results, TimeRange range)
{
    const auto* run = runMostOf(recording, range);
    const auto* result = run != nullptr ? &results.cases.at(run->caseIndex) : nullptr;
    Signals sensed(recording);
    const Pace pace(recording, run != nullptr ? run->caseIndex : SIZE_MAX, sensed);
    const bool hasNormal = !pace.measured.empty();
    const Scene scene(recording, results.cases, sensed, result,
                      hasNormal ? pace.normal : Ranges{{0, range.startS}, {range.endS, recording.durationS}});
    Stretch stretch{scene, Stretch::Kind::Unmeasured, {range}};
    Inspection inspection{range, "Held against the rest of the recording.", rowsOf(stretch)};
    if (hasNormal && run != nullptr) {
        auto [begin, end] = stepsIn(*run, range);
        begin = std::max(begin, run->firstMeasuredStep());
        if (begin >= end) {
            inspection.summary = result->label + ", in no measured step: " + phasesIn(*run, range) + '.';
        } else {
            const auto steps = stepsOf(*run, begin, end);
            stretch.slowdown = pace.slowdownOf(steps);
            stretch.kind = Stretch::Kind::Slow;
            inspection.summary = result->label + ": " +
                                 (end - begin == 1 ? "one step" : std::to_string(end - begin) + " steps") + " of " +
                                 formatNumber(steps.meanMs()) + " ms, " + formatNumber(stretch.slowdown) +
                                 "× the normal " + formatNumber(pace.normalMs) + " ms.";
            if (stretch.slowdown < pace.leastSlowdown &&
                !covers(results.findings.slowStretches, (range.startS + range.endS) / 2)) {
                inspection.summary += " That is not slow.";
                return inspection;
            }
        }
    }
    inspection.likelyCause = causeOf(stretch, results.findings);
    return inspection;
}

TimeRange spikeAround(const Recording& recording, const Findings& findings, TimeRange around)
{
    for (const auto* ranges : {&findings.slowStretches, &findings.throttledStretches}) {
        const auto found = std::ranges::find_if(*ranges, [&](TimeRange range) { return sharedS(range, around) > 0; });
        if (found != ranges->end()) {
            return *found;
        }
    }
    const auto* run = runMostOf(recording, around);
    const auto [begin, end] = run != nullptr ? stepsIn(*run, around) : std::pair<std::size_t, std::size_t>();
    if (run == nullptr || begin == end) {
        return around;
    }
    const auto stepsMs = run->stepsMs.trace.values().subspan(begin, end - begin);
    const auto slowest = begin + (std::ranges::max_element(stepsMs) - stepsMs.begin());
    return stepsOf(*run, slowest, slowest + 1).range;
}

} // namespace jetbench
