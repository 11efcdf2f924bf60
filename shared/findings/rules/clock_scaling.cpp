#include "shared/findings/clock_domain.h"
#include "shared/findings/paired_test.h"
#include "shared/findings/rules.h"
#include "shared/statistics/verdict.h"

namespace jetbench::rules {
namespace {

bool wasPinned(const Scene& scene)
{
    return scene.result != nullptr && scene.result->facts.areClocksPinned == true;
}

const CaseResult* pinnedTwinOf(const Scene& scene)
{
    const auto twins = scene.twins([](Case& settings) { settings.clocks.reset(); });
    const auto found =
        std::ranges::find_if(twins, [](const CaseResult* twin) { return twin->facts.areClocksPinned.value_or(false); });
    return found == twins.end() || wasPinned(scene) ? nullptr : *found;
}

/// A clock that moves under even steps does not matter to them, so it has to rest there.
bool restsLow(const Stretch& stretch, const ClockDomain& domain)
{
    const auto level = stretch.level(domain.clock);
    // A desktop's limit is a turbo clock, which it cannot keep up whatever the governor does.
    return stretch.scene.recording.board.isJetson && level && level->high <= 0.7 * domain.limits.maxMhz.value_or(0) &&
           level->high <= 1.15 * level->low && stretch.mean(domain.load) >= 20.0 &&
           !stretch.shows(Sense::HeatThrottle, 0.5);
}

bool fits(const Stretch& stretch)
{
    if (stretch.kind == Stretch::Kind::Unmeasured || wasPinned(stretch.scene)) {
        return false;
    }
    // With a pinned twin there is a measurement instead.
    return stretch.isSlow()
               ? fallenClock(stretch).has_value()
               : restsLow(stretch, clockDomainsOf(stretch).front()) && pinnedTwinOf(stretch.scene) == nullptr;
}

Finding withRemedy(const Scene& scene)
{
    if (!scene.recording.board.isJetson) {
        return {.id = cause::clockScaling,
                .remedy = "Fix the clocks: sudo cpupower frequency-set -g performance for the CPU, sudo nvidia-smi "
                          "--lock-gpu-clocks for the GPU."};
    }
    return {.id = cause::clockScaling,
            .remedy = "Pin the clocks with sudo jetson_clocks. It lasts until a reboot, and costs power at idle.",
            .test = pairedTest(scene, cause::clockScaling, [](Case& suspect, Case& changed) {
                suspect.clocks = Clocks::Free;
                changed.clocks = Clocks::Pinned;
            })};
}

Finding describe(const Stretch& stretch)
{
    const auto domain = fallenClock(stretch).value_or(clockDomainsOf(stretch).front());
    const auto clock = figureOf(domain.clock, stretch.typical(domain.clock).value_or(0));
    auto finding = withRemedy(stretch.scene);
    finding.evidence = stretch.figures({Sense::GpuClock, Sense::CpuClock, Sense::EmcClock, domain.load});
    if (stretch.isSlow()) {
        finding.summary = stretch.during("the governor had lowered the " + domain.name + " clock");
    } else {
        const double maxMhz = domain.limits.maxMhz.value_or(1);
        finding.summary = stretch.during("the governor kept the " + domain.name + " clock at " + clock + " of " +
                                         figureOf(domain.clock, maxMhz));
        finding.costS = totalS(stretch.ranges) * domain.savingAt(stretch, maxMhz);
    }
    return finding;
}

} // namespace

const SensorRule clockScaling{fits, describe};

std::optional<Finding> fasterWhenPinned(const Stretch& whole)
{
    const auto& result = *whole.scene.result;
    const auto* pinned = pinnedTwinOf(whole.scene);
    if (pinned == nullptr || !isClearlyFaster(*pinned, result) || p50MsOf(result) < 1.1 * p50MsOf(*pinned)) {
        return std::nullopt;
    }
    auto finding = withRemedy(whole.scene);
    finding.summary =
        "With pinned clocks the same work is " + formatNumber(p50MsOf(result) / p50MsOf(*pinned)) + "× as fast.";
    finding.evidence = whole.figures({Sense::GpuClock, Sense::CpuClock, Sense::EmcClock});
    finding.evidence.insert(finding.evidence.begin(), {stepTimeOf(result), stepTimeOf(*pinned)});
    finding.costS = costAgainst(whole, *pinned);
    return finding;
}

} // namespace jetbench::rules
