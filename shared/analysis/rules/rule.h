#pragma once

#include "shared/analysis/findings/finding_type.h"
#include "shared/base/text.h"
#include "shared/parsers/known_messages.h"

// Every kind of finding. A cause goes before its effects: paging loads the CPU, and heat lowers clocks.
#define JETBENCH_FINDINGS(X)                                                                                           \
    X(memoryPressure)                                                                                                  \
    X(thermalThrottle)                                                                                                 \
    X(weakSupply)                                                                                                      \
    X(overCurrent)                                                                                                     \
    X(otherLoad)                                                                                                       \
    X(tooManyThreads)                                                                                                  \
    X(outOfMemory)                                                                                                     \
    X(pageCache)                                                                                                       \
    X(cpuOnlyBuild)                                                                                                    \
    X(openCvBuild)                                                                                                     \
    X(gpuUnused)                                                                                                       \
    X(partialOffload)                                                                                                  \
    X(modelReloaded)                                                                                                   \
    X(memoryGrowth)                                                                                                    \
    X(slowStart)                                                                                                       \
    X(belowRating)                                                                                                     \
    X(memoryClock)                                                                                                     \
    X(powerMode)                                                                                                       \
    X(clockScaling)                                                                                                    \
    X(dlaFallback)                                                                                                     \
    X(enqueueBound)                                                                                                    \
    X(copyBound)                                                                                                       \
    X(tooSmallForGpu)                                                                                                  \
    X(fp16NoGain)                                                                                                      \
    X(int8NoGain)                                                                                                      \
    X(unsyncedTiming)                                                                                                  \
    X(stageGrew)                                                                                                       \
    X(outsideNetwork)                                                                                                  \
    X(slowStage)                                                                                                       \
    X(cpuBound)                                                                                                        \
    X(periodicSpikes)                                                                                                  \
    X(slowDecay)                                                                                                       \
    X(memoryBandwidth)                                                                                                 \
    X(unexplained)

namespace jetbench::rules {

#define JETBENCH_DECLARE(name) extern const FindingType name;
JETBENCH_FINDINGS(JETBENCH_DECLARE)
#undef JETBENCH_DECLARE

inline double p50MsOf(const CaseResult& result)
{
    return result.latencyMs.p50.value_or(0);
}

/// "GPU FP16: 0.730 ms per step."
inline std::string stepTimeOf(const CaseResult& result)
{
    return result.label + ": " + formatNumber(p50MsOf(result)) + " ms per " + result.stepNoun() + '.';
}

/// The time that the steps would not have taken at the step time of a faster case.
inline double costAgainst(const StepInterval& whole, const CaseResult& faster)
{
    const auto meanMs = [](const CaseResult& result) { return result.latencyMs.mean.value_or(p50MsOf(result)); };
    return totalS(whole.ranges) * std::max(1 - (meanMs(faster) / meanMs(*whole.context.result)), 0.0);
}

} // namespace jetbench::rules
