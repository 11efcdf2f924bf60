#include "shared/analysis/readiness/board_facts.h"

#include "shared/analysis/readiness/idleness.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/run_request.h"
#include "shared/stats/agent_cost.h"

#include <set>

namespace jetbench {
namespace {

using Text = std::optional<std::string>;

/// Leaves out what is not known.
FactSection section(std::string title, const std::vector<std::pair<std::string, Text>>& candidates)
{
    FactSection result{std::move(title)};
    for (const auto& [label, value] : candidates) {
        if (value && !value->empty()) {
            result.facts.push_back({label, *value});
        }
    }
    return result;
}

std::string amount(std::optional<std::int64_t> mib, const std::string& after = "")
{
    if (!mib) {
        return {};
    }
    return (*mib >= 10'240 ? formatNumber(static_cast<double>(*mib) / 1024) + " GiB" : std::to_string(*mib) + " MiB") +
           after;
}

FactSection hardware(const Recording& recording)
{
    const auto& board = recording.board;
    const auto cores = board.cpuCount ? std::to_string(*board.cpuCount) + " cores online" : "";
    return section("Hardware",
                   {{"Board", board.model},
                    {"Module", board.module},
                    {"Sensor tree", recording.header.sysroot},
                    {"Processor", joinNonEmpty({board.architecture.value_or(""), cores}, ", ")},
                    {"GPU", board.gpu.value_or(board.isJetson ? "" : "none found")},
                    {"Memory", joinNonEmpty({amount(board.ramMib), amount(board.ramAvailableMib, " available")}, ", ")},
                    {"Disk", amount(board.diskFreeMib, " free")}});
}

FactSection software(const Recording& recording)
{
    const auto& board = recording.board;
    // Elsewhere these usually come inside Python packages, and their absence from the system means nothing.
    const std::string absent = board.isJetson && !recording.import ? "not installed" : "";
    return section("Software", {{"JetPack", board.jetpack},
                                {"L4T", board.l4t},
                                {"System", board.system},
                                {"Kernel", board.kernel},
                                {"CUDA", board.cuda.value_or(absent)},
                                {"cuDNN", board.cudnn.value_or(absent)},
                                {"TensorRT", board.tensorrt.value_or(absent)}});
}

std::string describeLimits(const ClockLimits& limits)
{
    const auto mhz = [](std::optional<double> value) { return formatFixed(value.value_or(0), 0); };
    const auto from = limits.minMhz ? mhz(limits.minMhz) + " to " : "up to ";
    const bool isCapped = limits.hardwareMaxMhz > limits.maxMhz.value_or(0) + 1;
    return (limits.isLocked() ? "" : from) + mhz(limits.maxMhz) + " MHz" +
           (isCapped ? " (of " + mhz(limits.hardwareMaxMhz) + ")" : "");
}

FactSection clocks(const BoardRecord& board)
{
    std::vector<std::string> otherModes;
    otherModes.reserve(board.powerModes.size());
    for (const auto& mode : board.powerModes) {
        otherModes.push_back(mode == board.powerMode ? "" : mode.name);
    }
    const std::string locking(labelOf(board.areClocksLocked.value_or(false) ? Clocks::Locked : Clocks::Free));
    return section("Power mode and clocks",
                   {{"Power mode",
                     board.powerMode ? board.powerMode->name + " (" + std::to_string(board.powerMode->id) + ")" : ""},
                    {"Other modes", joinNonEmpty(otherModes, ", ")},
                    {"Clocks", board.areClocksLocked ? locking : ""},
                    {"CPU", clockLimitsText(board, "cpu")},
                    {"GPU", clockLimitsText(board, "gpu")},
                    {"EMC", clockLimitsText(board, "emc")}});
}

std::string gpuArchitectures(std::string_view buildConfig)
{
    std::vector<std::string> names;
    for (const auto flag : split(textAfter(buildConfig, "NVCC architecture flags:", "\n").value_or(""), ";,")) {
        names.emplace_back(textAfter(flag, "code=", "").value_or(""));
    }
    return joinNonEmpty(names, " ");
}

FactSection pytorch(const std::optional<PyTorchRecord>& record)
{
    if (!record) {
        return {"PyTorch"};
    }
    const auto config = record->buildConfig.value_or("");
    const auto stated = [&](const std::string& name, std::string_view opening) {
        const auto value = textAfter(config, opening, " ,\n");
        return value ? name + std::string(*value) : "";
    };
    const auto cuda = record->hasCuda ? "CUDA" + stated(" ", "CUDA Runtime ") : "no CUDA";
    return section("PyTorch",
                   {{"Version", record->version},
                    {"Python", record->python},
                    {"Libraries", record->libraryFolder},
                    {"Built with", joinNonEmpty({cuda, stated("cuDNN ", "CuDNN "), stated("BLAS ", "BLAS_INFO="),
                                                 record->hasCxx11Abi ? "C++11 ABI" : "old C++ ABI"},
                                                ", ")},
                    {"GPU code for", gpuArchitectures(config)},
                    {"Compiler", record->compiler}});
}

FactSection environments(const Recording& recording)
{
    const auto found = recording.environments ? *recording.environments : EnvironmentsRecord();
    return section("Environments", {{"In use", recording.header.container},
                                    {"Pythons", joinNonEmpty(found.pythons, ", ")},
                                    {"Containers", joinNonEmpty(found.containers, ", ")},
                                    {"Images", joinNonEmpty(found.images, ", ")}});
}

FactSection loginShell(const Recording& recording)
{
    const auto login = recording.loginShell ? *recording.loginShell : LoginShellRecord();
    std::vector<std::pair<std::string, Text>> facts{{"Shell", login.shell}};
    facts.insert(facts.end(), login.variables.begin(), login.variables.end());
    if (login.otherVariables > 0) {
        facts.emplace_back("Other variables", std::to_string(login.otherVariables) + ", passed on and not recorded");
    }
    return section("Login shell", facts);
}

FactSection agent(const Recording& recording)
{
    const auto cost = agentCostOf(recording);
    return section("Measurement overhead",
                   {{"The agent", cost.useText()}, {"Read less often", joinNonEmpty(cost.slowedChannels, ", ")}});
}

std::set<std::string_view> statusesOn(Target target, const Results& results)
{
    std::set<std::string_view> statuses;
    for (const auto& outcome : results.cases) {
        if (outcome.settings.target == target && !outcome.settings.isCommand()) {
            statuses.insert(outcome.isComparable() ? status::ok : outcome.status);
        }
    }
    return statuses;
}

FactSection state(const Recording& recording, const Results& results)
{
    FactSection result{"Readiness"};
    for (const auto target : allTargets) {
        if (const auto statuses = statusesOn(target, results); !statuses.empty()) {
            result.facts.push_back(
                {target.label(), std::string(statuses.contains(status::ok) ? "runs" : *statuses.begin())});
        }
    }
    if (results.cases.empty() && !recording.import) {
        result.facts.push_back({"CPU and GPU", "not tried"});
    }
    if (const auto idleness = idlenessOf(recording); idleness.isIdle && !recording.import) {
        const auto load = [](const std::string& name, std::optional<double> percent) {
            return percent ? name + formatFixed(*percent, 0) + "%" : "";
        };
        result.facts.push_back(
            {"Idle", joinNonEmpty({*idleness.isIdle ? "yes" : "no", load("CPU ", idleness.cpuLoadPercent),
                                   load("GPU ", idleness.gpuLoadPercent)},
                                  ", ")});
    }
    return result;
}

} // namespace

std::string clockLimitsText(const BoardRecord& board, std::string_view prefix)
{
    std::vector<std::string> ranges;
    for (const auto& limits : board.clocks) {
        if (limits.name.starts_with(prefix) && limits.maxMhz &&
            std::ranges::count(ranges, describeLimits(limits)) == 0) {
            ranges.push_back(describeLimits(limits));
        }
    }
    return joinNonEmpty(ranges, "; ");
}

std::vector<FactSection> boardFacts(const Recording& recording, const Results& results)
{
    return {hardware(recording),        software(recording),     state(recording, results), clocks(recording.board),
            pytorch(recording.pytorch), environments(recording), loginShell(recording),     agent(recording)};
}

} // namespace jetbench
