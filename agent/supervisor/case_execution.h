#pragma once

#include "agent/journal/journal.h"
#include "agent/sensors/sensor.h"
#include "agent/system/process.h"

#include <deque>

namespace jetbench::agent {

/// Runs cases, each in a fresh runner process, and passes what they report on to the journal.
class CaseExecutor {
public:
    CaseExecutor(Journal& journal, const BoardRecord& board, const StopRequest& stop);

    /// Follows the running case's resident memory.
    Sensor memorySensor() const;

    CaseEndRecord execute(const Path& runner, const Case& benchmark);

private:
    /// What one runner has said so far.
    struct Transcript {
        Clock::time_point lastRecordTime = Clock::now();
        std::string error;
        std::deque<std::string> lastLogLines;
        int logLines = 0;
        std::int64_t peakGpuKib = 0;
    };

    CaseEndRecord supervise(Process& process, const Case& benchmark);
    void takeRecord(std::string_view line, Transcript& transcript);
    void takeLogLine(std::string_view line, Transcript& transcript);
    void takeGpuMemory(const Json& record, Transcript& transcript);

    Journal& m_journal;
    const BoardRecord& m_board;
    const StopRequest& m_stop;
    std::shared_ptr<std::atomic<pid_t>> m_processId = std::make_shared<std::atomic<pid_t>>(0);
    std::optional<int> m_gpuMemoryGroup;
};

} // namespace jetbench::agent
