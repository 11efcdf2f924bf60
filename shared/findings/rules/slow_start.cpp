#include "shared/findings/rules.h"
#include "shared/findings/start_up.h"

namespace jetbench::rules {
namespace {

constexpr double leastStartS = 10;

std::string remedyFor(const Scene& scene, const std::string& phaseName, bool wasCold)
{
    const auto& settings = scene.result->settings;
    if (wasCold) {
        return "It was a cold start: a second one finds the files in memory. An NVMe or USB disk is quicker than an SD "
               "card.";
    }
    if (phaseName == phase::firstStep && settings.tuning.autotunes) {
        return "Autotune tries every algorithm in the first step. Leave it off for short runs.";
    }
    if ((phaseName == phase::firstStep || phaseName == "device-init") && settings.target.device != Device::Cpu) {
        return "CUDA and cuDNN load their kernels once a process, so keep one process alive. A wheel that was not "
               "built "
               "for this GPU compiles them first.";
    }
    return settings.isCommand()
               ? "It is paid once a process, so keep one alive. python -X importtime shows slow imports."
               : "It is paid once a process, so keep one alive, and do less before the first step.";
}

} // namespace

std::optional<Finding> slowStart(const Stretch& whole)
{
    const auto& scene = whole.scene;
    Finding finding{.id = cause::slowStart};
    StartUp slowest;
    for (const auto* run : scene.runs()) {
        if (const StartUp start(*run); start.lengthS() >= leastStartS) {
            finding.stretches.push_back(start.range);
            finding.costS = finding.costS.value_or(0) + start.lengthS();
            slowest = start.lengthS() > slowest.lengthS() ? start : slowest;
        }
    }
    if (finding.stretches.empty()) {
        return std::nullopt;
    }
    const auto& longest = *std::ranges::max_element(slowest.phases, {}, &PhaseCost::durationMs);
    finding.summary =
        "The start took " + formatNumber(slowest.lengthS()) + " s" +
        (scene.result->settings.isCommand() ? ", up to the first step that the command printed."
                                            : ", " + formatNumber(longest.durationMs / 1000) + " s of it in the " +
                                                  lowerCase(phaseLabel(longest.name)) + '.');
    finding.evidence = slowest.lines();
    // An SD card reads some tens of MiB a second.
    const bool wasCold = static_cast<double>(longest.diskReadBytes.value_or(0)) / longest.durationMs > 5'000;
    finding.remedy = remedyFor(scene, longest.name, wasCold);
    if (const Stretch starting{scene, Stretch::Kind::Unmeasured, {slowest.range}}; memoryPressure.fits(starting)) {
        const auto pressure = memoryPressure.describe(starting);
        finding.evidence.emplace_back("Memory was short meanwhile.");
        finding.evidence.insert(finding.evidence.end(), pressure.evidence.begin(), pressure.evidence.end());
        finding.remedy = pressure.remedy;
    }
    return finding;
}

} // namespace jetbench::rules
