#pragma once

#include "shared/compare/lineup.h"
#include "shared/report/run_document.h"

namespace jetbench {

inline constexpr auto nothingDiffered = "Nothing that JetBench records differed between the runs.";
inline constexpr auto remarksHeading = "Findings and notes";

/// A row for each side of each match.
Table matchTable(const Lineup& lineup);
Table differenceTable(const Lineup& lineup);
/// Findings, notes and damage, each after its run's letter.
Bullets remarksOn(const Lineup& lineup);

Document lineupDocument(const Lineup& lineup, Length length);

} // namespace jetbench
