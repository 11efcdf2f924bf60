#pragma once

#include <chrono>
#include <cstdint>
#include <ctime>
#include <optional>

namespace jetbench::agent {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Of a process's or a thread's clock. Nothing once that is gone.
inline std::optional<std::chrono::nanoseconds> cpuTimeOf(clockid_t clock)
{
    timespec time{};
    return clock_gettime(clock, &time) == 0
               ? std::optional(std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec))
               : std::nullopt;
}

/// The board's monotonic clock, counted from the start of a recording. Runners read the same clock.
class RunClock {
public:
    RunClock() = default;
    /// For a second process that adds to the same recording.
    explicit RunClock(std::int64_t originNs) : m_origin(std::chrono::nanoseconds(originNs)) {}

    std::int64_t nowUs() const
    {
        return std::chrono::floor<std::chrono::microseconds>(Clock::now() - m_origin).count();
    }
    /// The next multiple of `period`. A core that wakes once for several threads costs the board less.
    Clock::time_point nextTick(Clock::duration period) const
    {
        return m_origin + (((Clock::now() - m_origin) / period + 1) * period);
    }
    Clock::time_point timeAt(std::int64_t timeUs) const { return m_origin + std::chrono::microseconds(timeUs); }
    std::int64_t originNs() const { return std::chrono::nanoseconds(m_origin.time_since_epoch()).count(); }

private:
    Clock::time_point m_origin = Clock::now();
};

} // namespace jetbench::agent
