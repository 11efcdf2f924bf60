#pragma once

#include "shared/statistics/results.h"

namespace jetbench {

std::string reportText(const Recording& recording, const Results& results);
std::string checkText(const Recording& recording, const Results& results);

/// How many samples were read and lines skipped, and where the times came from.
std::string importSummary(const ImportRecord& import);

/// Board, PyTorch and date on one line: the subtitle of the window, of saved plots and of reports.
std::string provenance(const Recording& recording);

/// One figure for a list of recordings: the median of the case that is fastest per sample.
std::string headlineOf(const Recording& recording, const std::vector<CaseResult>& cases);

/// "2026-12-25 17:07" in the time zone where the run was made; empty where the date is not known.
std::string dateLabel(const Recording& recording);

/// Replaces control characters, by which text from a board or a file could drive the terminal.
std::string safeForTerminal(std::string text);

} // namespace jetbench
