#include "shared/analysis/findings/inspection.h"

#include "shared/analysis/findings/attribution.h"

namespace jetbench {
namespace {

double sharedS(TimeRange one, TimeRange other)
{
    return std::min(one.endS, other.endS) - std::max(one.startS, other.startS);
}

const CaseRun* runMostOf(const Recording& recording, TimeRange range)
{
    // Runs that take turns are open together.
    const auto run = std::ranges::max_element(recording.runs, {}, [&](const CaseRun& each) {
        double inTurnsS = 0;
        for (const auto turn : each.turns) {
            inTurnsS += std::max(sharedS(turn, range), 0.0);
        }
        return std::pair(inTurnsS, sharedS(each.range, range));
    });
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

std::vector<Inspection::Row> rowsOf(const StepInterval& interval)
{
    std::vector<Inspection::Row> rows;
    for (int index = 0; index < static_cast<int>(Metric::Count); ++index) {
        const auto metric = static_cast<Metric>(index);
        if (const auto here = interval.mean(metric)) {
            const auto usual = interval.context.usual(metric);
            const bool differs = usual && std::max(*here - usual->high, usual->low - *here) >= leastChangeOf(metric);
            rows.push_back(
                {labelOf(metric), figureOf(metric, *here), usual ? figureOf(metric, usual->mean) : "–", differs});
        }
    }
    std::ranges::stable_partition(rows, &Inspection::Row::differs);
    return rows;
}

std::optional<Finding> causeOf(const StepInterval& interval, const Findings& findings)
{
    if (const auto* rule = ruleFor(interval)) {
        return rule->describe(interval);
    }
    // A single step is over before most sensors look; the interval around it may have told more.
    for (const auto& finding : findings.ranked) {
        const auto holdsIt = [&](TimeRange range) {
            return sharedS(range, interval.ranges[0]) >= interval.ranges[0].lengthS() / 2;
        };
        if ((finding.id != cause::unexplained || !interval.isSlow()) &&
            (finding.isOfSlowSteps || finding.id == cause::slowStart) &&
            std::ranges::any_of(finding.intervals, holdsIt)) {
            return finding;
        }
    }
    return interval.isSlow() ? std::optional(rules::unexplained.describe(interval)) : std::nullopt;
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
    Metrics metrics(recording);
    const StepTimes stepTimes(recording, run != nullptr ? run->caseIndex : SIZE_MAX, metrics);
    const bool hasNormal = !stepTimes.measured.empty();
    const CaseContext context(recording, results.cases, metrics, result,
                              hasNormal ? stepTimes.normal
                                        : Ranges{{0, range.startS}, {range.endS, recording.durationS}});
    StepInterval interval{context, StepInterval::Kind::Unmeasured, {range}};
    Inspection inspection{range, "Compared with the rest of the recording.", rowsOf(interval)};
    if (hasNormal && run != nullptr) {
        auto [begin, end] = stepsIn(*run, range);
        begin = std::max(begin, run->firstMeasuredStep());
        if (begin >= end) {
            inspection.summary = result->label + ", outside the measured steps: " + phasesIn(*run, range) + '.';
        } else {
            const auto steps = stepsOf(*run, begin, end);
            interval.slowdown = stepTimes.slowdownOf(steps);
            interval.kind = StepInterval::Kind::Slow;
            inspection.summary = result->label + ": " +
                                 (end - begin == 1 ? "one step" : std::to_string(end - begin) + " steps") + " of " +
                                 formatNumber(steps.meanMs()) + " ms, " + formatNumber(interval.slowdown) +
                                 "× the normal " + formatNumber(stepTimes.normalMs) + " ms.";
            if (interval.slowdown < stepTimes.leastSlowdown &&
                !covers(results.findings.slowIntervals, (range.startS + range.endS) / 2)) {
                inspection.summary += " That is not slow.";
                return inspection;
            }
        }
    }
    inspection.likelyCause = causeOf(interval, results.findings);
    return inspection;
}

TimeRange spikeAround(const Recording& recording, const Findings& findings, TimeRange around)
{
    for (const auto* ranges : {&findings.slowIntervals, &findings.throttledIntervals}) {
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
