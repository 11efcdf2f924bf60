#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace runner {

inline std::int64_t monotonicNs()
{
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (now.tv_sec * 1000000000LL) + now.tv_nsec;
}

/// An error that the agent knows by its code.
struct RunnerError : std::runtime_error {
    RunnerError(const char* errorCode, const char* text) : std::runtime_error(text), code(errorCode) {}

    const char* code;
};

/// Writes the runner's records to the original standard output. All else that is printed goes to the log.
class Reporter {
public:
    explicit Reporter(std::int64_t originNs)
        : m_originNs(originNs), m_out(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w"))
    {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        m_steps.reserve(stepsPerRecord);
        m_line.reserve(64 * stepsPerRecord);
    }

    /// Allocates nothing, as long as the caller flushes when `isFull`.
    void step(std::int64_t startNs, std::int64_t endNs, std::int64_t copyNs)
    {
        m_steps.push_back({endNs, endNs - startNs, copyNs});
    }
    bool isFull() const { return m_steps.size() == stepsPerRecord; }

    /// Allocates nothing either.
    void flushSteps()
    {
        if (m_steps.empty()) {
            return;
        }
        m_line.assign(R"({"k":"steps","t":)");
        appendNumber(recordingUs(m_steps.front().endNs));
        appendList(R"(,"dt":)", [&](const Step& step) {
            return &step == m_steps.data() ? 0 : recordingUs(step.endNs) - recordingUs((&step - 1)->endNs);
        });
        appendList(R"(,"ns":)", [](const Step& step) { return step.durationNs; });
        if (m_steps.front().copyNs > 0) {
            appendList(R"(,"values":{"copy_ns":)", [](const Step& step) { return step.copyNs; });
            m_line.push_back('}');
        }
        send(m_line.append("}\n"));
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
        writeNumbers("facts", {{"frames", count}, {"missed_frames", missed}});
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
        writeNumbers("gpu_memory", {{"allocated_kib", allocatedBytes / 1024},
                                    {"reserved_kib", reservedBytes / 1024},
                                    {"peak_kib", peakBytes / 1024}});
    }

    /// The answer to a command.
    void done(std::int64_t steps, std::int64_t totalNs) { writeNumbers("done", {{"steps", steps}, {"ns", totalNs}}); }

    void notice(const std::string& text)
    {
        write("notice", monotonicNs(), R"("problem":{"what":)" + quoted(text) + "}");
    }

    void error(const std::string& text, const std::string& code = "")
    {
        flushSteps();
        // The cause is at the end of TorchScript's tracebacks, and at the start of all else.
        const auto cause = text.rfind("\nRuntimeError: ");
        write("error", monotonicNs(),
              "\"code\":" + quoted(code) +
                  ",\"text\":" + quoted(cause == std::string::npos ? text : text.substr(cause + 1)));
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

    /// Writes a number that is not negative so that it ends before `end`, and returns where it begins. std::to_string
    /// would take as long as all the rest of a step.
    static char* writeBefore(char* end, std::int64_t number)
    {
        auto rest = static_cast<std::uint64_t>(number);
        for (; rest >= 10; rest /= 10) {
            *--end = static_cast<char>('0' + (rest % 10));
        }
        *--end = static_cast<char>('0' + rest);
        return end;
    }

    void appendNumber(std::int64_t number)
    {
        char* end = m_digits.data() + m_digits.size();
        const char* first = writeBefore(end, number);
        m_line.append(first, end - first);
    }

    /// From the last step to the first, which spares counting each number's digits.
    template <typename NumberOf>
    void appendList(const char* field, NumberOf numberOf)
    {
        char* end = m_digits.data() + m_digits.size();
        char* first = end;
        for (const Step* step = m_steps.data() + m_steps.size(); step != m_steps.data();) {
            *--first = ',';
            first = writeBefore(first, numberOf(*--step));
        }
        m_line.append(field).append("[").append(first, end - first).back() = ']';
    }

    /// For what comes between steps, since it allocates nothing.
    void writeNumbers(const char* kind, std::initializer_list<std::pair<const char*, std::int64_t>> fields)
    {
        m_line.assign(R"({"k":")").append(kind).append(R"(","t":)");
        appendNumber(recordingUs(monotonicNs()));
        for (const auto& field : fields) {
            m_line.append(",\"").append(field.first).append("\":");
            appendNumber(field.second);
        }
        send(m_line.append("}\n"));
    }

    void write(const std::string& kind, std::int64_t timeNs, const std::string& fields)
    {
        send("{\"k\":" + quoted(kind) + ",\"t\":" + std::to_string(recordingUs(timeNs)) + "," + fields + "}\n");
    }

    void send(const std::string& line)
    {
        if (std::fwrite(line.data(), line.size(), 1, m_out) != 1 || std::fflush(m_out) != 0) {
            _exit(1); // The agent is gone.
        }
    }

    std::int64_t m_originNs;
    std::FILE* m_out;
    std::vector<Step> m_steps;
    std::string m_line;
    std::vector<char> m_digits = std::vector<char>(21 * stepsPerRecord); ///< Room for a list of the longest numbers.
};

} // namespace runner
