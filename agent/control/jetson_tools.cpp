#include "agent/control/jetson_tools.h"

#include "agent/board/power_state.h"
#include "agent/system/process.h"
#include "shared/base/text.h"

#include <algorithm>
#include <thread>

namespace jetbench::agent {
namespace {

/// Returns all that the tool printed. A stop does not end it: half a change is worse than a late one.
std::string runTool(const std::optional<Path>& tool, const std::string& name, std::vector<std::string> arguments)
{
    constexpr Seconds patience{60};
    if (!tool) {
        throw failed({.what = "The board has no " + name + "."});
    }
    arguments.insert(arguments.begin(), *tool);
    const auto result = runCommand({arguments, {{"LC_ALL", "C"}}}, [&](Seconds elapsed) { return elapsed < patience; });
    return result.errors + result.output + (result.exit ? "" : "It did not end within a minute.");
}

std::string runJetsonClocks(const BoardTree& tree, std::vector<std::string> arguments)
{
    return runTool(tree.tool("jetson_clocks"), "jetson_clocks", std::move(arguments));
}

std::string complaintOf(const std::string& tool, std::string_view output)
{
    const auto lines = split(output, "\n");
    return lines.empty() ? tool + " gave no reason."
                         : asSentence(tool + " said: " + std::string(lines.front().substr(0, 300)));
}

/// A governor takes a moment to act on new limits.
bool holdsSoon(const std::function<bool()>& condition)
{
    for (int attempt = 0; attempt < 10; ++attempt) {
        if (condition()) {
            return true;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return false;
}

/// The number is on the line after the name, between any warnings.
std::optional<int> queriedModeId(std::string_view output)
{
    const auto lines = split(textAfter(output, "NV Power Mode:", "").value_or(""), "\n");
    return lines.size() > 1 ? leadingNumber<int>(lines[1]) : std::nullopt;
}

} // namespace

RebootNeeded::RebootNeeded(const PowerMode& mode, std::string because)
    : Failure(Kind::Failed,
              {.what = "The power mode " + mode.name + " needs a reboot, and was not set.",
               .because = std::move(because),
               .remedy = "Run sudo nvpmodel -m " + std::to_string(mode.id) + " on the board, and reboot if it asks."})
{
}

void setPowerMode(const BoardTree& tree, int modeId)
{
    const auto mode = PowerState(tree).findMode(std::to_string(modeId));
    if (!mode) {
        throw failed({.what = "The board has no power mode " + std::to_string(modeId) + "."});
    }
    const auto tool = tree.tool("nvpmodel");
    const auto output = runTool(tool, "nvpmodel", {"-m", std::to_string(modeId)});
    if (contains(output, "Reboot required")) {
        throw RebootNeeded(*mode);
    }
    if (contains(output, "failed to set power mode") || queriedModeId(runTool(tool, "nvpmodel", {"-q"})) != modeId) {
        throw failed({.what = "The power mode " + mode->name + " could not be set.",
                      .because = complaintOf("nvpmodel", output)});
    }
}

void storeClocks(const BoardTree& tree, const Path& file)
{
    std::filesystem::remove(file); // It would ask before replacing even an empty one.
    const auto output = runJetsonClocks(tree, {"--store", file});
    if (!readTrimmed(file)) {
        throw failed({.what = "The clocks were not pinned, since their present state could not be stored.",
                      .because = complaintOf("jetson_clocks", output)});
    }
}

void pinClocks(const BoardTree& tree)
{
    const auto output = runJetsonClocks(tree, {});
    if (!holdsSoon([&] { return PowerState(tree).areClocksPinned == true; })) {
        throw failed({.what = "The clocks could not be pinned.", .because = complaintOf("jetson_clocks", output)});
    }
}

void restoreClocks(const BoardTree& tree, const Path& file, const std::vector<std::string>& formerlyFree)
{
    const auto output = runJetsonClocks(tree, {"--restore", file});
    const auto isStuck = [&](const ClockLimits& limits) {
        return limits.isPinned() && std::ranges::count(formerlyFree, limits.name) > 0;
    };
    if (!holdsSoon([&] { return std::ranges::none_of(PowerState(tree).clocks, isStuck); })) {
        throw failed({.what = "The clocks are still pinned.",
                      .because = complaintOf("jetson_clocks", output),
                      .remedy = "A reboot frees them."});
    }
}

} // namespace jetbench::agent
