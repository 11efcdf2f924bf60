#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <string>
#include <vector>

namespace runner {

inline std::int64_t monotonicNs()
{
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (now.tv_sec * 1000000000LL) + now.tv_nsec;
}

/// Writes the runner's records to the original standard output. All else that is printed goes to the log.
class Reporter {
public:
    explicit Reporter(std::int64_t originNs)
        : m_originNs(originNs), m_out(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w"))
    {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        m_steps.reserve(stepsPerRecord);
    }

    /// Allocates nothing, as long as the caller flushes when `isFull`.
    void step(std::int64_t startNs, std::int64_t endNs, std::int64_t copyNs)
    {
        m_steps.push_back({endNs, endNs - startNs, copyNs});
    }
    bool isFull() const { return m_steps.size() == stepsPerRecord; }

    void flushSteps()
    {
        if (m_steps.empty()) {
            return;
        }
        std::string gapsUs;
        std::string durationsNs;
        std::string copiesNs;
        auto previousUs = recordingUs(m_steps.front().endNs);
        for (const auto& step : m_steps) {
            const auto endUs = recordingUs(step.endNs);
            gapsUs.append(",").append(std::to_string(endUs - previousUs));
            durationsNs.append(",").append(std::to_string(step.durationNs));
            if (step.copyNs > 0) {
                copiesNs.append(",").append(std::to_string(step.copyNs));
            }
            previousUs = endUs;
        }
        write("steps", m_steps.front().endNs,
              "\"dt\":[" + gapsUs.substr(1) + "],\"ns\":[" + durationsNs.substr(1) + "]" +
                  (copiesNs.empty() ? "" : ",\"copy_ns\":[" + copiesNs.substr(1) + "]"));
        m_steps.clear();
    }

    void phase(const std::string& name)
    {
        flushSteps();
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        write("phase", monotonicNs(),
              "\"phase\":" + quoted(name) + ",\"disk_read_bytes\":" + std::to_string(usage.ru_inblock * 512LL));
    }

    void fact(const std::string& name, const std::string& json)
    {
        write("facts", monotonicNs(), quoted(name) + ":" + json);
    }

    void frames(std::int64_t count, std::int64_t missed)
    {
        write("facts", monotonicNs(),
              "\"frames\":" + std::to_string(count) + ",\"missed_frames\":" + std::to_string(missed));
    }

    /// `part` is "operators" or "kernels".
    void profileEntry(const std::string& part, const std::string& name, double stepMs, double stepCalls)
    {
        write(part, monotonicNs(),
              "\"name\":" + quoted(name) + ",\"ms\":" + std::to_string(stepMs) +
                  ",\"calls\":" + std::to_string(stepCalls));
    }

    void gpuMemory(std::int64_t allocatedBytes, std::int64_t reservedBytes, std::int64_t peakBytes)
    {
        write("gpu_memory", monotonicNs(),
              "\"allocated_kib\":" + std::to_string(allocatedBytes / 1024) + ",\"reserved_kib\":" +
                  std::to_string(reservedBytes / 1024) + ",\"peak_kib\":" + std::to_string(peakBytes / 1024));
    }

    void notice(const std::string& text)
    {
        write("notice", monotonicNs(), R"("problem":{"what":)" + quoted(text) + "}");
    }

    void error(const std::string& text)
    {
        flushSteps();
        // The cause is at the end of TorchScript's tracebacks, and at the start of all else.
        const auto cause = text.rfind("\nRuntimeError: ");
        write("error", monotonicNs(), "\"text\":" + quoted(cause == std::string::npos ? text : text.substr(cause + 1)));
    }

    /// Boards have no JSON library. Keeping to printable ASCII is enough for PyTorch's messages.
    static std::string quoted(const std::string& text)
    {
        std::string json = "\"";
        for (const char character : text) {
            if (character == '\n') {
                json += "\\n";
            } else if (character == '"' || character == '\\') {
                json += {'\\', character};
            } else {
                json += character >= ' ' && character <= '~' ? character : ' ';
            }
        }
        return json + '"';
    }

private:
    struct Step {
        std::int64_t endNs;
        std::int64_t durationNs;
        std::int64_t copyNs; ///< 0 where nothing is copied.
    };

    // A record of this many steps fits into a pipe's buffer, so writing it does not wait for the agent.
    static constexpr std::size_t stepsPerRecord = 4096;

    std::int64_t recordingUs(std::int64_t timeNs) const { return (timeNs - m_originNs) / 1000; }

    void write(const std::string& kind, std::int64_t timeNs, const std::string& fields)
    {
        const auto line =
            "{\"k\":" + quoted(kind) + ",\"t\":" + std::to_string(recordingUs(timeNs)) + "," + fields + "}\n";
        if (std::fputs(line.c_str(), m_out) < 0 || std::fflush(m_out) != 0) {
            _exit(1); // The agent is gone.
        }
    }

    std::int64_t m_originNs;
    std::FILE* m_out;
    std::vector<Step> m_steps;
};

} // namespace runner
