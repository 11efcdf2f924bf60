#include "agent/sensors/smi_process_memory.h"

#include "shared/base/text.h"

#include <ranges>

namespace jetbench::agent {
namespace {

constexpr auto toolName = "nvidia-smi's process list";
/// The list has no end mark, and an empty one prints nothing. So a process is gone when it has missed its turn.
constexpr auto longestSilence = period::slow * 8 / 5;

Problem noFigure()
{
    return {.what = "The GPU's memory is not recorded.",
            .because = "nvidia-smi gives no figure for the GPU, and none for its processes."};
}

} // namespace

SmiProcessMemory::SmiProcessMemory(SensorHub& hub, const Path& tool, const std::string& gpuOption)
    : m_hub(hub),
      m_process(std::in_place, Command{{tool, "--query-compute-apps=pid,used_memory", "--format=csv,noheader,nounits",
                                        gpuOption, "-lms", std::to_string(period::slow.count())}})
{
    m_hub.noteTool(toolName, m_process->id());
}

Reading SmiProcessMemory::totalMib()
{
    const auto onLine = [this](std::string_view line) { takeLine(line); };
    if (m_process && m_process->poll({}, onLine, onLine)) {
        m_process.reset();
        m_hub.noteTool(toolName, 0);
        m_hub.reportMissing("gpu.memory", noFigure());
    }
    const auto now = Clock::now();
    std::erase_if(m_useById, [&](const auto& entry) { return now - entry.second.listedAt > longestSilence; });
    if (!m_process || (m_useById.empty() && now - m_start <= longestSilence)) {
        return std::nullopt;
    }
    std::int64_t sumMib = 0;
    for (const auto& use : std::views::values(m_useById)) {
        if (!use.mib) {
            m_hub.reportMissing("gpu.memory", noFigure());
            return std::nullopt;
        }
        sumMib += *use.mib;
    }
    return sumMib;
}

void SmiProcessMemory::takeLine(std::string_view line)
{
    const auto cells = split(line, ",");
    if (const auto id = cells.size() == 2 ? leadingNumber<pid_t>(cells[0]) : std::nullopt) {
        m_useById[*id] = {leadingNumber<std::int64_t>(cells[1]), Clock::now()};
    }
}

} // namespace jetbench::agent
