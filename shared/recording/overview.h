#pragma once

#include "shared/recording/recording_file.h"

namespace jetbench {

/// A quick first look at a long recording, from start to end. It has all rare records, but of the frequent ones only
/// short bursts at even distances. So it is only for drawing, and can lack a spike.
/// Nothing for a file that is quick to read whole, or that is no recording.
std::optional<Recording> overviewOf(const std::filesystem::path& path, const LoadProgress& progress);

} // namespace jetbench
