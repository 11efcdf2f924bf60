#include "agent/supervisor/case_execution.h"

#include "agent/supervisor/diagnosis.h"
#include "agent/supervisor/printed_steps.h"
#include "shared/base/text.h"

#include <array>
#include <csignal>

namespace jetbench::agent {
namespace {

constexpr Seconds graceToFinishStep{1.5};
constexpr std::size_t longestError = 2000;

/// Since boot, for lack of memory. Kernels before 4.13 do not count them.
Reading kernelsKills()
{
    return numberAfterKey(readFile("/proc/vmstat").value_or(""), "oom_kill ");
}

} // namespace

CaseExecutor::CaseExecutor(Journal& journal, const BoardRecord& board, const StopRequest& stop)
    : m_journal(journal), m_board(board), m_stop(stop)
{
}

CaseEndRecord CaseExecutor::execute(const Command& command, const Case& benchmark)
{
    m_journal.add(PhaseRecord{std::string(phase::processStart)});
    return inProcess(command, [&](Process& process) {
        return benchmark.isCommand() ? superviseCommand(process, benchmark) : superviseRunner(process, benchmark);
    });
}

CaseEndRecord CaseExecutor::executeTool(const Command& command, Seconds patience, const LineHandler& onLine,
                                        std::string_view stepSign)
{
    return inProcess(command, [&](Process& process) {
        Transcript transcript{CaseLog(m_journal)};
        const auto take = [&](std::string_view line) {
            !stepSign.empty() && contains(line, stepSign) ? onLine(line) : onLine(transcript.log.take(line));
        };
        return supervise(process, transcript, take, take, [&] {
            onLine({});
            return overdue(transcript, patience);
        });
    });
}

std::optional<CaseEndRecord> CaseExecutor::overdue(const Transcript& transcript, Seconds patience)
{
    if (Clock::now() - transcript.lastRecordTime <= patience) {
        return std::nullopt;
    }
    return CaseEndRecord{std::string(status::failed),
                         noProgressProblem(patience, transcript.log.lastLines(linesQuoted))};
}

CaseEndRecord CaseExecutor::inProcess(const Command& command, const std::function<CaseEndRecord(Process&)>& watch)
{
    CaseEndRecord end;
    const auto killsBefore = kernelsKills();
    try {
        Process process(command);
        m_process->peakRssKib = 0;
        m_process->id = process.id();
        end = watch(process);
    } catch (const std::exception& error) {
        end = {.status = std::string(status::failed), .problem = problemOf(error)};
    }
    m_process->id = 0;
    if (const auto kills = kernelsKills(); kills && killsBefore) {
        end.oomKills = *kills - *killsBefore;
    }
    if (m_gpuMemoryGroup) {
        m_journal.addSamples(*m_gpuMemoryGroup, m_journal.clock().nowUs(), std::array<Reading, 2>()); // Ends the trace.
    }
    return end;
}

CaseEndRecord CaseExecutor::superviseRunner(Process& process, const Case& benchmark)
{
    m_journal.add(PhaseRecord{std::string(phase::libraryLoad), 0});
    Transcript transcript{CaseLog(m_journal)};
    return supervise(
        process, transcript, [&](std::string_view line) { takeRecord(line, transcript); },
        [&](std::string_view line) { transcript.log.take(line); },
        [&] { return overdue(transcript, Seconds(benchmark.timeoutS)); });
}

CaseEndRecord CaseExecutor::superviseCommand(Process& process, const Case& benchmark)
{
    const auto start = Clock::now();
    Transcript transcript{CaseLog(m_journal)};
    PrintedSteps steps(benchmark, m_journal, m_stageGroup);
    const auto onLine = [&](std::string_view line) { steps.take(transcript.log.take(line)); };
    auto end = supervise(process, transcript, onLine, onLine, [&] {
        steps.flush();
        return Clock::now() - start < Seconds(benchmark.durationS)
                   ? std::nullopt
                   : std::optional(CaseEndRecord{std::string(status::ok)});
    });
    steps.flush();
    if (end.status == status::unavailable) {
        end.status = status::failed; // The user asked for this very command.
    }
    return end;
}

CaseEndRecord CaseExecutor::supervise(Process& process, Transcript& transcript, const LineHandler& onOutput,
                                      const LineHandler& onError, const Interrupter& interrupter)
{
    std::optional<CaseEndRecord> interruption;
    Clock::time_point interruptionTime;
    std::optional<Exit> exit;
    while (!(exit = process.poll(stopPollPeriod, onOutput, onError))) {
        transcript.log.catchUp();
        const auto own = interrupter();
        if (!interruption && (own || m_stop.isRequested())) {
            interruption = own.value_or(stoppedEnd());
            interruptionTime = Clock::now();
            process.signalGroup(SIGTERM);
        } else if (interruption && Clock::now() - interruptionTime > graceToFinishStep) {
            process.signalGroup(SIGKILL);
        }
    }
    transcript.log.finish();

    auto end = interruption.value_or(CaseEndRecord{std::string(status::ok)});
    if (!interruption && !exit->succeeded()) {
        end = diagnose(
            {*exit, transcript.error, transcript.log.lastLines(linesQuoted), transcript.log.lastLines(SIZE_MAX)},
            m_board);
    }
    end.peakRssKib = std::max(exit->peakRssKib, m_process->peakRssKib.load());
    return end;
}

void CaseExecutor::takeRecord(std::string_view line, Transcript& transcript)
{
    transcript.lastRecordTime = Clock::now();
    // Steps come by the hundred thousand, and are passed on unparsed.
    if (line.starts_with(R"({"k":"steps",)") && line.ends_with('}')) {
        m_journal.addText(line);
        return;
    }
    const auto record = Json::parse(line, nullptr, false);
    const auto kind = record.is_object() ? record.value("k", "") : "";
    if (kind == PhaseRecord::kind || kind == FactsRecord::kind || kind == NoticeRecord::kind) {
        m_journal.addText(line);
    } else if (kind == "gpu_memory") {
        takeGpuMemory(record, transcript);
    } else if (kind == "error") {
        const auto text = record.value("text", "");
        transcript.error = text.substr(0, longestError);
    } else {
        transcript.log.take(line); // A library printed before the runner could take its output aside.
    }
}

void CaseExecutor::takeGpuMemory(const Json& record, Transcript& transcript)
{
    if (!m_gpuMemoryGroup) {
        m_gpuMemoryGroup = m_journal.declare({{"case.gpu_allocated", "MiB", 1024}, {"case.gpu_reserved", "MiB", 1024}});
    }
    const auto number = [&](const char* field) { return record.at(field).get<std::int64_t>(); };
    m_journal.addSamples(*m_gpuMemoryGroup, number("t"),
                         std::array<Reading, 2>{number("allocated_kib"), number("reserved_kib")});
    if (const auto peakKib = number("peak_kib"); peakKib > transcript.peakGpuKib) {
        transcript.peakGpuKib = peakKib;
        m_journal.add(FactsRecord{.peakGpuKib = peakKib});
    }
}

} // namespace jetbench::agent
