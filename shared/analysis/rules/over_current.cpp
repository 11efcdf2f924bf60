#include "shared/analysis/findings/clock_domain.h"
#include "shared/analysis/findings/paired_test.h"
#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

constexpr double leastEventsPerS = 0.3;
constexpr double leastSteadyEventsPerS = 10; // Fewer are too brief to matter where no step shows them.

bool fitsOverCurrent(const StepInterval& interval)
{
    // A desktop card under full load is always at its cap, so that counts only where steps change with it.
    return interval.shows(Metric::OverCurrent,
                          interval.kind == StepInterval::Kind::Steady ? leastSteadyEventsPerS : leastEventsPerS) ||
           (interval.isSlow() && interval.usesGpu() && interval.shows(Metric::PowerCap, 0.5));
}

Finding describeOverCurrent(const StepInterval& interval)
{
    if (!interval.context.metrics.has(Metric::OverCurrent)) {
        return {.id = cause::overCurrent,
                .summary = interval.during("the GPU was held at its power limit"),
                .evidence = interval.figures({Metric::PowerCap, Metric::Power, Metric::GpuClock}),
                .remedy = "Check the card's power supply and its power limit: nvidia-smi -q -d POWER"};
    }
    const auto slowerMode = nextSlowerMode(interval.context);
    Finding finding{
        .id = cause::overCurrent,
        .confidence = Confidence::Certain,
        .summary = interval.during("the hardware counted over-current events, each of which briefly lowers the clocks"),
        .evidence = interval.figures({Metric::OverCurrent, Metric::Power}),
        .remedy = "Check the power supply and its cable" + (slowerMode ? ", or use mode " + *slowerMode + '.' : "."),
        .test = testInMode(interval.context, cause::overCurrent, slowerMode)};
    finding.evidence.emplace_back("These current spikes are too short to appear in the power or clock readings.");
    return finding;
}

std::optional<Finding> findOverCurrentMessage(const StepInterval& whole)
{
    if (!whole.context.hasMessage(message::overCurrent)) {
        return std::nullopt;
    }
    const bool knowsModule = whole.context.module != nullptr;
    return Finding{
        .id = cause::overCurrent,
        .confidence = knowsModule ? Confidence::Certain : Confidence::Likely,
        .summary = "The system reported over-current. The hardware briefly lowers its clocks when that happens.",
        .evidence = knowsModule
                        ? whole.figures({Metric::Power})
                        : std::vector<std::string>{"On a Nano, the same alarm means that the supply voltage dropped. "
                                                   "Try a stronger power supply and a short, thick cable."},
        .remedy = "Use the power supply that is specified for the module, or a lower power mode: sudo nvpmodel -m ID. "
                  "A few events in MAXN do no harm. To count them: grep . /sys/class/hwmon/hwmon*/oc*_event_cnt"};
}

} // namespace

constexpr FindingType overCurrent{
    .id = cause::overCurrent,
    .title = "Over-current",
    .test = FindingType::Test::Recurrence,
    .followsFrom = {cause::weakSupply},
    .fits = fitsOverCurrent,
    .describe = describeOverCurrent,
    .findInCase = findOverCurrentMessage,
    .findInSensors = findOverCurrentMessage,
    .whyUnchecked = [](const Coverage& has) {
        const bool isRecorded = has.metrics.has(Metric::OverCurrent) || has.metrics.has(Metric::PowerCap);
        return firstReason({{(has.recording.board.isJetson || has.recording.board.gpu) && !isRecorded,
                             "over-current events are not recorded"}});
    }};

} // namespace jetbench::rules
