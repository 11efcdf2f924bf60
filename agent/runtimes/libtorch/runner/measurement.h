#pragma once

#include "feeding.h"

#include <csignal>
#include <istream>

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
          m_device(device),
          m_reporter(reporter),
          m_copy(model, options, device),
          m_fps(options.number("fps"))
    {
    }

    /// Obeys the agent's commands until their end: "run PHASE STEPS NANOSECONDS" and "evaluate FILE".
    void serve(std::istream& commands)
    {
        m_device.finish();
        m_device.reportMemory(m_reporter);
        // Until now there was nothing to lose, and SIGTERM simply ended the process.
        static_cast<void>(std::signal(SIGTERM, requestStop));
        for (std::string command; stopRequested == 0 && commands >> command;) {
            std::string word;
            if (command == "run") {
                std::int64_t leastSteps = 0;
                std::int64_t leastNs = 0;
                commands >> word >> leastSteps >> leastNs;
                runBlock(word, leastSteps, leastNs);
            } else {
                std::getline(commands.ignore(), word);
                m_workload.inspect(m_reporter, "last", word);
                m_reporter.done(0, 0);
            }
        }
        if (stopRequested != 0 && !m_phase.empty() && m_phase != "first-step") {
            m_workload.inspect(m_reporter, "last", "");
        }
    }

private:
    /// Steps until both the count and the time are reached. Reporting happens between steps, never inside one.
    void runBlock(const std::string& name, std::int64_t leastSteps, std::int64_t leastNs)
    {
        constexpr std::int64_t reportPeriodNs = 100000000;
        if (std::exchange(m_phase, name) != name) {
            m_reporter.phase(name);
            m_camera = Camera(m_fps);
        }
        const auto blockStartNs = monotonicNs();
        m_camera.resume(blockStartNs);
        const auto report = [&] {
            m_reporter.flushSteps();
            m_device.reportMemory(m_reporter);
            if (name == "measured") {
                m_camera.report(m_reporter);
            }
        };

        std::int64_t steps = 0;
        std::int64_t totalNs = 0;
        auto endNs = blockStartNs;
        auto reportedNs = blockStartNs;
        bool followsStep = false;
        while (steps < leastSteps || endNs - blockStartNs < leastNs) {
            m_camera.awaitFrame();
            if (steps > 0 && stopRequested != 0) {
                break;
            }
            // Reading the clock is most of the harness's work, so one reading ends a step and begins the next.
            const auto startNs = followsStep ? endNs : monotonicNs();
            const auto copyNs = m_copy.run(startNs);
            m_workload.step();
            m_device.finish();
            endNs = monotonicNs();
            m_reporter.step(startNs, endNs, copyNs);
            ++steps;
            totalNs += endNs - startNs;
            m_camera.finishFrame(endNs);
            if (stopRequested != 0) {
                break;
            }
            followsStep = !m_camera.waitsForFrames();
            if (m_reporter.isFull() || endNs - reportedNs >= reportPeriodNs) {
                report();
                reportedNs = endNs;
                followsStep = false;
            }
        }
        report();
        if (name == "first-step" && stopRequested == 0) {
            m_workload.inspect(m_reporter, "first", "");
        }
        m_reporter.done(steps, totalNs);
    }

    Workload& m_workload;
    const Device& m_device;
    Reporter& m_reporter;
    InputCopy m_copy;
    double m_fps;
    Camera m_camera{0};
    std::string m_phase;
};

} // namespace runner
