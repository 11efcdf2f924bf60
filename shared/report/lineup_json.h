#pragma once

#include "shared/compare/gate.h"

namespace jetbench {

/// The output of `compare --json`. Its fields are a public promise: see docs/comparing.md.
std::string lineupJson(const Lineup& lineup, const std::optional<Gate>& gate);

} // namespace jetbench
