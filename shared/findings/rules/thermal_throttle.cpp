#include "shared/findings/clock_domain.h"
#include "shared/findings/paired_test.h"
#include "shared/findings/rules.h"

namespace jetbench::rules {
namespace {

/// Just under the module's. A log does not name it, but its thermal zones tell the family.
double throttlePointC(const Recording& recording)
{
    const auto model = recording.board.model.value_or("");
    if (contains(model, "Xavier") || recording.findChannel("temp.aux") != nullptr) {
        return 89;
    }
    return contains(model, "Orin") || contains(model, "Thor") || recording.findChannel("temp.tj") != nullptr ? 97 : 94;
}

/// For logs, which do not list the cooling devices.
bool isHeldDownWhenHot(const Stretch& stretch, const ClockDomain& domain)
{
    const auto seen = stretch.scene.sensed[domain.clock].extent();
    const auto clockMhz = stretch.mean(domain.clock);
    return seen && clockMhz && *clockMhz <= 0.9 * seen->max && stretch.mean(domain.load) >= 80.0;
}

bool fits(const Stretch& stretch)
{
    if (!stretch.scene.sensed.has(Sense::HeatThrottle)) {
        return stretch.mean(Sense::Temperature) >= throttlePointC(stretch.scene.recording) &&
               (stretch.isSlow() ? fallenClock(stretch).has_value()
                                 : isHeldDownWhenHot(stretch, clockDomainsOf(stretch).front()));
    }
    if (!stretch.shows(Sense::HeatThrottle, 0.5)) {
        return false;
    }
    // Another block's throttling, or a step that leaves the clock where it was, slows nothing here.
    const auto domains = clockDomainsOf(stretch);
    const auto clockMhz = stretch.mean(domains.front().clock);
    if (stretch.isSlow()) {
        return !clockMhz || std::ranges::any_of(domains, [&](const auto& each) {
            return stretch.ratio(each.clock).value_or(1) < 0.97;
        });
    }
    const auto& limits = domains.front().limits;
    return stretch.kind == Stretch::Kind::Unmeasured || !clockMhz || !limits.maxMhz ||
           *clockMhz < 0.97 * *limits.maxMhz;
}

Finding describe(const Stretch& stretch)
{
    const auto& scene = stretch.scene;
    const auto domain = fallenClock(stretch).value_or(clockDomainsOf(stretch).front());
    const auto temperatureC = stretch.typical(Sense::Temperature);
    const auto slowerMode = nextSlowerMode(scene);
    Finding finding{
        .id = cause::thermalThrottle,
        .summary = stretch.during(
            (scene.sensed.has(Sense::HeatThrottle) ? "the board was throttled" : "the board was probably throttled") +
            (temperatureC ? " at " + figureOf(Sense::Temperature, *temperatureC) : " for heat")),
        .evidence = stretch.figures({Sense::HeatThrottle, Sense::Temperature, domain.clock, domain.load}),
        .remedy = "Cool it better: check the fan, the heat sink and the air around them.",
        .test = testInMode(scene, cause::thermalThrottle, slowerMode)};
    if (!scene.sensed.has(Sense::HeatThrottle)) {
        finding.evidence.emplace_back(
            "Throttling itself is not recorded: this follows from a clock that fell under load at that heat.");
    }
    if (const auto fanPercent = scene.recording.meanOf("fan.drive", stretch.ranges.back());
        fanPercent.value_or(100) < 90) {
        finding.remedy = "The fan ran at only " + percentText(fanPercent.value_or(0) / 100) +
                         ": raise it with sudo jetson_clocks --fan.";
    }
    finding.remedy += slowerMode ? " Mode " + *slowerMode + " makes less heat." : "";
    if (stretch.kind == Stretch::Kind::Steady && domain.limits.maxMhz) {
        finding.costS = totalS(stretch.ranges) * domain.savingAt(stretch, *domain.limits.maxMhz);
    }
    return finding;
}

} // namespace

const SensorRule thermalThrottle{fits, describe};

} // namespace jetbench::rules
