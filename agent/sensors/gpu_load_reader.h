#pragma once

#include "agent/sensors/sensor.h"

namespace jetbench::agent {

/// Reads an nvgpu's load without keeping the GPU on. The driver turns an idle GPU off after a delay, which every read
/// of the load restarts. So when the GPU is on and idle, the reads pause for that delay. Once it is off they do no
/// harm.
class GpuLoadReader {
public:
    explicit GpuLoadReader(const Path& device);

    int openError() const { return m_load.openError(); }
    /// In per mille. Returns false, and reads nothing, during a pause.
    bool read(Clock::time_point now, Reading& load);

private:
    static constexpr std::chrono::milliseconds shortestIdleTime{250};

    bool isOn() const;
    /// Unset if the GPU is off, or would not turn off soon.
    std::optional<std::chrono::milliseconds> gatingDelay() const;

    SensorFile m_load;
    SensorFile m_powerState;
    SensorFile m_isGatingEnabled;
    SensorFile m_gatingDelayMs;
    std::chrono::milliseconds m_idleTimeBeforePause = shortestIdleTime;
    std::optional<Clock::time_point> m_idleSince;
    std::optional<Clock::time_point> m_pauseEnd;
};

} // namespace jetbench::agent
