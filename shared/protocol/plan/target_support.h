#pragma once

#include "shared/protocol/records.h"

namespace jetbench {

/// Why the case's runtime, or this board, has no such device or precision. Some would fall back without a word.
std::optional<Problem> unsupportedTarget(const Case& benchmark, const BoardRecord& board);

} // namespace jetbench
