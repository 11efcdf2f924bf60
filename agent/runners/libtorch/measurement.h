#pragma once

#include "feeding.h"

#include <csignal>

namespace runner {

/// Set by SIGTERM. The runner then ends after the step that it is in, and reports every step so far.
static volatile std::sig_atomic_t stopRequested = 0;

extern "C" inline void requestStop(int /*signal*/)
{
    stopRequested = 1;
}

template <typename Workload>
class Measurement {
public:
    Measurement(Workload& workload, const LoadedModel& model, const Options& options, const Device& device,
                Reporter& reporter)
        : m_workload(workload),
          m_options(options),
          m_device(device),
          m_reporter(reporter),
          m_copy(model, options, device)
    {
    }

    void run()
    {
        m_device.finish();
        m_device.reportMemory(m_reporter);
        // Until now there was nothing to lose, and SIGTERM simply ended the process.
        static_cast<void>(std::signal(SIGTERM, requestStop));
        runPhase("first-step", 1, 0);
        if (stopRequested != 0) {
            return;
        }
        m_workload.inspect(m_reporter, "first");
        runPhase("warm-up", m_options.warmupSteps, m_options.warmupNs);
        runPhase("measured", 1, m_options.durationNs);
        m_workload.inspect(m_reporter, "last");
    }

private:
    /// Steps until both the count and the time are reached. Reporting happens between steps, never inside one.
    void runPhase(const std::string& name, std::int64_t leastSteps, std::int64_t leastNs)
    {
        constexpr std::int64_t reportPeriodNs = 100000000;
        if (stopRequested != 0) {
            return;
        }
        m_reporter.phase(name);
        const auto phaseStartNs = monotonicNs();
        Camera camera(m_options.framePeriodNs, phaseStartNs);
        const auto report = [&] {
            m_reporter.flushSteps();
            m_device.reportMemory(m_reporter);
            if (name == "measured") {
                camera.report(m_reporter);
            }
        };
        auto endNs = phaseStartNs;
        auto reportedNs = phaseStartNs;
        for (std::int64_t steps = 0; steps < leastSteps || endNs - phaseStartNs < leastNs; ++steps) {
            camera.awaitFrame();
            if (steps > 0 && stopRequested != 0) {
                break;
            }
            const auto startNs = monotonicNs();
            const auto copyNs = m_copy.run(startNs);
            m_workload.step();
            m_device.finish();
            endNs = monotonicNs();
            m_reporter.step(startNs, endNs, copyNs);
            camera.finishFrame(endNs);
            if (stopRequested != 0) {
                break;
            }
            if (m_reporter.isFull() || endNs - reportedNs >= reportPeriodNs) {
                report();
                reportedNs = endNs;
            }
        }
        report();
    }

    Workload& m_workload;
    const Options& m_options;
    const Device& m_device;
    Reporter& m_reporter;
    InputCopy m_copy;
};

} // namespace runner
