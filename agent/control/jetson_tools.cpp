#include "agent/control/jetson_tools.h"

#include "agent/board/power_state.h"
#include "agent/os/process.h"
#include "shared/base/text.h"

#include <fcntl.h>

#include <algorithm>
#include <thread>

namespace jetbench::agent {
namespace {

/// Returns all that the tool printed. A stop does not end it: half a change is worse than a late one.
std::string runTool(const BoardTree& tree, const std::string& name, std::vector<std::string> arguments)
{
    constexpr Seconds timeout{60};
    const auto tool = tree.tool(name);
    if (!tool) {
        throw failed({.what = "The board has no " + name + "."});
    }
    arguments.insert(arguments.begin(), *tool);
    // From L4T 35 on, jetson_clocks keeps a part of each stored state in HOME, where it would replace the owner's.
    const Command command{arguments, {{"LC_ALL", "C"}, {"HOME", tree.path(controlFolder)}}};
    const auto result = runCommand(command, [&](Seconds elapsed) { return elapsed < timeout; });
    return result.errors + result.output + (result.exit ? "" : "It did not end within a minute.");
}

std::string runJetsonClocks(const BoardTree& tree, std::vector<std::string> arguments)
{
    return runTool(tree, "jetson_clocks", std::move(arguments));
}

std::string complaintOf(const std::string& tool, std::string_view output)
{
    const auto lines = split(output, "\n");
    if (lines.empty()) {
        return tool + " gave no reason.";
    }
    const auto error = std::ranges::find_if(lines, [](auto line) { return contains(lowerCase(line), "error"); });
    return asSentence(tool + " said: " + std::string((error == lines.end() ? lines.front() : *error).substr(0, 300)));
}

/// Sets those that the script has missed. Returns whether all of them now have their values.
bool setSwitches(const BoardTree& tree, const ClockSwitches& wanted)
{
    bool areAllSet = true;
    for (const auto& [file, value] : readClockSwitches(tree)) {
        if (const auto found = wanted.find(file); found != wanted.end() && found->second != value) {
            writeAll(openFile(tree.path(file), O_WRONLY | O_TRUNC).get(), std::to_string(found->second) + '\n');
            areAllSet = areAllSet && tree.number(file) == found->second;
        }
    }
    return areAllSet;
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
    const auto output = runTool(tree, "nvpmodel", {"-m", std::to_string(modeId)});
    if (contains(output, "Reboot required")) {
        throw RebootNeeded(*mode);
    }
    if (contains(output, "failed to set power mode") || queriedModeId(runTool(tree, "nvpmodel", {"-q"})) != modeId) {
        throw failed({.what = "The power mode " + mode->name + " could not be set.",
                      .because = complaintOf("nvpmodel", output)});
    }
}

void storeClocks(const BoardTree& tree, const Path& file)
{
    std::filesystem::remove(file); // It would ask before replacing even an empty one.
    const auto output = runJetsonClocks(tree, {"--store", file});
    if (!readTrimmed(file)) {
        throw failed({.what = "The clocks were not locked, because their current state could not be saved.",
                      .because = complaintOf("jetson_clocks", output)});
    }
}

void lockAllClocks(const BoardTree& tree)
{
    const auto output = runJetsonClocks(tree, {});
    if (!holdsSoon([&] { return PowerState(tree).areClocksLocked == true; })) {
        throw failed({.what = "The clocks could not be locked.", .because = complaintOf("jetson_clocks", output)});
    }
}

void restoreClocks(const BoardTree& tree, const Path& file, const std::vector<std::string>& formerlyFree,
                   const ClockSwitches& formerSwitches)
{
    const auto output = runJetsonClocks(tree, {"--restore", file});
    const auto isStuck = [&](const ClockLimits& limits) {
        return limits.isLocked() && std::ranges::count(formerlyFree, limits.name) > 0;
    };
    if (!setSwitches(tree, formerSwitches) ||
        !holdsSoon([&] { return std::ranges::none_of(PowerState(tree).clocks, isStuck); })) {
        throw failed({.what = "The clocks are still locked.",
                      .because = complaintOf("jetson_clocks", output),
                      .remedy = "Reboot the board to unlock them."});
    }
}

} // namespace jetbench::agent
