#pragma once

#include "device.h"
#include "options.h"
#include "reporter.h"

#include <csignal>

namespace runner {

/// Set by SIGTERM. The runner then ends after the step that it is in, and reports every step so far.
inline volatile std::sig_atomic_t& stopRequested()
{
    static volatile std::sig_atomic_t requested = 0;
    return requested;
}

/// Steps until both the count and the time are reached. Reporting happens between steps, never inside one.
template <typename Workload>
void runPhase(const char* name, Workload& workload, const Device& device, Reporter& reporter, std::int64_t leastSteps,
              std::int64_t leastNs)
{
    constexpr std::int64_t reportPeriodNs = 100000000;
    if (stopRequested() != 0) {
        return;
    }
    reporter.phase(name);
    const auto phaseStartNs = monotonicNs();
    auto endNs = phaseStartNs;
    auto reportedNs = phaseStartNs;
    for (std::int64_t steps = 0; steps < leastSteps || endNs - phaseStartNs < leastNs; ++steps) {
        const auto startNs = monotonicNs();
        workload.step();
        device.finish();
        endNs = monotonicNs();
        reporter.step(startNs, endNs);
        if (stopRequested() != 0) {
            break;
        }
        if (reporter.isFull() || endNs - reportedNs >= reportPeriodNs) {
            reporter.flushSteps();
            device.reportMemory(reporter);
            reportedNs = endNs;
        }
    }
    reporter.flushSteps();
    device.reportMemory(reporter);
}

template <typename Workload>
void measure(Workload& workload, const Options& options, const Device& device, Reporter& reporter)
{
    device.finish();
    device.reportMemory(reporter);
    // Until now there was nothing to lose, and SIGTERM simply ended the process.
    static_cast<void>(std::signal(SIGTERM, [](int) { stopRequested() = 1; }));
    runPhase("first-step", workload, device, reporter, 1, 0);
    if (stopRequested() != 0) {
        return;
    }
    workload.inspect(reporter, "first");
    runPhase("warm-up", workload, device, reporter, options.warmupSteps, options.warmupNs);
    runPhase("measured", workload, device, reporter, 1, options.durationNs);
    workload.inspect(reporter, "last");
}

} // namespace runner
