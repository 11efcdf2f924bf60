#include "agent/sensors/gpu_load_reader.h"

namespace jetbench::agent {
namespace {

constexpr std::chrono::milliseconds longestIdleTime{2000};
constexpr std::chrono::milliseconds longestGatingDelay{1000};
constexpr std::chrono::milliseconds timeToTurnOff{150};

} // namespace

GpuLoadReader::GpuLoadReader(const Path& device)
    : m_load(device / "load"),
      m_powerState(device / "power/runtime_status"),
      m_isGatingEnabled(device / "railgate_enable"),
      m_gatingDelayMs(device / "railgate_delay")
{
}

bool GpuLoadReader::read(Clock::time_point now, Reading& load)
{
    if (m_pauseEnd) {
        if (now < *m_pauseEnd) {
            return false;
        }
        m_pauseEnd.reset();
        // If it is still on, it has work now and then, which pauses would hide.
        m_idleTimeBeforePause = isOn() ? std::min(2 * m_idleTimeBeforePause, longestIdleTime) : shortestIdleTime;
    }
    load = m_load.number();
    if (load != 0) {
        m_idleSince.reset();
    } else if (!m_idleSince) {
        m_idleSince = now;
    } else if (now - *m_idleSince >= m_idleTimeBeforePause) {
        m_idleSince.reset();
        if (const auto delay = gatingDelay()) {
            m_pauseEnd = now + *delay + timeToTurnOff;
        }
    }
    return true;
}

bool GpuLoadReader::isOn() const
{
    return m_powerState.text().starts_with("active");
}

std::optional<std::chrono::milliseconds> GpuLoadReader::gatingDelay() const
{
    const auto delayMs = isOn() && m_isGatingEnabled.number() == 1 ? m_gatingDelayMs.number() : std::nullopt;
    return delayMs && *delayMs <= longestGatingDelay.count() ? std::optional(std::chrono::milliseconds(*delayMs))
                                                             : std::nullopt;
}

} // namespace jetbench::agent
