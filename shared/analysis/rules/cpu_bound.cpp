#include "shared/analysis/findings/bottleneck.h"
#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

std::optional<Finding> findCpuBound(const StepInterval& whole)
{
    using enum Metric;
    const auto* result = whole.context.result;
    const double gpuPercent = whole.mean(GpuLoad).value_or(0);
    const bool fillsAll = fillsAllCores(whole);
    // A command without step times may be doing anything, and a model's launches have a rule of their own.
    const bool applies =
        result == nullptr || (result->settings.isCommand() && whole.kind == StepInterval::Kind::Steady);
    if (!applies || gpuPercent < 2 || gpuPercent >= 60 || (!fillsAll && !fillsOneCore(whole))) {
        return std::nullopt;
    }
    return Finding{
        .id = "cpu-bound",
        .confidence = likelyIf(gpuPercent < 40 && (fillsAll || result != nullptr || whole.mean(BusiestCore) >= 85.0)),
        .summary = "The GPU is only " + figureOf(GpuLoad, gpuPercent) + " busy while " +
                   (fillsAll ? "all cores are" : "one core is") + " fully loaded. The GPU is waiting for the CPU.",
        .evidence = whole.figures({GpuLoad, result != nullptr ? CaseCpu : BusiestCore, CpuLoad}),
        .remedy = "A faster network would not help much. Move decoding and resizing to the hardware, or to separate "
                  "threads, and use a larger batch. To see what uses the CPU, run py-spy top --pid PID, or perf top."};
}

} // namespace

constexpr FindingType cpuBound{.id = "cpu-bound",
                               .title = "The GPU waits for the CPU",
                               .followsFrom = {cause::outsideNetwork, cause::memoryPressure, cause::gpuUnused,
                                               cause::otherLoad, cause::unsyncedTiming, cause::slowStage},
                               .findInCase = findCpuBound,
                               .findInSensors = findCpuBound};

} // namespace jetbench::rules
