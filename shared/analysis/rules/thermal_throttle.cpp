#include "shared/analysis/findings/clock_domain.h"
#include "shared/analysis/findings/paired_test.h"
#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

/// Throttling holds the temperature just under the trip point.
double throttlePointC(const CaseContext& context)
{
    constexpr double usualTripC = 96;
    return (context.module != nullptr ? std::ceil(context.module->throttleC) : usualTripC) - 2;
}

/// For logs, which do not list the cooling devices: "The CPU clock fell from 1190 MHz to 729 MHz.", or nothing.
std::string clockHeldDown(const StepInterval& interval)
{
    for (const auto& domain : clockDomainsOf(interval)) {
        const auto clockMhz = interval.mean(domain.clock);
        if (!clockMhz || domain.clock == Metric::EmcClock || interval.mean(domain.load) < 50.0) {
            continue;
        }
        const double seenMhz = interval.context.metrics[domain.clock].extent().value_or(Extent()).max;
        if (*clockMhz <= 0.9 * seenMhz) {
            return "The " + domain.name + " clock fell from " + figureOf(domain.clock, seenMhz) + " to " +
                   figureOf(domain.clock, *clockMhz) + '.';
        }
        const double ratedMhz = domain.ratedMhz;
        if (*clockMhz <= 0.9 * ratedMhz) {
            return "The " + domain.name + " ran at " + figureOf(domain.clock, *clockMhz) + " of its " +
                   figureOf(domain.clock, ratedMhz) + '.';
        }
    }
    return {};
}

bool fitsThermalThrottle(const StepInterval& interval)
{
    if (!interval.context.metrics.has(Metric::HeatThrottle)) {
        return interval.mean(Metric::Temperature) >= throttlePointC(interval.context) &&
               (interval.isSlow() ? fallenClock(interval).has_value() : interval.isBusy());
    }
    if (!interval.shows(Metric::HeatThrottle, 0.5)) {
        return false;
    }
    // Another block's throttling, or a step that leaves the clock where it was, slows nothing here.
    const auto domains = clockDomainsOf(interval);
    const auto clockMhz = interval.mean(domains.front().clock);
    if (interval.isSlow()) {
        return !clockMhz || std::ranges::any_of(domains, [&](const auto& each) {
            return interval.ratio(each.clock).value_or(1) < 0.97;
        });
    }
    const auto& limits = domains.front().limits;
    return interval.kind == StepInterval::Kind::Unmeasured || !clockMhz || !limits.maxMhz ||
           *clockMhz < 0.97 * *limits.maxMhz;
}

Finding describeThermalThrottle(const StepInterval& interval)
{
    const auto& context = interval.context;
    const auto domain = fallenClock(interval).value_or(clockDomainsOf(interval).front());
    const auto temperatureC = interval.typical(Metric::Temperature);
    const auto slowerMode = nextSlowerMode(context);
    Finding finding{
        .id = cause::thermalThrottle,
        .confidence = Confidence::Certain,
        .summary = interval.during(
            (context.metrics.has(Metric::HeatThrottle) ? "the board was throttled"
                                                       : "the board was probably throttled") +
            (temperatureC ? " at " + figureOf(Metric::Temperature, *temperatureC) : " because of heat")),
        .evidence = interval.figures({Metric::HeatThrottle, Metric::Temperature, domain.clock, domain.load}),
        .remedy = std::string("Improve the cooling: check the fan, the heat sink and the airflow.") +
                  (context.recording.board.isJetson ? " For full fan speed: sudo jetson_clocks --fan." : ""),
        .test = testInMode(context, cause::thermalThrottle, slowerMode)};
    if (!context.metrics.has(Metric::HeatThrottle)) {
        const auto heldDown = clockHeldDown(interval);
        const bool showsClock = interval.mean(domain.clock).has_value();
        finding.confidence = likelyIf(interval.isSlow() || !heldDown.empty() || !showsClock);
        finding.summary = joinNonEmpty({finding.summary, heldDown}, " ");
        finding.evidence.push_back(
            "Throttling itself is not recorded. " +
            (context.module != nullptr ? "The " + std::string(context.module->name) : "A Jetson") +
            " throttles from about " + figureOf(Metric::Temperature, throttlePointC(context)) + '.');
    }
    if (const auto fanPercent = context.recording.meanOf("fan.drive", interval.ranges.back());
        fanPercent.value_or(100) < 90) {
        finding.remedy = "The fan ran at only " + percentText(fanPercent.value_or(0) / 100) +
                         ". Raise its speed with sudo jetson_clocks --fan.";
    }
    finding.remedy += slowerMode ? " Mode " + *slowerMode + " produces less heat." : "";
    if (interval.kind == StepInterval::Kind::Steady && domain.limits.maxMhz) {
        finding.costS = totalS(interval.ranges) * domain.savingAt(interval, *domain.limits.maxMhz);
    }
    return finding;
}

} // namespace

constexpr FindingType thermalThrottle{
    .id = cause::thermalThrottle,
    .title = "Thermal throttling",
    .test = FindingType::Test::Recurrence,
    .fits = fitsThermalThrottle,
    .describe = describeThermalThrottle,
    .whyUnchecked = [](const Coverage& has) {
        const bool mustInfer = !has.metrics.has(Metric::HeatThrottle);
        return firstReason({{mustInfer && !has.metrics.has(Metric::Temperature), "no temperature is recorded"},
                            {mustInfer && !has.hasClock(), noClock}});
    }};

} // namespace jetbench::rules
