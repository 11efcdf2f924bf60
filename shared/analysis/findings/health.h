#pragma once

#include "shared/analysis/findings/step_interval.h"

namespace jetbench {

/// How much a recording has to say.
struct Evidence {
    double steppedS = 0;
    double workedS = 0; ///< Of sensors without steps.
    bool hasLoadsAndHeat = false;
};

/// Sets `isHealthy` and `summary`.
void judgeHealth(Findings& findings, const Recording& recording, const std::vector<CaseResult>& cases,
                 const Evidence& evidence);

/// What to record when a log is too short, or lacks sensors.
inline constexpr auto recordLonger =
    "To be sure, record a minute while your program runs: sudo tegrastats --interval 500 --logfile run.log";
inline constexpr double shortestLogToJudgeS = 5;

} // namespace jetbench
