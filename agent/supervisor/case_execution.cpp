#include "agent/supervisor/case_execution.h"

#include "agent/sensors/case_memory.h"
#include "agent/supervisor/diagnosis.h"
#include "shared/base/text.h"

#include <cmath>
#include <csignal>

namespace jetbench::agent {
namespace {

constexpr Seconds graceToFinishStep{1.5};
constexpr int mostLogLines = 1000;
constexpr std::size_t longestLogLine = 2000;
constexpr std::size_t logLinesInProblem = 3;

Command runnerCommand(const Path& runner, const Case& benchmark, const RunClock& clock)
{
    const auto ns = [](double seconds) { return std::to_string(std::llround(seconds * 1e9)); };
    return {{runner, "model=" + benchmark.model, "device=" + std::string(nameOf(benchmark.target.device)),
             "precision=" + std::string(nameOf(benchmark.target.precision)),
             "mode=" + std::string(nameOf(benchmark.mode)), "batch=" + std::to_string(benchmark.batch),
             "threads=" + std::to_string(benchmark.threads.value_or(0)),
             "warmup_steps=" + std::to_string(benchmark.warmupSteps), "warmup_ns=" + ns(benchmark.warmupS),
             "duration_ns=" + ns(benchmark.durationS), "origin_ns=" + std::to_string(clock.originNs())},
            {{"CUDA_DEVICE_ORDER", "PCI_BUS_ID"}}}; // nvidia-smi's order, so that the sampled GPU is the one in use.
}

} // namespace

CaseExecutor::CaseExecutor(Journal& journal, const BoardRecord& board, const StopRequest& stop)
    : m_journal(journal), m_board(board), m_stop(stop)
{
}

Sensor CaseExecutor::memorySensor() const
{
    return caseMemorySensor(m_processId);
}

CaseEndRecord CaseExecutor::execute(const Path& runner, const Case& benchmark)
{
    CaseEndRecord end;
    try {
        m_journal.add(PhaseRecord{std::string(phase::processStart)});
        Process process(runnerCommand(runner, benchmark, m_journal.clock()));
        m_journal.add(PhaseRecord{std::string(phase::libraryLoad), 0});
        *m_processId = process.id();
        end = supervise(process, benchmark);
    } catch (const std::exception& error) {
        end = {.status = std::string(status::failed), .problem = problemOf(error)};
    }
    *m_processId = 0;
    if (m_gpuMemoryGroup) {
        m_journal.addSamples(*m_gpuMemoryGroup, m_journal.clock().nowUs(), std::array<Reading, 2>()); // Ends the trace.
    }
    return end;
}

CaseEndRecord CaseExecutor::supervise(Process& process, const Case& benchmark)
{
    Transcript transcript;
    std::optional<CaseEndRecord> interruption;
    Clock::time_point interruptionTime;
    const auto interrupt = [&](std::string_view status, Problem problem) {
        interruption = {.status = std::string(status), .problem = std::move(problem)};
        interruptionTime = Clock::now();
        process.signalGroup(SIGTERM);
    };

    std::optional<Exit> exit;
    while (!(exit = process.poll(
                 stopPollPeriod, [&](std::string_view line) { takeRecord(line, transcript); },
                 [&](std::string_view line) { takeLogLine(line, transcript); }))) {
        if (interruption) {
            if (Clock::now() - interruptionTime > graceToFinishStep) {
                process.signalGroup(SIGKILL);
            }
        } else if (m_stop.isRequested()) {
            interrupt(status::cancelled, {.what = "The run was stopped during this case."});
        } else if (Clock::now() - transcript.lastRecordTime > Seconds(benchmark.timeoutS)) {
            interrupt(status::failed,
                      {.what = "The case made no progress for " + formatFixed(benchmark.timeoutS, 0) + " s.",
                       .remedy = "If one step may take that long, raise timeout_s in a plan."});
        }
    }

    CaseEndRecord end{.status = std::string(status::ok)};
    if (interruption) {
        end = *interruption;
    } else if (!exit->succeeded()) {
        const auto& lines = transcript.lastLogLines;
        end = diagnose({*exit, transcript.error, joinNonEmpty({lines.begin(), lines.end()}, "\n")}, m_board);
    }
    end.peakRssKib = exit->peakRssKib;
    return end;
}

void CaseExecutor::takeRecord(std::string_view line, Transcript& transcript)
{
    transcript.lastRecordTime = Clock::now();
    // Steps come by the hundred thousand, and are passed on unparsed.
    if (line.starts_with(R"({"k":"steps",)")) {
        m_journal.addText(line);
        return;
    }
    const auto record = Json::parse(line, nullptr, false);
    const auto kind = record.is_object() ? record.value("k", "") : "";
    if (kind == PhaseRecord::kind || kind == FactsRecord::kind) {
        m_journal.addText(line);
    } else if (kind == "gpu_memory") {
        takeGpuMemory(record, transcript);
    } else if (kind == "error") {
        const auto text = record.value("text", "");
        transcript.error = text.substr(0, longestLogLine);
    } else {
        takeLogLine(line, transcript); // A library printed before the runner could take its output aside.
    }
}

void CaseExecutor::takeLogLine(std::string_view line, Transcript& transcript)
{
    const std::string text(trimmed(line).substr(0, longestLogLine));
    if (text.empty()) {
        return;
    }
    transcript.lastLogLines.push_back(text);
    if (transcript.lastLogLines.size() > logLinesInProblem) {
        transcript.lastLogLines.pop_front();
    }
    if (transcript.logLines < mostLogLines) {
        ++transcript.logLines;
        m_journal.add(LogRecord{text});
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
