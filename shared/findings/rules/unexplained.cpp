#include "shared/findings/clock_domain.h"
#include "shared/findings/rules.h"

namespace jetbench::rules {
namespace {

std::string nextMeasurement(const Stretch& stretch)
{
    using enum Sense;
    const auto& scene = stretch.scene;
    if (scene.recording.channels.empty()) {
        return "Run it from JetBench, which records the sensors beside the steps.";
    }
    if (stretch.shows(DiskWait, 20) || stretch.shows(CaseFaults, 20)) {
        return "Tasks waited for the disk meanwhile. Measure that next: iostat -x 1.";
    }
    const bool waits = stretch.isSlow()
                           ? stretch.ratio(CaseCpu).value_or(1) < 0.5 && stretch.ratio(GpuLoad).value_or(0) < 0.5
                           : stretch.mean(CaseCpu).value_or(100) < 20 && stretch.mean(GpuLoad).value_or(0) < 10;
    if (waits) {
        return "The case was waiting, not computing. Find out for what: strace -f -T, or py-spy dump for Python.";
    }
    if (scene.recording.board.isJetson && !scene.sensed.has(EmcClock)) {
        return "Record the memory clock and the power next, which takes root: allow it under Options, or add --sudo.";
    }
    if (!scene.sensed.has(clockDomainsOf(stretch).front().clock)) {
        return "The clock is not recorded here. In a virtual machine, look at the host's load next.";
    }
    return "The case was as busy as ever. See whether its work differs there, in input size or garbage collection; "
           "then profile it.";
}

} // namespace

Finding unexplained(const Stretch& stretch)
{
    using enum Sense;
    return {.id = cause::unexplained,
            .summary =
                (stretch.isSlow() ? "Steps took " + formatNumber(stretch.slowdown) + "× as long" : "No step came") +
                " for " + formatNumber(totalS(stretch.ranges)) + " s, and no sensor accounts for it.",
            .evidence = stretch.figures({CaseCpu, OtherCpu, GpuLoad, clockDomainsOf(stretch).front().clock, Refaults}),
            .remedy = nextMeasurement(stretch)};
}

} // namespace jetbench::rules
