#include "shared/findings/power_modes.h"

#include "shared/base/text.h"

namespace jetbench {
namespace {

/// The number that stands just before `unit`, or 0.
int numberBefore(std::string_view name, std::string_view unit)
{
    const auto end = name.rfind(unit);
    name = name.substr(0, end == std::string_view::npos ? 0 : end);
    return leadingNumber<int>(name.substr(name.find_last_not_of("0123456789") + 1)).value_or(0);
}

int budgetOf(std::string_view mode)
{
    if (contains(mode, "MAXN")) {
        return contains(mode, "SUPER") ? 2000 : 1000;
    }
    return numberBefore(mode, "W");
}

/// Among equal budgets, more cores count.
std::pair<int, int> rankOf(std::string_view mode)
{
    const int cores = numberBefore(mode, "CORE");
    const int unnumbered = mode.ends_with("ALL") || mode.ends_with('W') ? 100 : 0;
    return {budgetOf(mode), cores > 0 ? cores : unnumbered};
}

std::optional<std::string> bestModeBetween(const Scene& scene, int above, int below, Reboot reboot)
{
    std::optional<std::string> best;
    for (const auto& mode : scene.recording.board.powerModes) {
        const int budget = budgetOf(mode.name);
        if (budget > above && budget < below && rankOf(mode.name) > rankOf(best.value_or("")) &&
            (reboot == Reboot::Allowed || !takesReboot(scene, mode))) {
            best = mode.name;
        }
    }
    return best;
}

} // namespace

std::string modeNameOf(const Scene& scene)
{
    const auto boardsMode = scene.recording.board.powerMode.value_or(PowerMode()).name;
    return scene.result != nullptr ? scene.result->facts.powerMode.value_or(boardsMode) : boardsMode;
}

bool takesReboot(const Scene& scene, const PowerMode& mode)
{
    const auto& modes = scene.recording.board.powerModes;
    const auto present = std::ranges::find(modes, modeNameOf(scene), &PowerMode::name);
    return present != modes.end() && present->gpuMask != mode.gpuMask;
}

std::optional<std::string> fastestOtherMode(const Scene& scene, Reboot reboot)
{
    return bestModeBetween(scene, budgetOf(modeNameOf(scene)), std::numeric_limits<int>::max(), reboot);
}

std::optional<std::string> nextSlowerMode(const Scene& scene)
{
    return bestModeBetween(scene, 0, budgetOf(modeNameOf(scene)), Reboot::Avoided);
}

} // namespace jetbench
