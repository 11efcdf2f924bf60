#pragma once

// How and when the input of a step arrives.

#include "loaded_model.h"

#include <cmath>

namespace runner {

/// Copies the inputs from the host's memory before each step, as a data loader would.
class InputCopy {
public:
    InputCopy(const LoadedModel& model, const Options& options, const Device& device) : m_device(device)
    {
        if (options.text("copy").empty()) {
            return;
        }
        for (const auto& input : model.inputs) {
            const auto host = input.cpu().clone();
            m_hostAndDevice.emplace_back(options.text("copy") == "pinned" ? host.pin_memory() : host, input);
        }
    }

    /// Returns the time since `startNs`, or 0 if there is nothing to copy.
    std::int64_t run(std::int64_t startNs) const
    {
        if (m_hostAndDevice.empty()) {
            return 0;
        }
        for (const auto& pair : m_hostAndDevice) {
            pair.second.copy_(pair.first, true);
        }
        m_device.finish();
        return std::max<std::int64_t>(monotonicNs() - startNs, 1);
    }

private:
    const Device& m_device;
    std::vector<std::pair<at::Tensor, at::Tensor>> m_hostAndDevice;
};

/// Frames come at a fixed rate. One that is finished after the next has come is missed, and so is each that came
/// meanwhile.
class Camera {
public:
    explicit Camera(double fps) : m_periodNs(fps > 0 ? std::llround(1e9 / fps) : 0) {}

    /// The next frame comes now. The counts go on.
    void resume(std::int64_t nowNs) { m_startNs = nowNs - (m_frames * m_periodNs); }

    bool waitsForFrames() const { return m_periodNs > 0; }

    /// A signal ends the wait.
    void awaitFrame() const
    {
        if (m_periodNs > 0) {
            const auto dueNs = m_startNs + (m_frames * m_periodNs);
            const timespec due{dueNs / 1000000000, dueNs % 1000000000};
            clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, nullptr);
        }
    }

    void finishFrame(std::int64_t endNs)
    {
        if (m_periodNs > 0) {
            const auto passed = std::max<std::int64_t>(((endNs - m_startNs) / m_periodNs) + 1 - m_frames, 1);
            m_missed += passed > 1 ? passed : 0;
            m_frames += passed;
        }
    }

    void report(Reporter& reporter) const
    {
        if (m_periodNs > 0) {
            reporter.frames(m_frames, m_missed);
        }
    }

private:
    std::int64_t m_periodNs;
    std::int64_t m_startNs = 0;
    std::int64_t m_frames = 0;
    std::int64_t m_missed = 0;
};

} // namespace runner
