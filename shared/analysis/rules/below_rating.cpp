#include "shared/analysis/findings/power_modes.h"
#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

bool isSuper(const CaseContext& context)
{
    return hasSuperConfiguration(context.recording.board) || contains(modeNameOf(context), "SUPER");
}

std::optional<Finding> findBelowRating(const StepInterval& whole)
{
    using enum Metric;
    const auto& context = whole.context;
    const auto* module = context.module;
    if (module == nullptr || module->superGpuMhz == 0 || !whole.usesGpu()) {
        return std::nullopt;
    }
    const auto& clocks = context.recording.board.clocks;
    const auto limits = std::ranges::find(clocks, "gpu", &ClockLimits::name);
    const auto tableEndMhz = limits != clocks.end() ? limits->hardwareMaxMhz : std::nullopt;
    const auto rated = figureOf(GpuClock, module->superGpuMhz);
    Finding finding{.id = cause::belowRating,
                    .evidence = whole.figures({GpuClock, GpuLoad, CpuClock}),
                    .remedy =
                        "No power mode removes this limit. Flash JetPack 6.2 or later with the Super configuration, "
                        "jetson-orin-nano-devkit-super. After that, the last number from this command must be " +
                        formatFixed(module->superGpuMhz, 0) +
                        "000000: cat /sys/class/devfreq/17000000.gpu/available_frequencies"};
    if (tableEndMhz && isSuper(context) && *tableEndMhz <= 0.9 * module->superGpuMhz) {
        finding.confidence = Confidence::Certain;
        finding.summary = "This is a Super module, rated for " + rated +
                          ", but the highest clock that its GPU offers is " + figureOf(GpuClock, *tableEndMhz) + '.';
        finding.costS =
            totalS(whole.ranges) * whole.mean(GpuLoad).value_or(0) / 100 * (1 - (*tableEndMhz / module->superGpuMhz));
        return finding;
    }
    // The Super modes cap the GPU at 612 MHz or above 900, so 625 is the end of the old table.
    const double seenMhz = context.metrics[GpuClock].extent().value_or(Extent()).max;
    if (tableEndMhz || std::abs(seenMhz - 625) > 3 || whole.mean(GpuLoad) < 75.0) {
        return std::nullopt;
    }
    finding.confidence = Confidence::Possible;
    finding.summary = "The GPU is fully loaded at 625 MHz, which is the limit of an Orin Nano without the Super "
                      "configuration. With that configuration, the same module reaches " +
                      rated + '.';
    return finding;
}

} // namespace

constexpr FindingType belowRating{.id = cause::belowRating,
                                  .title = "Below the module's rating",
                                  .findInCase = findBelowRating,
                                  .findInSensors = findBelowRating};

} // namespace jetbench::rules
