#pragma once

#include "shared/findings/pace.h"
#include "shared/findings/rules.h"

namespace jetbench {

/// In the order in which they are asked. A cause goes before its effects: paging loads the CPU, and heat lowers clocks.
inline constexpr std::array sensorRules{&rules::memoryPressure, &rules::thermalThrottle, &rules::overCurrent,
                                        &rules::otherLoad, &rules::clockScaling};

/// The first that fits, or null.
const rules::SensorRule* ruleFor(const Stretch& stretch);

inline constexpr double clearSlowdown = 2; ///< From here on, slow steps count even without a cause.

/// What the sensors have to say about a case's steps: about its slow ones, and about all of them.
std::vector<Finding> attributeSteps(const Scene& scene, const Pace& pace);
/// The same for the times in which steps failed to come.
std::vector<Finding> attributeSilences(const Scene& scene, const Pace& pace);
/// The same for time without steps.
std::vector<Finding> attributeTime(const Scene& scene, const Ranges& ranges);

} // namespace jetbench
