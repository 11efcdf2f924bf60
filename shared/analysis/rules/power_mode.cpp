#include "shared/analysis/findings/bottleneck.h"
#include "shared/analysis/findings/clock_domain.h"
#include "shared/analysis/findings/paired_test.h"
#include "shared/analysis/rules/rule.h"
#include "shared/stats/verdict.h"

namespace jetbench::rules {
namespace {

Finding withFasterMode(const StepInterval& whole, const std::string& fasterMode)
{
    const auto& context = whole.context;
    const auto* mode = findMode(context, fasterMode);
    const bool reboots = mode != nullptr && takesReboot(context, *mode);
    const auto clock = clockDomainsOf(whole).front().clock;
    return {.id = cause::powerMode,
            .remedy = "If the power supply and the cooling allow it, change to " + fasterMode +
                      (reboots ? ", which needs a reboot" : "") +
                      (mode == nullptr ? "." : ": sudo nvpmodel -m " + std::to_string(mode->id)),
            .test = testInMode(context, cause::powerMode,
                               reboots ? fastestOtherMode(context, clock, Reboot::Avoided) : fasterMode)};
}

std::optional<Finding> againstControl(const StepInterval& whole, const CaseResult& fastest, const std::string& mode)
{
    const auto& result = *whole.context.result;
    if (!isClearlyFaster(fastest, result) || p50MsOf(result) < 1.1 * p50MsOf(fastest)) {
        return std::nullopt;
    }
    const auto fasterMode = fastest.facts.powerMode.value_or("");
    auto finding = withFasterMode(whole, fasterMode);
    finding.confidence = Confidence::Certain;
    finding.summary = "In mode " + fasterMode + " the same work is " +
                      formatNumber(p50MsOf(result) / p50MsOf(fastest)) + "× as fast as in " + mode + '.';
    finding.evidence = {stepTimeOf(result), stepTimeOf(fastest)};
    finding.costS = costAgainst(whole, fastest);
    return finding;
}

/// Modes of one wattage trade cores against their clock.
std::optional<Finding> findBetterModeAtSameWatts(const StepInterval& whole)
{
    const auto& context = whole.context;
    const bool wantsCores = fillsAllCores(whole);
    const auto domains = clockDomainsOf(whole);
    const double capMhz = std::ranges::find(domains, Metric::CpuClock, &ClockDomain::clock)->limits.maxMhz.value_or(0);
    if ((!wantsCores && !fillsOneCore(whole)) || whole.mean(Metric::GpuLoad) >= 60.0 || capMhz <= 0 ||
        !whole.shows(Metric::CpuClock, 0.95 * capMhz)) {
        return std::nullopt;
    }
    const auto better = betterModeAtSameWatts(context, wantsCores);
    if (!better) {
        return std::nullopt;
    }
    auto finding = withFasterMode(whole, *better);
    finding.summary = std::string(wantsCores ? "The work fully loads all the cores of mode "
                                             : "The work fully loads one core, at the " +
                                                   figureOf(Metric::CpuClock, capMhz) + " of mode ") +
                      modeNameOf(context) + ". " + *better + " has " +
                      (wantsCores ? "more cores" : "fewer cores at a higher clock") + ", within the same power budget.";
    finding.evidence = whole.figures({Metric::CaseCpu, Metric::CpuLoad, Metric::CpuClock, Metric::GpuLoad});
    finding.remedy.replace(0, finding.remedy.find("hange to"), "C");
    return finding;
}

/// "4 of 12 cores are off.", or nothing.
std::string coresOffIn(const StepInterval& working)
{
    int cores = 0;
    int off = 0;
    for (const auto& channel : working.context.recording.channels) {
        if (const auto& name = channel.declaration.name; name.ends_with(".online")) {
            ++cores;
            off += working.context.recording.meanOf(name, {0, working.ranges.back().endS}).value_or(1) < 0.1 ? 1 : 0;
        }
    }
    return off == 0
               ? ""
               : std::to_string(off) + " of " + std::to_string(cores) + " cores " + (off > 1 ? "are off." : "is off.");
}

/// Without the mode's limits: the governor gives a full processor all that the mode allows.
std::optional<Finding> findCapInSensors(const StepInterval& working)
{
    const auto& context = working.context;
    if (!working.isBusy() || !context.recording.board.isJetson || contains(modeNameOf(context), "MAXN")) {
        return std::nullopt;
    }
    // Heat lowers clocks too, and switches no core off.
    const auto domains = thermalThrottle.fits(working) ? std::vector<ClockDomain>() : clockDomainsOf(working);
    const auto capped = std::ranges::find_if(domains, [&](const ClockDomain& domain) {
        const auto clock = working.level(domain.clock);
        const bool isGovernors = domain.clock == Metric::GpuClock && context.module != nullptr && clock &&
                                 clock->high < 0.97 * context.module->lowestGpuCapMhz;
        return clock && !isGovernors && working.mean(domain.load) >= 85.0 &&
               context.metrics[domain.clock].extent().value_or(Extent()).max <=
                   0.88 * std::min(domain.ratedMhz, domain.limits.hardwareMaxMhz.value_or(domain.ratedMhz));
    });
    const auto coresOff = coresOffIn(working);
    if (capped == domains.end() && coresOff.empty()) {
        return std::nullopt;
    }
    const auto mode = modeNameOf(context);
    const bool isGpuFullAtUnknownClock =
        working.mean(Metric::GpuLoad) >= 85.0 && !context.metrics.has(Metric::GpuClock);
    return Finding{
        .id = cause::powerMode,
        .confidence = likelyIf(capped != domains.end() || working.mean(Metric::CpuLoad) >= 70.0 ||
                               (isGpuFullAtUnknownClock && !mode.empty())),
        .summary =
            joinNonEmpty({(mode.empty() ? "A power mode" : "Mode " + mode) + " limits the board's speed.",
                          capped == domains.end()
                              ? ""
                              : "The " + capped->name + " is fully loaded at " +
                                    figureOf(capped->clock, working.level(capped->clock).value_or(Level()).high) +
                                    " of its " + figureOf(capped->clock, capped->ratedMhz) + '.',
                          coresOff},
                         " "),
        .evidence =
            working.figures({Metric::GpuLoad, Metric::GpuClock, Metric::CpuLoad, Metric::CpuClock, Metric::Power}),
        .remedy =
            "sudo nvpmodel -q shows the current mode. If the power supply and the cooling allow it, change to " +
            std::string(context.module != nullptr ? context.module->fastestMode
                                                  : "the fastest mode in /etc/nvpmodel.conf: sudo nvpmodel -m ID")};
}

std::optional<Finding> findPowerMode(const StepInterval& whole)
{
    constexpr double largestCapShare = 0.85;
    constexpr double leastLoadPercent = 50;

    const auto& context = whole.context;
    const auto mode = modeNameOf(context);
    auto controls = context.controlCases([](Case& settings) { settings.powerMode.reset(); });
    std::erase_if(controls, [&](const auto* control) { return control->facts.powerMode.value_or(mode) == mode; });
    if (!controls.empty()) {
        return againstControl(
            whole, *std::ranges::min(controls, {}, [](const auto* control) { return p50MsOf(*control); }), mode);
    }

    const auto domain = clockDomainsOf(whole).front();
    const auto fasterMode = fastestOtherMode(context, domain.clock, Reboot::Allowed);
    const double capMhz = domain.limits.maxMhz.value_or(0);
    const double ceilingMhz = domain.limits.hardwareMaxMhz.value_or(0);
    // A cap matters only to work that presses against it.
    if (!fasterMode || capMhz <= 0 || capMhz > largestCapShare * ceilingMhz ||
        !whole.shows(domain.clock, 0.95 * capMhz) || whole.mean(domain.load) < leastLoadPercent ||
        whole.shows(Metric::HeatThrottle, 0.5)) {
        return findBetterModeAtSameWatts(whole);
    }
    auto finding = withFasterMode(whole, *fasterMode);
    finding.summary = "Mode " + mode + " caps the " + domain.name + " at " + figureOf(domain.clock, capMhz) +
                      " of its " + figureOf(domain.clock, ceilingMhz) + ", and the case ran at that cap.";
    finding.evidence = whole.figures({domain.clock, domain.load, Metric::Power});
    const double fasterMhz = std::min(ceilingMhz, capMhzOf(*findMode(context, *fasterMode), domain.clock));
    finding.costS = totalS(whole.ranges) * domain.savingAt(whole, fasterMhz);
    return finding;
}

} // namespace

constexpr FindingType powerMode{.id = cause::powerMode,
                                .title = "Power mode",
                                .test = FindingType::Test::Speed,
                                .followsFrom = {cause::belowRating},
                                .findInCase = findPowerMode,
                                .findInSensors = findCapInSensors,
                                .whyUnchecked = [](const Coverage& has) {
                                    const auto& board = has.recording.board;
                                    return firstReason({{!board.isJetson, ""},
                                                        {!has.hasClock(), noClock},
                                                        {(!board.powerMode || board.clocks.empty()) &&
                                                             (!has.cases.empty() || moduleOf(has.recording) == nullptr),
                                                         "the power mode's limits are not recorded"}});
                                }};

} // namespace jetbench::rules
