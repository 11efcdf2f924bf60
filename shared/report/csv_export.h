#pragma once

#include "shared/recording/recording.h"

#include <functional>

namespace jetbench {

using RowWriter = std::function<void(std::string_view row)>;

/// Every step and every sample, one to a row: time_s, case, repeat, phase, channel, value, unit.
void writeCsv(const Recording& recording, const RowWriter& out);

} // namespace jetbench
