#include "shared/findings/clock_domain.h"

namespace jetbench {
namespace {

ClockLimits limitsOf(const Scene& scene, std::string_view prefix)
{
    const auto& board = scene.recording.board;
    ClockLimits fastest;
    for (const auto& limits : board.clocks) {
        fastest = limits.name.starts_with(prefix) && limits.maxMhz > fastest.maxMhz ? limits : fastest;
    }
    return modeNameOf(scene) == board.powerMode.value_or(PowerMode()).name ? fastest : ClockLimits();
}

} // namespace

double ClockDomain::savingAt(const Stretch& stretch, double fasterMhz) const
{
    return stretch.mean(load).value_or(0) / 100 *
           std::max(1 - (stretch.mean(clock).value_or(fasterMhz) / fasterMhz), 0.0);
}

std::vector<ClockDomain> clockDomainsOf(const Stretch& stretch)
{
    std::vector<ClockDomain> domains;
    if (stretch.usesGpu()) {
        domains.push_back({"GPU", Sense::GpuClock, Sense::GpuLoad, limitsOf(stretch.scene, "gpu")});
    }
    domains.push_back({"CPU", Sense::CpuClock, Sense::BusiestCore, limitsOf(stretch.scene, "cpu")});
    domains.push_back({"memory", Sense::EmcClock, domains.front().load, limitsOf(stretch.scene, "emc")});
    return domains;
}

std::optional<ClockDomain> fallenClock(const Stretch& stretch)
{
    constexpr double leastFall = 0.9;
    std::optional<ClockDomain> fallen;
    double lowestRatio = leastFall;
    for (const auto& domain : clockDomainsOf(stretch)) {
        const double ratio = stretch.ratio(domain.clock).value_or(1);
        // Normal steps that ran as well at that clock clear it.
        const bool isRare = stretch.mean(domain.clock) < 0.95 * stretch.scene.usual(domain.clock).value_or(Level()).low;
        // Where the load fell too, the governor followed a stall, and did not make it.
        const bool keptBusy = stretch.ratio(domain.load).value_or(1) >= 0.7;
        if (ratio <= lowestRatio && isRare && keptBusy) {
            lowestRatio = ratio;
            fallen = domain;
        }
    }
    return stretch.slowdown * lowestRatio <= 2 ? fallen : std::nullopt;
}

} // namespace jetbench
