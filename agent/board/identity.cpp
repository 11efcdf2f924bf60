#include "agent/board/identity.h"

#include "agent/sensors/sensor_file.h"
#include "shared/base/text.h"

#include <sys/utsname.h>

#include <algorithm>
#include <array>

namespace jetbench::agent {
namespace {

/// The value of the first line like "model name : VALUE".
std::optional<std::string> labelledValue(const std::optional<std::string>& text, std::string_view label)
{
    const auto content = text.value_or("");
    const auto value = trimmed(textAfter(textAfter(content, label, "\n").value_or(""), ":", "\n").value_or(""));
    return value.empty() ? std::nullopt : std::optional<std::string>(value);
}

std::optional<std::string> jetsonGpu(std::string_view compatible)
{
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> gpuBySoc{{
        {"tegra210", "Maxwell, compute capability 5.3"},
        {"tegra186", "Pascal, compute capability 6.2"},
        {"tegra194", "Volta, compute capability 7.2"},
        {"tegra234", "Ampere, compute capability 8.7"},
        {"tegra264", "Blackwell, compute capability 11.0"},
    }};
    const auto* found =
        std::ranges::find_if(gpuBySoc, [&](const auto& entry) { return contains(compatible, entry.first); });
    return found == gpuBySoc.end() ? std::nullopt : std::optional<std::string>(found->second);
}

std::optional<std::string> l4tVersion(const BoardTree& tree)
{
    const auto release = tree.text("etc/nv_tegra_release").value_or("");
    const auto major = textAfter(release, "# R", " ");
    const auto revision = textAfter(release, "REVISION: ", ",");
    return major && revision ? std::optional(std::string(*major) + "." + std::string(*revision)) : std::nullopt;
}

} // namespace

BoardRecord identifyBoard(const BoardTree& tree)
{
    BoardRecord board;
    const auto compatible = tree.text("proc/device-tree/compatible").value_or("");
    board.l4t = l4tVersion(tree);
    board.isJetson = contains(compatible, "nvidia,tegra") || board.l4t;
    board.model = tree.text("proc/device-tree/model");
    if (!board.model) {
        board.model = labelledValue(tree.text("proc/cpuinfo"), "model name");
    }
    board.gpu = jetsonGpu(compatible);
    if (const auto cards = tree.find("proc/driver/nvidia/gpus/*/information"); !board.gpu && !cards.empty()) {
        board.gpu = labelledValue(readFile(cards.front()), "Model");
    }
    board.hostname = tree.text("proc/sys/kernel/hostname");
    board.kernel = tree.text("proc/sys/kernel/osrelease");
    const auto release = tree.text("etc/os-release").value_or("");
    if (const auto name = textAfter(release, "PRETTY_NAME=\"", "\"")) {
        board.system = *name;
    }
    if (utsname names{}; uname(&names) == 0) {
        board.architecture = names.machine;
    }
    if (const auto stat = tree.text("proc/stat")) {
        const auto isCore = [](std::string_view line) { return line.starts_with("cpu") && !line.starts_with("cpu "); };
        board.cpuCount = static_cast<int>(std::ranges::count_if(split(*stat, "\n"), isCore));
    }
    if (const auto totalKib = numberAfterKey(tree.text("proc/meminfo").value_or(""), "MemTotal:")) {
        board.ramMib = *totalKib / 1024;
    }
    return board;
}

} // namespace jetbench::agent
