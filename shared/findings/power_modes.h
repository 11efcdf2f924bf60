#pragma once

#include "shared/findings/stretch.h"

// Modes are ranked by their names: the watts in them, or MAXN.
namespace jetbench {

/// That in which the scene's case ran. Empty where the board has none.
std::string modeNameOf(const Scene& scene);
bool takesReboot(const Scene& scene, const PowerMode& mode);

enum class Reboot : std::uint8_t { Allowed, Avoided };

/// The fastest of those with a larger budget than the case's.
std::optional<std::string> fastestOtherMode(const Scene& scene, Reboot reboot);
/// The one with the next smaller budget that takes no reboot.
std::optional<std::string> nextSlowerMode(const Scene& scene);

} // namespace jetbench
