#include "shared/analysis/findings/clock_domain.h"
#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

std::string nextMeasurement(const StepInterval& interval)
{
    using enum Metric;
    const auto& context = interval.context;
    if (!context.metrics.has(CpuLoad) && !context.metrics.has(CaseCpu)) {
        return "Run the program from JetBench, which records the sensors together with the steps.";
    }
    if (interval.shows(DiskWait, 20) || interval.shows(CaseFaults, 20)) {
        return "Tasks were waiting for the disk during that time. Measure the disk next: iostat -x 1.";
    }
    const bool waits = interval.isSlow()
                           ? interval.ratio(CaseCpu).value_or(1) < 0.5 && interval.ratio(GpuLoad).value_or(0) < 0.5
                           : interval.mean(CaseCpu).value_or(100) < 20 && interval.mean(GpuLoad).value_or(0) < 10;
    if (waits) {
        return "The case was waiting, not computing. To see what it waits for, use strace -f -T, or py-spy dump for "
               "Python.";
    }
    if (context.recording.board.isJetson && !context.metrics.has(EmcClock)) {
        return "Record the memory clock and the power next. That needs root: allow it under Options, or add --sudo.";
    }
    if (!context.metrics.has(clockDomainsOf(interval).front().clock)) {
        return "The clock speed is not recorded on this board. If the board is a virtual machine, check the load on "
               "its host next.";
    }
    return "The case was as busy as usual. Check whether its work differs in that interval, for example in input size "
           "or garbage collection. Then profile it.";
}

Finding describeUnexplained(const StepInterval& interval)
{
    using enum Metric;
    return {
        .id = cause::unexplained,
        .confidence = likelyIf(!interval.context.recording.import),
        .summary =
            (interval.isSlow() ? "Steps took " + formatNumber(interval.slowdown) + "× as long" : "No step finished") +
            " for " + formatNumber(totalS(interval.ranges)) + " s, and no sensor explains it.",
        .evidence = interval.figures({CaseCpu, OtherCpu, GpuLoad, clockDomainsOf(interval).front().clock, Refaults}),
        .remedy = nextMeasurement(interval)};
}

} // namespace

constexpr FindingType unexplained{
    .id = cause::unexplained,
    .title = "Unexplained slowdown",
    .followsFrom = {cause::periodicSpikes, cause::slowDecay, cause::stageGrew},
    .describe = describeUnexplained,
    .whyUnchecked = [](const Coverage& has) { return firstReason({{!has.hasSteps(), noSteps}}); }};

} // namespace jetbench::rules
