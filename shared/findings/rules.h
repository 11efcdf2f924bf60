#pragma once

#include "shared/base/text.h"
#include "shared/findings/stretch.h"

// One file each, in rules/. To add a rule, write such a file and list it in findings.cpp.
namespace jetbench::rules {

/// A cause that shows in the sensors while it lasts.
struct SensorRule {
    bool (*fits)(const Stretch& stretch);
    /// For all the stretches that fit, taken together. The caller adds where they are, and what slow steps cost.
    Finding (*describe)(const Stretch& stretch);
};

extern const SensorRule memoryPressure;
extern const SensorRule thermalThrottle;
extern const SensorRule overCurrent;
extern const SensorRule otherLoad;
extern const SensorRule clockScaling;

/// For slow steps that fit none of those.
Finding unexplained(const Stretch& stretch);

// Causes in a case as a whole. Each gets all its measured steps, or its whole time if it has none.
std::optional<Finding> outOfMemory(const Stretch& whole);
std::optional<Finding> slowStart(const Stretch& whole);
std::optional<Finding> tooSmallForGpu(const Stretch& whole);
std::optional<Finding> fasterWhenPinned(const Stretch& whole);
std::optional<Finding> powerMode(const Stretch& whole);
std::optional<Finding> fp16NoGain(const Stretch& whole);
std::optional<Finding> gpuUnused(const Stretch& whole);
std::optional<Finding> cpuOnlyBuild(const Stretch& whole);
std::optional<Finding> outsideNetwork(const Stretch& whole);

inline double p50MsOf(const CaseResult& result)
{
    return result.latencyMs.p50.value_or(0);
}

/// "GPU FP16: 0.730 ms a step."
inline std::string stepTimeOf(const CaseResult& result)
{
    return result.label + ": " + formatNumber(p50MsOf(result)) + " ms a step.";
}

/// The time that the steps would not have taken at the pace of a faster case.
inline double costAgainst(const Stretch& whole, const CaseResult& faster)
{
    const auto meanMs = [](const CaseResult& result) { return result.latencyMs.mean.value_or(p50MsOf(result)); };
    return totalS(whole.ranges) * std::max(1 - (meanMs(faster) / meanMs(*whole.scene.result)), 0.0);
}

} // namespace jetbench::rules
