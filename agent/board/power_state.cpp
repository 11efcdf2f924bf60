#include "agent/board/power_state.h"

#include "agent/board/devices.h"
#include "shared/base/text.h"

#include <algorithm>
#include <map>

namespace jetbench::agent {
namespace {

constexpr double khzPerMhz = 1e3;
constexpr double hzPerMhz = 1e6;

struct NvpmodelConfig {
    std::vector<PowerMode> modes;
    std::optional<int> defaultId;
    std::map<int, std::int64_t> emcCapHzById;
};

/// People add modes of their own, so the file is the only authority.
NvpmodelConfig readConfig(const BoardTree& tree)
{
    NvpmodelConfig config;
    const auto text = tree.text("etc/nvpmodel.conf").value_or("");
    for (auto line : split(text, "\n")) {
        line = line.substr(0, line.find('#')); // The comments hold sample headers.
        const auto words = split(line, "<> \t");
        const auto number = [&](std::string_view key) {
            return leadingNumber<int>(textAfter(line, key, "").value_or(""));
        };
        if (words.empty()) {
            continue;
        }
        if (const auto id = number("ID="); words[0] == "POWER_MODEL" && id) {
            config.modes.push_back({*id, std::string(textAfter(line, "NAME=", " \t>").value_or(""))});
        } else if (words[0] == "PM_CONFIG") {
            config.defaultId = number("DEFAULT=");
        } else if (words.size() == 3 && words[1] == "TPC_PG_MASK" && !config.modes.empty()) {
            config.modes.back().gpuMask = leadingNumber<int>(words[2]);
        } else if (words.size() == 3 && words[0] == "EMC" && words[1] == "MAX_FREQ" && !config.modes.empty()) {
            config.emcCapHzById[config.modes.back().id] = leadingNumber<std::int64_t>(words[2]).value_or(0);
        }
    }
    return config;
}

/// Zero and -1 stand for "no cap".
std::optional<double> mhzOf(std::optional<std::int64_t> rate, double perMhz)
{
    return rate > 0 ? std::optional(static_cast<double>(rate.value_or(0)) / perMhz) : std::nullopt;
}

ClockLimits devfreqLimits(std::string name, const Path& folder)
{
    ClockLimits limits{std::move(name), mhzOf(readNumber(folder / "min_freq"), hzPerMhz),
                       mhzOf(readNumber(folder / "max_freq"), hzPerMhz)};
    const auto steps = readFile(folder / "available_frequencies").value_or("");
    for (const auto step : split(steps, " ")) {
        limits.hardwareMaxMhz = std::max(limits.hardwareMaxMhz, mhzOf(leadingNumber<std::int64_t>(step), hzPerMhz));
    }
    return limits;
}

ClockLimits emcLimits(const BoardTree& tree, std::optional<std::int64_t> configuredCapHz)
{
    auto limits = devfreqLimits("emc", tree.path("sys/class/devfreq/bwmgr"));
    for (const auto capHz : {tree.number("sys/kernel/nvpmodel_clk_cap/emc"), configuredCapHz}) {
        limits.maxMhz = limits.maxMhz ? limits.maxMhz : mhzOf(capHz, hzPerMhz);
    }
    return limits;
}

} // namespace

PowerState::PowerState(const BoardTree& tree)
{
    auto config = readConfig(tree);
    modes = config.modes;
    const auto status = tree.text("var/lib/nvpmodel/status").value_or("");
    const auto storedId = leadingNumber<int>(textAfter(status, "pmode:", "").value_or(""));
    if (const auto id = storedId ? storedId : config.defaultId) {
        mode = findMode(std::to_string(*id)).value_or(PowerMode{*id, std::to_string(*id)});
    }

    const auto online = tree.text(onlineCoresFile).value_or("");
    for (const auto& core : tree.find(coreFolders)) {
        const auto mhz = [&](const char* file) { return mhzOf(readNumber(core / "cpufreq" / file), khzPerMhz); };
        if (isCoreOnline(online, core)) {
            clocks.push_back(
                {core.filename(), mhz("scaling_min_freq"), mhz("scaling_max_freq"), mhz("cpuinfo_max_freq")});
        }
    }
    const auto isUnknown = [](const ClockLimits& limits) { return !limits.maxMhz; };
    std::erase_if(clocks, isUnknown);
    if (const auto gpu = findGpuDevfreq(tree)) {
        clocks.push_back(devfreqLimits("gpu", *gpu));
        areClocksPinned = std::ranges::all_of(clocks, &ClockLimits::isPinned);
    }
    clocks.push_back(emcLimits(tree, mode ? config.emcCapHzById[mode->id] : 0));
    std::erase_if(clocks, isUnknown);
}

std::optional<PowerMode> PowerState::findMode(std::string_view wanted) const
{
    const auto name = lowerCase(trimmed(wanted));
    const auto found = std::ranges::find_if(modes, [&](const PowerMode& candidate) {
        return name == std::to_string(candidate.id) || name == lowerCase(candidate.name) ||
               "mode_" + name == lowerCase(candidate.name);
    });
    return found == modes.end() ? std::nullopt : std::optional(*found);
}

} // namespace jetbench::agent
