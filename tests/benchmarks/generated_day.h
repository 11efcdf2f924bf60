#pragma once

#include "shared/recording/recording.h"

#include <QString>

namespace jetbench::test {

/// One step in the middle of a generated day takes this long, and no other comes near it.
inline constexpr float spikeMs = 900;

/// Makes up a long run of 100 steps a second, with noisy values for the channels, rates and processes of a short real
/// recording. Returns its path.
QString writeGeneratedDay(const Recording& pattern, int hours);

} // namespace jetbench::test
