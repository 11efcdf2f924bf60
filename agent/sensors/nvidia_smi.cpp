#include "agent/sensors/sensor.h"

#include "agent/system/process.h"
#include "shared/base/text.h"

#include <cmath>

namespace jetbench::agent {
namespace {

struct Query {
    std::string field;
    ChannelDeclaration channel;
};

/// One long-lived nvidia-smi, since starting it costs far more than a sample.
class SmiStream {
public:
    SmiStream(SensorHub& hub, const Command& command, std::vector<Query> queries)
        : m_hub(hub), m_queries(std::move(queries)), m_process(std::in_place, command)
    {
    }

    bool read(std::span<Reading> readings)
    {
        if (!m_process) {
            return false;
        }
        bool hasRow = false;
        const auto onLine = [&](std::string_view line) { hasRow = readRow(line, readings) || hasRow; };
        if (!m_process->poll(std::chrono::milliseconds(0), onLine, onLine)) {
            return hasRow;
        }
        m_process.reset();
        for (const auto& query : m_queries) {
            m_hub.reportMissing(query.channel.name, {.what = "The GPU is not recorded.",
                                                     .because = asSentence("nvidia-smi ended: " + m_complaint),
                                                     .remedy = "Check that the NVIDIA driver is loaded."});
        }
        return hasRow;
    }

private:
    bool readRow(std::string_view line, std::span<Reading> readings)
    {
        const auto cells = split(line, ",");
        if (cells.size() != m_queries.size() + 1 || !leadingNumber<int>(cells.front())) {
            m_complaint = m_complaint.empty() ? trimmed(line) : m_complaint;
            return false;
        }
        for (std::size_t index = 0; index < m_queries.size(); ++index) {
            const auto value = leadingNumber<double>(cells[index + 1]); // "[N/A]" and its kin stay missing.
            readings[index] = value ? Reading(std::llround(*value)) : std::nullopt;
        }
        return true;
    }

    SensorHub& m_hub;
    std::vector<Query> m_queries;
    std::optional<Process> m_process;
    std::string m_complaint;
};

} // namespace

void findNvidiaSmi(SensorHub& hub)
{
    // Of the Jetsons only Thor has a working nvidia-smi; Orin's is a stub.
    const bool isThor = isPresent(hub.tree().path("sys/class/devfreq/gpu-gpc-0"));
    if (hub.board().isJetson && !isThor) {
        return;
    }
    std::vector<Query> queries{{"utilization.gpu", {"gpu.load", "%"}}};
    if (!isThor) {
        queries.insert(queries.end(), {{"clocks.sm", {"gpu.clock", "MHz"}}, {"memory.used", {"gpu.memory", "MiB"}}});
    }
    const auto tool = hub.tree().tool("nvidia-smi");
    if (!tool) {
        for (const auto& query : queries) {
            hub.reportMissing(query.channel.name, {.what = "The GPU is not recorded.",
                                                   .because = "There is no Jetson GPU and no nvidia-smi here."});
        }
        return;
    }

    Sensor sensor{.period = period::fast};
    std::string fields = "index";
    for (const auto& query : queries) {
        fields += ',' + query.field;
        sensor.channels.push_back(query.channel);
    }
    // The GPU that runners will take as their first.
    const auto visible = environmentVariable("CUDA_VISIBLE_DEVICES").value_or("0");
    const Command command{{*tool, "--query-gpu=" + fields, "--format=csv,noheader,nounits",
                           "--id=" + visible.substr(0, visible.find(',')), "-lms",
                           std::to_string(period::normal.count())}};
    sensor.read = [stream = std::make_shared<SmiStream>(hub, command, queries)](std::span<Reading> readings) {
        return stream->read(readings);
    };
    hub.add(std::move(sensor));
}

} // namespace jetbench::agent
