#pragma once

#include "shared/analysis/findings/step_interval.h"

namespace jetbench {

struct SlowStep {
    double endS = 0;
    double durationMs = 0;
};

/// The case's measured steps of at least that duration, in time order. None where steps are running means.
std::vector<SlowStep> stepsOfAtLeast(const CaseContext& context, double leastMs);

/// "32 steps took 7.00 to 39.0 ms, while the median is 4.60 ms". There must be one.
std::string slowStepsText(const CaseContext& context, std::span<const SlowStep> steps);

/// What they took beyond the median.
double excessS(const CaseContext& context, std::span<const SlowStep> steps);

/// The causes of single slow steps that gather while a sensor is up, though the median holds.
std::vector<Finding> attributeTail(const StepInterval& whole);

} // namespace jetbench
