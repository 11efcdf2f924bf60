#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

constexpr auto useAStrongerSupply =
    "Use a power supply and a short, thick cable that meet the carrier board's specification. A Nano needs 5 V and 4 A "
    "at the barrel jack, with jumper J48 set. Until then, a lower power mode helps: sudo nvpmodel -m ID";

bool fitsWeakSupply(const StepInterval& interval)
{
    return interval.shows(Metric::UnderVoltage, 0.3);
}

Finding describeWeakSupply(const StepInterval& interval)
{
    return {.id = cause::weakSupply,
            .summary = interval.during("the supply voltage dropped, and the hardware throttled because of it"),
            .evidence = interval.figures({Metric::UnderVoltage, Metric::Power}),
            .remedy = useAStrongerSupply};
}

std::optional<Finding> findSignOfWeakSupply(const StepInterval& whole)
{
    const auto& context = whole.context;
    const auto& recording = context.recording;
    const auto name = context.module != nullptr ? context.module->name : "";
    Finding finding{.id = cause::weakSupply, .evidence = whole.figures({Metric::Power}), .remedy = useAStrongerSupply};
    // A Nano's only alarm is for its voltage, whatever the desktop calls it.
    if (context.hasMessage(message::lowVoltage) || (name == "Nano" && context.hasMessage(message::overCurrent)) ||
        (!contains(name, "Orin") && context.hasMessage(message::secondOcAlarm))) {
        finding.summary = "The system throttled because the supply voltage dropped.";
        return finding;
    }
    constexpr double beforeRestartS = 3;
    const StepInterval last{context,
                            StepInterval::Kind::Unmeasured,
                            {{std::max(recording.durationS - beforeRestartS, 0.0), recording.durationS}}};
    const bool wasLastToRun =
        context.result == nullptr ||
        (!recording.runs.empty() && &context.cases[recording.runs.back().caseIndex] == context.result);
    if (recording.interruptionCause != InterruptionRecord::reboot || !recording.board.isJetson || !wasLastToRun ||
        !last.isBusy() || memoryPressure.fits(last) || thermalThrottle.fits(last)) {
        return std::nullopt;
    }
    finding.summary = "The board restarted under load, although it was neither hot nor low on memory. A drop in the "
                      "supply voltage can cause that.";
    finding.evidence = last.figures({Metric::Power, Metric::GpuLoad, Metric::CpuLoad, Metric::Temperature});
    finding.intervals = last.ranges;
    return finding;
}

} // namespace

constexpr FindingType weakSupply{.id = cause::weakSupply,
                                 .title = "Weak power supply",
                                 .fits = fitsWeakSupply,
                                 .describe = describeWeakSupply,
                                 .findInCase = findSignOfWeakSupply,
                                 .findInSensors = findSignOfWeakSupply};

} // namespace jetbench::rules
