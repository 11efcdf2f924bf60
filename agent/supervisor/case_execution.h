#pragma once

#include "agent/journal/journal.h"
#include "agent/sensors/case_use.h"
#include "agent/supervisor/case_log.h"
#include "agent/system/process.h"

namespace jetbench::agent {

/// Runs cases, each in a fresh process, and passes what they report on to the journal.
class CaseExecutor {
public:
    CaseExecutor(Journal& journal, const BoardRecord& board, const StopRequest& stop);

    /// They follow the running case.
    std::array<Sensor, 2> sensors() const { return {caseUseSensor(m_process), caseHindranceSensor(m_process)}; }
    CaseEndRecord execute(const Command& command, const Case& benchmark);
    /// For a program that writes no records, and may stay silent for `patience`. `onLine` gets what it prints, and an
    /// empty line ten times a second. Lines that hold `stepSign` stay out of the log.
    CaseEndRecord executeTool(const Command& command, Seconds patience, const LineHandler& onLine,
                              std::string_view stepSign = {});

private:
    /// What a runner has said so far.
    struct Transcript {
        CaseLog log;
        Clock::time_point lastRecordTime = Clock::now();
        std::string error;
        std::int64_t peakGpuKib = 0;
    };

    /// Asked ten times a second. An answer ends the process, and is how the case ends.
    using Interrupter = std::function<std::optional<CaseEndRecord>()>;

    CaseEndRecord inProcess(const Command& command, const std::function<CaseEndRecord(Process&)>& watch);
    static std::optional<CaseEndRecord> overdue(const Transcript& transcript, Seconds patience);
    CaseEndRecord superviseRunner(Process& process, const Case& benchmark);
    CaseEndRecord superviseCommand(Process& process, const Case& benchmark);
    CaseEndRecord supervise(Process& process, Transcript& transcript, const LineHandler& onOutput,
                            const LineHandler& onError, const Interrupter& interrupter);
    void takeRecord(std::string_view line, Transcript& transcript);
    void takeGpuMemory(const Json& record, Transcript& transcript);

    Journal& m_journal;
    const BoardRecord& m_board;
    const StopRequest& m_stop;
    std::shared_ptr<CaseProcess> m_process = std::make_shared<CaseProcess>();
    std::optional<int> m_gpuMemoryGroup;
    std::optional<int> m_stageGroup;
};

} // namespace jetbench::agent
