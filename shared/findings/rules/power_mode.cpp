#include "shared/findings/clock_domain.h"
#include "shared/findings/paired_test.h"
#include "shared/findings/rules.h"
#include "shared/statistics/verdict.h"

namespace jetbench::rules {
namespace {

Finding withRemedy(const Stretch& whole, const std::string& fasterMode)
{
    const auto& scene = whole.scene;
    const auto* mode = findMode(scene, fasterMode);
    const bool reboots = mode != nullptr && takesReboot(scene, *mode);
    const auto clock = clockDomainsOf(whole).front().clock;
    return {.id = cause::powerMode,
            .remedy = "If supply and cooling allow it, change to " + fasterMode +
                      (reboots ? ", which takes a reboot" : "") +
                      (mode == nullptr ? "." : ": sudo nvpmodel -m " + std::to_string(mode->id)),
            .test = testInMode(scene, cause::powerMode,
                               reboots ? fastestOtherMode(scene, clock, Reboot::Avoided) : fasterMode)};
}

std::optional<Finding> againstTwin(const Stretch& whole, const CaseResult& fastest, const std::string& mode)
{
    const auto& result = *whole.scene.result;
    if (!isClearlyFaster(fastest, result) || p50MsOf(result) < 1.1 * p50MsOf(fastest)) {
        return std::nullopt;
    }
    const auto fasterMode = fastest.facts.powerMode.value_or("");
    auto finding = withRemedy(whole, fasterMode);
    finding.summary = "In mode " + fasterMode + " the same work is " +
                      formatNumber(p50MsOf(result) / p50MsOf(fastest)) + "× as fast as in " + mode + '.';
    finding.evidence = {stepTimeOf(result), stepTimeOf(fastest)};
    finding.costS = costAgainst(whole, fastest);
    return finding;
}

} // namespace

std::optional<Finding> powerMode(const Stretch& whole)
{
    constexpr double largestCapShare = 0.85;
    constexpr double leastLoadPercent = 50;

    const auto& scene = whole.scene;
    const auto mode = modeNameOf(scene);
    auto twins = scene.twins([](Case& settings) { settings.powerMode.reset(); });
    std::erase_if(twins, [&](const auto* twin) { return twin->facts.powerMode.value_or(mode) == mode; });
    if (!twins.empty()) {
        return againstTwin(whole, *std::ranges::min(twins, {}, [](const auto* twin) { return p50MsOf(*twin); }), mode);
    }

    const auto domain = clockDomainsOf(whole).front();
    const auto fasterMode = fastestOtherMode(scene, domain.clock, Reboot::Allowed);
    const double capMhz = domain.limits.maxMhz.value_or(0);
    const double ceilingMhz = domain.limits.hardwareMaxMhz.value_or(0);
    // A cap matters only to work that presses against it.
    if (!fasterMode || capMhz <= 0 || capMhz > largestCapShare * ceilingMhz ||
        !whole.shows(domain.clock, 0.95 * capMhz) || whole.mean(domain.load) < leastLoadPercent ||
        whole.shows(Sense::HeatThrottle, 0.5)) {
        return std::nullopt;
    }
    auto finding = withRemedy(whole, *fasterMode);
    finding.summary = "Mode " + mode + " caps the " + domain.name + " at " + figureOf(domain.clock, capMhz) +
                      " of its " + figureOf(domain.clock, ceilingMhz) + ", and the case ran at that cap.";
    finding.evidence = whole.figures({domain.clock, domain.load, Sense::Power});
    const double fasterMhz = std::min(ceilingMhz, capMhzOf(*findMode(scene, *fasterMode), domain.clock));
    finding.costS = totalS(whole.ranges) * domain.savingAt(whole, fasterMhz);
    return finding;
}

} // namespace jetbench::rules
