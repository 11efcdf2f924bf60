#pragma once

#include "shared/recording/recording.h"

namespace jetbench {

/// Why the board cannot run the case, as far as a recording of its sensors shows. Nothing does not promise that it
/// runs.
std::optional<std::string> obstacleTo(const Case& benchmark, const Recording& sensors, bool allowsRoot);

/// What to expect of a plan before it runs.
struct Forecast {
    /// Without `sensors`, every case is expected to run.
    Forecast(const Plan& plan, const Recording* sensors, bool allowsRoot);

    double durationS = 0;
    std::vector<std::string> skipped; ///< A sentence or two for each reason why cases cannot run.

    /// "about 50 seconds", "about 3 minutes".
    std::string durationText() const;
    std::string text() const;

private:
    bool m_mayTakeLonger = false;
};

} // namespace jetbench
