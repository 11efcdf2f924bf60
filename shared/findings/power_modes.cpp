#include "shared/findings/power_modes.h"

#include "shared/base/text.h"

#include <bit>

namespace jetbench {
namespace {

constexpr double uncappedMhz = std::numeric_limits<double>::infinity();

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

/// Of the modes that `qualifies` accepts, the one with the highest `score`. The name decides among equals.
std::optional<std::string> bestMode(const Scene& scene, Reboot reboot,
                                    const std::function<bool(const PowerMode&)>& qualifies,
                                    const std::function<double(const PowerMode&)>& score)
{
    const PowerMode* best = nullptr;
    for (const auto& mode : scene.recording.board.powerModes) {
        if (qualifies(mode) && (reboot == Reboot::Allowed || !takesReboot(scene, mode)) &&
            (best == nullptr ||
             std::pair(score(mode), rankOf(mode.name)) > std::pair(score(*best), rankOf(best->name)))) {
            best = &mode;
        }
    }
    return best != nullptr ? std::optional(best->name) : std::nullopt;
}

std::optional<std::string> bestModeBetween(const Scene& scene, int above, int below, Reboot reboot)
{
    const auto isBetween = [&](const PowerMode& mode) {
        return budgetOf(mode.name) > above && budgetOf(mode.name) < below;
    };
    return bestMode(scene, reboot, isBetween, [](const PowerMode&) { return 0; });
}

/// Whether the case would have as much of the GPU, or as many cores as it uses now.
bool keepsItsUnits(const Scene& scene, Sense clock, const PowerMode& present, const PowerMode& other)
{
    if (clock == Sense::GpuClock) {
        const auto gated = [](const PowerMode& mode) {
            return std::popcount(static_cast<unsigned>(mode.gpuMask.value_or(0)));
        };
        return gated(other) <= gated(present);
    }
    const auto threads = scene.result != nullptr ? scene.result->facts.threads : std::nullopt;
    return other.coresOnline >= present.coresOnline || (threads && other.coresOnline >= threads);
}

} // namespace

std::string modeNameOf(const Scene& scene)
{
    const auto boardsMode = scene.recording.board.powerMode.value_or(PowerMode()).name;
    return scene.result != nullptr ? scene.result->facts.powerMode.value_or(boardsMode) : boardsMode;
}

const PowerMode* findMode(const Scene& scene, std::string_view name)
{
    const auto& modes = scene.recording.board.powerModes;
    const auto found = std::ranges::find(modes, name, &PowerMode::name);
    return found == modes.end() ? nullptr : &*found;
}

double capMhzOf(const PowerMode& mode, Sense clock)
{
    return (clock == Sense::GpuClock ? mode.gpuMaxMhz : mode.cpuMaxMhz).value_or(uncappedMhz);
}

bool takesReboot(const Scene& scene, const PowerMode& mode)
{
    const auto* present = findMode(scene, modeNameOf(scene));
    return present != nullptr && !present->gatesLike(mode);
}

std::optional<std::string> fastestOtherMode(const Scene& scene, Sense clock, Reboot reboot)
{
    const auto capMhz = [clock](const PowerMode& mode) { return capMhzOf(mode, clock); };
    const auto* present = findMode(scene, modeNameOf(scene));
    const auto hasCaps = [](const PowerMode& mode) { return mode.cpuMaxMhz || mode.gpuMaxMhz; };
    if (present == nullptr || std::ranges::none_of(scene.recording.board.powerModes, hasCaps)) {
        return bestModeBetween(scene, budgetOf(modeNameOf(scene)), std::numeric_limits<int>::max(), reboot);
    }
    const auto isFaster = [&](const PowerMode& mode) {
        return capMhz(mode) > capMhz(*present) && keepsItsUnits(scene, clock, *present, mode);
    };
    return bestMode(scene, reboot, isFaster, capMhz);
}

std::optional<std::string> nextSlowerMode(const Scene& scene)
{
    return bestModeBetween(scene, 0, budgetOf(modeNameOf(scene)), Reboot::Avoided);
}

} // namespace jetbench
