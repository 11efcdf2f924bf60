#include "shared/analysis/findings/memory_bus.h"
#include "shared/analysis/findings/power_modes.h"
#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

/// How much of the memory's bandwidth the decoding of a language model takes.
struct BandwidthUse {
    MemoryBus bus;
    double clockMhz = 0;
    double tokenBytes = 0;
    double perS = 0;

    double ceilingPerS() const { return bus.bytesPerSAt(clockMhz) / tokenBytes; }
    double share() const { return perS / ceilingPerS(); }

    std::string ceilingText() const
    {
        return "Each token reads " + formatNumber(tokenBytes / 1e9) + " GB, so the " +
               formatNumber(bus.bytesPerSAt(clockMhz) / 1e9) + " GB/s of this board allow at most " +
               formatNumber(ceilingPerS()) + " tokens/s.";
    }
};

std::optional<BandwidthUse> bandwidthUseOf(const StepInterval& whole)
{
    const auto& context = whole.context;
    const auto bus = memoryBusOf(context.recording);
    const auto bytes = bytesReadPerToken(*context.result);
    const auto perS = context.result->tokens.value_or(Tokens()).decodePerS;
    if (!bus || !bytes || !perS) {
        return std::nullopt;
    }
    // The clock itself often takes root to read.
    const auto* mode = findMode(context, modeNameOf(context));
    const double capMhz =
        std::min(mode != nullptr ? mode->emcMaxMhz.value_or(bus->ratedMhz) : bus->ratedMhz, bus->ratedMhz);
    const double clockMhz = whole.level(Metric::EmcClock).value_or(Level()).high;
    const BandwidthUse use{*bus, clockMhz > 0 ? clockMhz : capMhz, *bytes, *perS};
    return use.share() <= 1 ? std::optional(use) : std::nullopt;
}

std::optional<Finding> findMemoryClock(const StepInterval& whole)
{
    constexpr double leastShare = 0.35; // Below that, something else is the limit.
    const auto use = bandwidthUseOf(whole);
    if (!use || use->clockMhz > 0.9 * use->bus.ratedMhz || use->share() < leastShare) {
        return std::nullopt;
    }
    const auto& context = whole.context;
    const auto* mode = findMode(context, modeNameOf(context));
    const auto& modes = context.recording.board.powerModes;
    const auto liftsCap = [&](const PowerMode& other) {
        return mode != nullptr && mode->emcMaxMhz <= 1.02 * use->clockMhz && mode->emcMaxMhz &&
               other.emcMaxMhz.value_or(INFINITY) > 1.1 * use->clockMhz;
    };
    const auto faster = std::ranges::max_element(
        modes, {}, [&](const PowerMode& other) { return liftsCap(other) ? capMhzOf(other, Metric::GpuClock) : 0; });
    const bool isByMode = faster != modes.end() && liftsCap(*faster);
    const double gain = use->bus.ratedMhz / use->clockMhz;
    return Finding{
        .id = cause::memoryClock,
        .summary = "The memory runs at " + figureOf(Metric::EmcClock, use->clockMhz) + " of its " +
                   figureOf(Metric::EmcClock, use->bus.ratedMhz) + (isByMode ? " in mode " + modeNameOf(context) : "") +
                   ". At the full clock, token generation could be up to " + formatNumber(gain) + "× as fast.",
        .evidence = {use->ceilingText(), "The model generates " + formatNumber(use->perS) + " tokens/s, " +
                                             percentText(use->share()) + " of that limit."},
        .remedy = isByMode ? "If the power supply and the cooling allow it, change to " + faster->name +
                                 ": sudo nvpmodel -m " + std::to_string(faster->id)
                           : "Try sudo jetson_clocks. If the memory clock does not rise, the system was flashed with a "
                             "lower limit for it.",
        .costS = totalS(whole.ranges) * (1 - (1 / gain)),
        .test = isByMode ? testInMode(context, cause::memoryClock, faster->name) : std::nullopt};
}

std::optional<Finding> findBandwidthLimit(const StepInterval& whole)
{
    constexpr double leastShare = 0.5;
    const auto use = bandwidthUseOf(whole);
    if (!use || use->share() < leastShare) {
        return std::nullopt;
    }
    return Finding{.id = cause::memoryBandwidth,
                   .summary = "Nothing is wrong: at " + formatNumber(use->perS) +
                              " tokens/s the model is at the limit of memory bandwidth. " + use->ceilingText(),
                   .evidence = {"It reaches " + percentText(use->share()) +
                                " of that limit. Results reported for Orins reach 54% to 74%."},
                   .remedy = "To go faster, use a smaller model or a quantisation with fewer bits. Concurrent requests "
                             "share each read of the weights, so they raise the total token rate."};
}

} // namespace

constexpr FindingType memoryClock{.id = cause::memoryClock,
                                  .title = "Memory clock capped",
                                  .test = FindingType::Test::Speed,
                                  .findInCase = findMemoryClock};

constexpr FindingType memoryBandwidth{.id = cause::memoryBandwidth,
                                      .title = "At the limit of memory bandwidth",
                                      .isHarmless = true,
                                      .followsFrom = {cause::memoryClock, cause::gpuUnused, cause::partialOffload,
                                                      cause::powerMode, cause::thermalThrottle, cause::otherLoad},
                                      .findInCase = findBandwidthLimit};

} // namespace jetbench::rules
