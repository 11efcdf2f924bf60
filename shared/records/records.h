#pragma once

// The records of a run, as docs/recording-format.md describes them. Samples and steps, the two bulky kinds,
// have no struct: they go straight from text to columns.

#include "shared/base/problem.h"
#include "shared/plan/plan.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jetbench {

inline constexpr int recordingFormatVersion = 1;
inline constexpr std::string_view recordingFormatName = "jetbench";
inline constexpr std::string_view samplesKind = "samples";
inline constexpr std::string_view stepsKind = "steps";
inline constexpr std::string_view aliveKind = "alive";

namespace phase {
inline constexpr std::string_view processStart = "process-start";
inline constexpr std::string_view libraryLoad = "library-load";
inline constexpr std::string_view firstStep = "first-step";
inline constexpr std::string_view measured = "measured";
} // namespace phase

namespace status {
inline constexpr std::string_view ok = "ok";
inline constexpr std::string_view unavailable = "unavailable";
inline constexpr std::string_view failed = "failed";
inline constexpr std::string_view cancelled = "cancelled";
// A live view has two more; no record or report holds them.
inline constexpr std::string_view waiting = "waiting";
inline constexpr std::string_view running = "running";
} // namespace status

struct HeaderRecord {
    static constexpr std::string_view kind = "header";

    std::string format{recordingFormatName};
    int version = recordingFormatVersion;
    std::string runId;
    std::string agentVersion;
    std::optional<std::string> sysroot;
    Plan plan;

    static void fields(auto& self, auto&& field)
    {
        field("format", self.format);
        field("version", self.version);
        field("run", self.runId);
        field("agent_version", self.agentVersion);
        field("sysroot", self.sysroot);
        field("plan", self.plan);
    }
};

struct BoardRecord {
    static constexpr std::string_view kind = "board";

    std::optional<std::string> model;
    std::optional<std::string> hostname;
    std::optional<std::string> architecture;
    std::optional<std::string> system;
    std::optional<std::string> kernel;
    std::optional<std::string> l4t;
    std::optional<std::string> gpu;
    std::optional<int> cpuCount;
    std::optional<std::int64_t> ramMib;
    bool isJetson = false;

    static void fields(auto& self, auto&& field)
    {
        field("model", self.model);
        field("hostname", self.hostname);
        field("architecture", self.architecture);
        field("system", self.system);
        field("kernel", self.kernel);
        field("l4t", self.l4t);
        field("gpu", self.gpu);
        field("cpus", self.cpuCount);
        field("ram_mib", self.ramMib);
        field("jetson", self.isJetson);
    }
};

/// One sample of one channel, in the channel's counts. Missing is never zero.
using Reading = std::optional<std::int64_t>;

struct ChannelDeclaration {
    std::string name;
    std::string unit;
    std::int64_t countsPerUnit = 1; ///< Samples are integers: 1024 for a channel in MiB that is sent as KiB.

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("unit", self.unit);
        field("per_unit", self.countsPerUnit);
    }
};

/// Channels that are sampled together. Groups are numbered from 0 in the order of these records.
struct ChannelsRecord {
    static constexpr std::string_view kind = "channels";

    int group = 0;
    std::vector<ChannelDeclaration> channels;

    static void fields(auto& self, auto&& field)
    {
        field("group", self.group);
        field("channels", self.channels);
    }
};

/// Why the board cannot fill a channel.
struct MissingRecord {
    static constexpr std::string_view kind = "missing";

    std::string channel;
    Problem problem;

    static void fields(auto& self, auto&& field)
    {
        field("channel", self.channel);
        field("problem", self.problem);
    }
};

/// What the agent does between cases. A record with the same stage as the last one only renews the text.
struct StageRecord {
    static constexpr std::string_view kind = "stage";

    std::string stage;
    std::string text;

    static void fields(auto& self, auto&& field)
    {
        field("stage", self.stage);
        field("text", self.text);
    }
};

struct RunnerBuildCost {
    double durationS = 0;
    double peakMib = 0;

    static void fields(auto& self, auto&& field)
    {
        field("duration_s", self.durationS);
        field("peak_mib", self.peakMib);
    }
};

struct PyTorchRecord {
    static constexpr std::string_view kind = "pytorch";

    std::string version;
    std::string libraryFolder;
    std::optional<std::string> python;
    std::string compiler;
    std::string standard;
    bool hasCxx11Abi = true;
    bool hasCuda = false;
    bool usesCudaHeaders = false;
    bool readsGpuAllocator = false;
    std::optional<RunnerBuildCost> build; ///< Unset where the cached runner served.

    static void fields(auto& self, auto&& field)
    {
        field("version", self.version);
        field("libraries", self.libraryFolder);
        field("python", self.python);
        field("compiler", self.compiler);
        field("standard", self.standard);
        field("cxx11_abi", self.hasCxx11Abi);
        field("cuda", self.hasCuda);
        field("cuda_headers", self.usesCudaHeaders);
        field("gpu_allocator", self.readsGpuAllocator);
        field("runner_build", self.build);
    }
};

/// One repeat of a case begins. Phases, steps and facts belong to it until its CaseEndRecord.
struct CaseRecord {
    static constexpr std::string_view kind = "case";

    std::string caseId;
    int repeat = 0;

    static void fields(auto& self, auto&& field)
    {
        field("case", self.caseId);
        field("repeat", self.repeat);
    }
};

struct PhaseRecord {
    static constexpr std::string_view kind = "phase";

    std::string phase;
    std::optional<std::int64_t> diskReadBytes; ///< Read by the case's process before this phase began.

    static void fields(auto& self, auto&& field)
    {
        field("phase", self.phase);
        field("disk_read_bytes", self.diskReadBytes);
    }
};

/// What a runner learns as it goes. Each record adds to the ones before.
struct FactsRecord {
    static constexpr std::string_view kind = "facts";

    std::optional<std::string> timing;
    std::optional<std::int64_t> parameters;
    std::optional<int> threads;
    std::optional<double> firstLoss;
    std::optional<double> lastLoss;
    std::optional<std::int64_t> peakGpuKib;

    static void fields(auto& self, auto&& field)
    {
        field("timing", self.timing);
        field("parameters", self.parameters);
        field("threads", self.threads);
        field("first_loss", self.firstLoss);
        field("last_loss", self.lastLoss);
        field("peak_gpu_kib", self.peakGpuKib);
    }
};

struct LogRecord {
    static constexpr std::string_view kind = "log";

    std::string text;

    static void fields(auto& self, auto&& field) { field("text", self.text); }
};

struct CaseEndRecord {
    static constexpr std::string_view kind = "case_end";

    std::string status;
    std::optional<Problem> problem;
    std::optional<std::int64_t> peakRssKib;

    static void fields(auto& self, auto&& field)
    {
        field("status", self.status);
        field("problem", self.problem);
        field("peak_rss_kib", self.peakRssKib);
    }
};

struct EndRecord {
    static constexpr std::string_view kind = "end";

    bool wasStopped = false;
    std::optional<double> agentCpuPercent;
    std::optional<double> agentRssMib;

    static void fields(auto& self, auto&& field)
    {
        field("stopped", self.wasStopped);
        field("agent_cpu_percent", self.agentCpuPercent);
        field("agent_rss_mib", self.agentRssMib);
    }
};

/// Added by the workstation, whose clock is trusted where a board's is not.
struct WorkstationRecord {
    static constexpr std::string_view kind = "workstation";

    std::optional<std::string> date; ///< ISO 8601, with the offset from UTC.
    std::optional<std::string> boardName;

    static void fields(auto& self, auto&& field)
    {
        field("date", self.date);
        field("board", self.boardName);
    }
};

/// Added by the workstation where it had to connect again.
struct LinkLostRecord {
    static constexpr std::string_view kind = "link_lost";

    Problem problem;

    static void fields(auto& self, auto&& field) { field("problem", self.problem); }
};

} // namespace jetbench
