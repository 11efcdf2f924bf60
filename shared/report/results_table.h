#pragma once

#include "shared/statistics/case_result.h"

namespace jetbench {

/// One numeric column of the table of cases, which the window and the terminal share.
struct ResultColumn {
    std::string_view title;
    std::string_view unit;
    std::string_view explanation;
    std::optional<double> (*value)(const CaseResult&);
    bool isWhole = false;

    /// A dash for what is not known.
    std::string cell(const CaseResult& result) const;
};

std::span<const ResultColumn> resultColumns();

/// Each distinct problem once, after the labels of the cases that it struck.
std::vector<std::pair<std::string, Problem>> caseProblems(const std::vector<CaseResult>& cases);

} // namespace jetbench
