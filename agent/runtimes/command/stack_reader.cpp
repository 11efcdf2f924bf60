#include "agent/runtimes/command/stack_reader.h"

#include "agent/os/digest.h"
#include "agent/runtimes/environment/runner_sources.h"
#include "shared/base/text.h"

#include <fcntl.h>
#include <unistd.h>

namespace jetbench::agent {

StackReader::StackReader(RunJournal journal, Environment& environment) : m_journal(journal)
{
    const auto folder = agentFolder("runners") / ("sampler-" + hashName(runnerSourceText("command")));
    unpackRunner("command", folder);
    const auto given =
        environment.contains("PYTHONPATH") ? environment["PYTHONPATH"] : environmentVariable("PYTHONPATH").value_or("");
    environment["PYTHONPATH"] = joinNonEmpty({folder, given}, ":");
    environment["JETBENCH_STACKS"] = m_file.path();
}

void StackReader::read(bool isLast)
{
    const auto takeLine = [this](std::string_view line) {
        try {
            const auto json = Json::parse(line);
            take(json.get<StacksRecord>(), m_processes[json.at("process").get<std::string>()]);
        } catch (const std::exception& error) {
            tellOfDamage(error);
        }
    };
    std::string chunk(1U << 16U, '\0');
    const auto readBefore = m_readBytes;
    try {
        for (ssize_t count = 0; (count = pread(m_file.descriptor(), chunk.data(), chunk.size(), m_readBytes)) > 0;) {
            m_readBytes += count;
            m_lines.feed({chunk.data(), static_cast<std::size_t>(count)}, takeLine);
        }
    } catch (const std::exception& error) {
        m_lines = {};
        tellOfDamage(error);
    }
    if (m_readBytes > readBefore) { // What has been read gives its memory back.
        fallocate(m_file.descriptor(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, m_readBytes);
    }
    if (isLast && m_processes.empty()) {
        m_journal.add(NoticeRecord{
            {.what = "The profile is empty.",
             .because =
                 "The command did not start Python 3.6 or later, or its Python ignores PYTHONPATH, as with -I or -E.",
             .remedy = "For other programs, mark stages with NVTX, or use perf."}});
    }
}

void StackReader::tellOfDamage(const std::exception& error)
{
    if (!std::exchange(m_hasToldOfDamage, true)) {
        m_journal.add(NoticeRecord{{.what = "Some Python samples could not be read.", .because = error.what()}});
    }
}

void StackReader::take(const StacksRecord& sent, Numbers& numbers)
{
    StacksRecord record{.threads = sent.threads};
    for (auto count = sent.threads.size(); count > 0; --count) {
        numbers.threads.push_back(m_threadCount++);
    }
    for (auto call : sent.calls) {
        call.caller = call.caller ? numbers.calls.at(*call.caller) : std::nullopt;
        if (m_callCount == StacksRecord::mostCallsInRun) {
            numbers.calls.push_back(call.caller);
        } else {
            numbers.calls.emplace_back(m_callCount++);
            record.calls.push_back(std::move(call));
        }
    }
    const auto originUs = m_journal.journal.clock().originNs() / 1000;
    for (const auto& [timeUs, weightUs, thread, call] : sent.samples) {
        if (const auto number = numbers.calls.at(call); number && timeUs >= originUs && weightUs > 0) {
            record.samples.push_back({timeUs - originUs, weightUs, numbers.threads.at(thread), *number});
        }
    }
    m_journal.add(record);
}

} // namespace jetbench::agent
