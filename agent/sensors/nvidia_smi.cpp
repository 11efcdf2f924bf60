#include "agent/sensors/smi_process_memory.h"
#include "shared/base/text.h"

#include <algorithm>
#include <cmath>

namespace jetbench::agent {
namespace {

struct Query {
    std::string field;
    ChannelDeclaration channel;
    double countsPerCell = 1;
    bool isKnown = true; ///< To this driver.
};

/// Whatever is not a number, such as "[N/A]", is missing.
Reading readingOf(std::string_view cell, const Query& query)
{
    if (cell == "Active" || cell == "Not Active") {
        return cell == "Active" ? 1 : 0;
    }
    const auto value = leadingNumber<double>(cell);
    return value ? Reading(std::llround(*value * query.countsPerCell)) : std::nullopt;
}

/// The GPU that runners will take as their first.
std::string gpuOption()
{
    const auto visible = environmentVariable("CUDA_VISIBLE_DEVICES").value_or("0");
    return "--id=" + visible.substr(0, visible.find(','));
}

/// One long-lived nvidia-smi, since starting it costs far more than a sample.
class SmiStream {
public:
    SmiStream(SensorHub& hub, Path tool, std::vector<Query> queries)
        : m_hub(hub), m_tool(std::move(tool)), m_queries(std::move(queries))
    {
        start();
    }

    bool read(std::span<Reading> readings)
    {
        bool hasRow = false;
        const auto onLine = [&](std::string_view line) { hasRow = readRow(line, readings) || hasRow; };
        if (m_process && m_process->poll({}, onLine, onLine)) {
            m_process.reset();
            m_hub.noteTool(m_tool, 0);
            takeEnd();
        }
        for (std::size_t index = 0; hasRow && index < m_queries.size(); ++index) {
            if (!readings[index]) {
                readings[index] = withoutFigure(m_queries[index]);
            }
        }
        return hasRow;
    }

private:
    Reading withoutFigure(const Query& query)
    {
        const auto& name = query.channel.name;
        if (name == "gpu.memory") {
            if (!m_processMemory) {
                m_processMemory.emplace(m_hub, m_tool, gpuOption());
            }
            return m_processMemory->totalMib();
        }
        if (!name.starts_with("fan.") && !name.starts_with("throttle.")) { // Many cards have none.
            m_hub.reportMissing(name, {.what = "The sensor " + name + " is not recorded.",
                                       .because = "nvidia-smi gives no figure for " + query.field + "."});
        }
        return std::nullopt;
    }

    void start()
    {
        std::string fields = "index";
        for (const auto& query : m_queries) {
            fields += query.isKnown ? ',' + query.field : "";
        }
        m_process.emplace(Command{{m_tool, "--query-gpu=" + fields, "--format=csv,noheader,nounits", gpuOption(),
                                   "-lms", std::to_string(period::normal.count())}});
        m_hub.noteTool(m_tool, m_process->id());
    }

    void takeEnd()
    {
        // One field that the driver does not know fails the whole query.
        const auto refused = std::ranges::find_if(m_queries, [&](const Query& query) {
            return query.isKnown && contains(m_complaint, inQuotes(query.field));
        });
        if (refused != m_queries.end()) {
            refused->isKnown = false;
            m_complaint.clear();
            start();
            return;
        }
        for (const auto& query : m_queries) {
            m_hub.reportMissing(query.channel.name, {.what = "The GPU is not recorded.",
                                                     .because = asSentence("nvidia-smi ended: " + m_complaint),
                                                     .remedy = "Check that the NVIDIA driver is loaded."});
        }
    }

    bool readRow(std::string_view line, std::span<Reading> readings)
    {
        const auto cells = split(line, ",");
        if (std::ssize(cells) != 1 + std::ranges::count(m_queries, true, &Query::isKnown) ||
            !leadingNumber<int>(cells.front())) {
            m_complaint = m_complaint.empty() ? trimmed(line) : m_complaint;
            return false;
        }
        auto cell = cells.begin();
        for (std::size_t index = 0; index < m_queries.size(); ++index) {
            readings[index] = m_queries[index].isKnown ? readingOf(*++cell, m_queries[index]) : std::nullopt;
        }
        return true;
    }

    SensorHub& m_hub;
    Path m_tool;
    std::vector<Query> m_queries;
    std::optional<Process> m_process;
    std::optional<SmiProcessMemory> m_processMemory;
    std::string m_complaint;
};

std::vector<Query> queriesFor(bool isThor)
{
    std::vector<Query> queries{{"utilization.gpu", {"gpu.load", "%"}}, {"memory.used", {"gpu.memory", "MiB"}}};
    if (!isThor) {
        queries.insert(queries.end(), {{"clocks.sm", {"gpu.clock", "MHz"}},
                                       {"clocks.mem", {"emc.clock", "MHz"}},
                                       {"utilization.memory", {"emc.load", "%"}},
                                       {"temperature.gpu", {"temp.gpu", "C"}},
                                       {"power.draw", {"power.GPU", "mW"}, 1000},
                                       {"fan.speed", {"fan.gpu", "%"}},
                                       {"clocks_throttle_reasons.sw_power_cap", {"throttle.gpu-power", ""}},
                                       {"clocks_throttle_reasons.sw_thermal_slowdown", {"throttle.gpu-heat", ""}},
                                       {"clocks_throttle_reasons.hw_slowdown", {"throttle.gpu-hardware", ""}}});
    }
    return queries;
}

} // namespace

void findNvidiaSmi(SensorHub& hub)
{
    // Of the Jetsons only Thor has a working nvidia-smi; Orin's is a stub.
    const bool isThor = isPresent(hub.tree().path("sys/class/devfreq/gpu-gpc-0"));
    if (hub.has("gpu.load") || (hub.board().isJetson && !isThor)) {
        return;
    }
    const auto tool = hub.tree().tool("nvidia-smi");
    if (!tool) {
        const Problem problem{.what = "The GPU is not recorded.",
                              .because = isThor ? "Thor's load comes from nvidia-smi, which is not here."
                                                : "There is no Jetson GPU and no nvidia-smi here."};
        hub.reportMissing("gpu.load", problem);
        if (!isThor) {
            hub.reportMissing("gpu.clock", problem);
            hub.reportMissing("power.total", {.what = "Power is not recorded.", .because = problem.because});
        }
        return;
    }

    const auto queries = queriesFor(isThor);
    // Quicker than its rows come, so that none is lost. The stream itself reports what is missing.
    Sensor sensor{.period = period::normal / 2, .silence = Silence::Normal};
    for (const auto& query : queries) {
        sensor.channels.push_back(query.channel);
    }
    sensor.read = [stream = std::make_shared<SmiStream>(hub, *tool, queries)](std::span<Reading> readings) {
        return stream->read(readings);
    };
    hub.add(std::move(sensor));
}

} // namespace jetbench::agent
