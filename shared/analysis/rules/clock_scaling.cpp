#include "shared/analysis/findings/clock_domain.h"
#include "shared/analysis/findings/paired_test.h"
#include "shared/analysis/rules/rule.h"
#include "shared/stats/verdict.h"

namespace jetbench::rules {
namespace {

bool wasLocked(const CaseContext& context)
{
    return context.result != nullptr && context.result->facts.areClocksLocked == true;
}

const CaseResult* lockedControlOf(const CaseContext& context)
{
    const auto controls = context.controlCases([](Case& settings) { settings.clocks.reset(); });
    const auto found = std::ranges::find_if(
        controls, [](const CaseResult* control) { return control->facts.areClocksLocked.value_or(false); });
    return found == controls.end() || wasLocked(context) ? nullptr : *found;
}

/// A clock that moves under even steps does not matter to them, so it has to rest there.
bool restsLow(const StepInterval& interval, const ClockDomain& domain)
{
    const auto level = interval.level(domain.clock);
    // A desktop's limit is a turbo clock, which it cannot keep up whatever the governor does.
    return interval.context.recording.board.isJetson && level &&
           level->high <= 0.7 * domain.limits.maxMhz.value_or(0) && level->high <= 1.15 * level->low &&
           interval.mean(domain.load) >= 20.0 && !interval.shows(Metric::HeatThrottle, 0.5);
}

bool fitsClockScaling(const StepInterval& interval)
{
    if (interval.kind == StepInterval::Kind::Unmeasured || wasLocked(interval.context)) {
        return false;
    }
    // With a control case with locked clocks there is a measurement instead.
    return interval.isSlow()
               ? fallenClock(interval).has_value()
               : restsLow(interval, clockDomainsOf(interval).front()) && lockedControlOf(interval.context) == nullptr;
}

Finding withRemedy(const CaseContext& context)
{
    if (!context.recording.board.isJetson) {
        return {.id = cause::clockScaling,
                .remedy = "Lock the clocks: sudo cpupower frequency-set -g performance for the CPU, sudo nvidia-smi "
                          "--lock-gpu-clocks for the GPU."};
    }
    return {.id = cause::clockScaling,
            .remedy = "Lock the clocks with sudo jetson_clocks. They stay locked until a reboot, and the board then "
                      "uses more power when idle.",
            .test = pairedTest(context, cause::clockScaling, [](Case& suspect, Case& changed) {
                suspect.clocks = Clocks::Free;
                changed.clocks = Clocks::Locked;
            })};
}

Finding describeClockScaling(const StepInterval& interval)
{
    const auto domain = fallenClock(interval).value_or(clockDomainsOf(interval).front());
    const auto clock = figureOf(domain.clock, interval.typical(domain.clock).value_or(0));
    auto finding = withRemedy(interval.context);
    finding.evidence = interval.figures({Metric::GpuClock, Metric::CpuClock, Metric::EmcClock, domain.load});
    if (interval.isSlow()) {
        finding.summary = interval.during("the governor had lowered the " + domain.name + " clock");
    } else {
        const double maxMhz = domain.limits.maxMhz.value_or(1);
        finding.summary = interval.during("the governor kept the " + domain.name + " clock at " + clock + " of " +
                                          figureOf(domain.clock, maxMhz));
        finding.costS = totalS(interval.ranges) * domain.savingAt(interval, maxMhz);
    }
    return finding;
}

/// Without the mode's limits, the module's rating stands in.
std::optional<Finding> findLowClockInSensors(const StepInterval& working)
{
    using enum Metric;
    const auto* module = working.context.module;
    const auto clock = working.level(GpuClock);
    const double loadPercent = working.mean(GpuLoad).value_or(0);
    if (module == nullptr || !clock || loadPercent < 20 || clock->median <= 0 || clock->median > 0.7 * module->gpuMhz ||
        working.context.recording.board.areClocksLocked == true || thermalThrottle.fits(working) ||
        (loadPercent >= 85 &&
         powerMode.findInSensors(working).value_or(Finding{.confidence = Confidence::Possible}).confidence ==
             Confidence::Likely)) {
        return std::nullopt;
    }
    auto finding = withRemedy(working.context);
    // A clock that a mode could have set, and that never moves, may just as well be locked at that mode's cap.
    const bool isGovernors = clock->median < 0.97 * module->lowestGpuCapMhz || clock->high >= 1.3 * clock->low;
    // With the memory at full speed, this is how a video pipeline looks that keeps up with its source.
    finding.confidence = likelyIf(loadPercent >= 30 && isGovernors && working.mean(EmcClock).value_or(0) < 1300);
    finding.summary = "The GPU clock stays at " + figureOf(GpuClock, clock->median) + " of its " +
                      figureOf(GpuClock, module->gpuMhz) + ", at " + figureOf(GpuLoad, loadPercent) + " load.";
    finding.evidence = working.figures({GpuClock, CpuClock, EmcClock});
    finding.evidence.emplace_back("The frequency governor raises a clock only under a steady high load, so work that "
                                  "comes in bursts runs slowly.");
    return finding;
}

std::optional<Finding> findUnstableGpuTime(const StepInterval& whole)
{
    const auto& latency = whole.context.result->latencyMs;
    if (!whole.context.hasMessage(message::unstableGpuTime) || latency.max < 1.5 * latency.min.value_or(0)) {
        return std::nullopt;
    }
    return Finding{.id = cause::clockScaling,
                   .confidence = Confidence::Possible,
                   .summary = "trtexec warns that the GPU compute time is unstable. The usual cause is a clock that "
                              "changes during the run.",
                   .evidence = {"Steps took " + formatNumber(latency.min.value_or(0)) + " to " +
                                formatNumber(latency.max.value_or(0)) + " ms."},
                   .remedy = "Lock the clocks (on a Jetson: sudo jetson_clocks), and add --useSpinWait."};
}

std::optional<Finding> fasterWhenLocked(const StepInterval& whole)
{
    const auto& result = *whole.context.result;
    const auto* locked = lockedControlOf(whole.context);
    if (locked == nullptr || !isClearlyFaster(*locked, result) || p50MsOf(result) < 1.1 * p50MsOf(*locked)) {
        return findUnstableGpuTime(whole);
    }
    auto finding = withRemedy(whole.context);
    finding.confidence = Confidence::Certain;
    finding.summary =
        "With locked clocks the same work is " + formatNumber(p50MsOf(result) / p50MsOf(*locked)) + "× as fast.";
    finding.evidence = whole.figures({Metric::GpuClock, Metric::CpuClock, Metric::EmcClock});
    finding.evidence.insert(finding.evidence.begin(), {stepTimeOf(result), stepTimeOf(*locked)});
    finding.costS = costAgainst(whole, *locked);
    return finding;
}

} // namespace

constexpr FindingType clockScaling{
    .id = cause::clockScaling,
    .title = "Clock scaling",
    .test = FindingType::Test::Speed,
    .fits = fitsClockScaling,
    .describe = describeClockScaling,
    .findInCase = fasterWhenLocked,
    .findInSensors = findLowClockInSensors,
    .whyUnchecked = [](const Coverage& has) {
        return firstReason({{!has.hasClock(), noClock}, {!has.hasSteps() && !has.cases.empty(), noSteps}});
    }};

} // namespace jetbench::rules
