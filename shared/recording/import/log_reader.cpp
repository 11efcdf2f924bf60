#include "shared/recording/import/log_reader.h"

#include "shared/base/text.h"
#include "shared/recording/import/program_output.h"
#include "shared/recording/import/trtexec_log.h"

namespace jetbench {

LogReader::LogReader(std::string name, std::optional<double> intervalMs)
    : m_name(std::move(name)), m_intervalMs(intervalMs), m_tegrastats(intervalMs), m_jtop(intervalMs)
{
    if (intervalMs && !(*intervalMs >= 1 && *intervalMs <= 3'600'000)) {
        throw badInput({.what = "The interval must be from 1 to 3600000 ms."});
    }
}

void LogReader::feed(std::string_view text)
{
    m_lines.feed(text, [this](std::string_view line) { takeLine(line); });
}

void LogReader::finish()
{
    takeLine(m_lines.unfinishedLine());
    const auto messages = m_messages.all();
    SensorLog sensors{.source = "messages", .board = {}};
    if (m_tegrastats.hasSamples()) {
        sensors = m_tegrastats.finish();
    } else if (m_jtop.hasHeader()) {
        sensors = m_jtop.finish();
    } else if (auto runs = runsInText()) {
        m_log = std::move(*runs);
        return;
    } else if (auto fields = readTegrastatsFields(split(m_text, "\r\n")); fields.table.rowCount() > 0) {
        sensors = std::move(fields);
    } else if (messages.empty()) {
        throw badInput(
            {.what = "It has no tegrastats sample in it, and no output of jtop, trtexec, DeepStream, "
                     "Ultralytics, YOLOv5 or llama-bench.",
             .because =
                 "No line has a field like \"RAM 1923/3964MB\", or a timing in the format of one of these tools."});
    }
    sensors.messages = messages;
    m_log = std::move(sensors);
}

void LogReader::writeRecording(const WriteLines& out) const
{
    std::visit([&](const auto& log) { log.writeRecording(m_name, out); }, m_log);
}

void LogReader::takeLine(std::string_view raw)
{
    constexpr std::size_t mostTextBytes = 256U << 20U;
    auto line = withoutTerminalCodes(raw);
    const auto time = journalTimeOf(line);
    const auto timeLength = time.size();
    if (timeLength > 0) {
        line.erase(timeLength, line.find(": ", timeLength) + 1 - timeLength);
    }
    m_tegrastats.takeLine(line);
    m_messages.take(line);
    if (m_tegrastats.hasSamples()) {
        return;
    }
    // Only DeepStream's lines lack a time of their own, and have a use for one.
    const auto text = std::string_view(line).substr(timeLength == 0 || contains(line, "PERF") ? 0 : timeLength + 1);
    for (const auto part : split(text, "\r")) {
        m_jtop.takeLine(part);
    }
    if (!m_jtop.hasHeader()) {
        m_text.append(text).append(raw.data() == m_lines.unfinishedLine().data() ? "" : "\n");
    }
    if (m_text.size() > mostTextBytes) {
        throw badInput({.what = "It is not a sensor log, and other logs have a size limit of 256 MiB."});
    }
}

std::optional<LoggedRuns> LogReader::runsInText() const
{
    // The other programs print TensorRT's messages too, but never trtexec's own.
    if (!contains(m_text, "&&&& ") && !contains(m_text, "GPU Compute")) {
        const auto lines = split(m_text, "\r\n");
        auto runs = readYoloOutput(lines);
        runs = runs ? runs : readDeepStreamOutput(lines, m_intervalMs);
        runs = runs ? runs : readLlamaBenchOutput(lines);
        if (runs) {
            runs->runs.front().second.messages = m_messages.all();
            return runs;
        }
    }
    const auto runs = isFromTrtexec(m_text) ? trtexecRunsIn(m_text) : std::vector<TrtexecRun>();
    const auto isTelling = [](const MarkerRecord& marker) { return marker.name != message::engineBuild; };
    // TensorRT's lines from another program may still hold a message that explains something.
    if (!isFromTrtexec(m_text) || (runs.empty() && std::ranges::any_of(m_messages.all(), isTelling))) {
        return std::nullopt;
    }
    return trtexecLogOf(m_name, runs, m_text);
}

} // namespace jetbench
