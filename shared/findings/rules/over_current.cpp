#include "shared/findings/clock_domain.h"
#include "shared/findings/paired_test.h"
#include "shared/findings/rules.h"

namespace jetbench::rules {
namespace {

constexpr double leastEventsPerS = 0.3;
constexpr double leastSteadyEventsPerS = 10; // Fewer are too brief to matter where no step shows them.

bool fits(const Stretch& stretch)
{
    // A desktop card under full load is always at its cap, so that counts only where steps change with it.
    return stretch.shows(Sense::OverCurrent,
                         stretch.kind == Stretch::Kind::Steady ? leastSteadyEventsPerS : leastEventsPerS) ||
           (stretch.isSlow() && stretch.usesGpu() && stretch.shows(Sense::PowerCap, 0.5));
}

Finding describe(const Stretch& stretch)
{
    if (!stretch.scene.sensed.has(Sense::OverCurrent)) {
        return {.id = cause::overCurrent,
                .summary = stretch.during("the GPU was held at its power limit"),
                .evidence = stretch.figures({Sense::PowerCap, Sense::Power, Sense::GpuClock}),
                .remedy = "Check the card's supply, and its limit: nvidia-smi -q -d POWER"};
    }
    const auto slowerMode = nextSlowerMode(stretch.scene);
    Finding finding{
        .id = cause::overCurrent,
        .summary = stretch.during("the hardware counted over-current events, each of which throttles it briefly"),
        .evidence = stretch.figures({Sense::OverCurrent, Sense::Power}),
        .remedy = "Check the supply and its cable" + (slowerMode ? ", or use mode " + *slowerMode + '.' : "."),
        .test = testInMode(stretch.scene, cause::overCurrent, slowerMode)};
    finding.evidence.emplace_back("Such spikes are too short to show in the power or the clocks.");
    return finding;
}

} // namespace

const SensorRule overCurrent{fits, describe};

} // namespace jetbench::rules
