#pragma once

#include "shared/recording/recording.h"

#include <filesystem>
#include <functional>

namespace jetbench {

/// Told the fraction read so far. Returning false ends the reading there.
using LoadProgress = std::function<bool(double fraction)>;

/// Reads a `.jbench` file up to its end or to the first damage, which the result then describes.
/// Throws a bad-input Failure for a file that cannot be read or is no recording.
Recording loadRecording(const std::filesystem::path& path, const LoadProgress& progress = {});

/// Only the first records: enough for the plan, the board, the date and the label.
Recording loadRecordingHead(const std::filesystem::path& path);

} // namespace jetbench
