#pragma once

#include "shared/findings/power_modes.h"

namespace jetbench {

/// A clock on which steps depend.
struct ClockDomain {
    std::string name; ///< "GPU", "CPU" or "memory".
    Sense clock;
    Sense load;
    ClockLimits limits; ///< Empty unless the recording holds them for the case's power mode.

    /// The share of the stretch that would have gone at that clock, if the busy part is bound by it.
    double savingAt(const Stretch& stretch, double fasterMhz) const;
};

/// That of the device which does the work comes first.
std::vector<ClockDomain> clockDomainsOf(const Stretch& stretch);

/// The one that fell furthest below the normal steps' under load, if that can account for the slowdown.
std::optional<ClockDomain> fallenClock(const Stretch& stretch);

} // namespace jetbench
