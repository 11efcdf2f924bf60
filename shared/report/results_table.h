#pragma once

#include "shared/stats/case_result.h"

namespace jetbench {

/// One numeric column of the table of cases, which the window and the terminal share.
struct ResultColumn {
    std::string_view title;
    std::string_view unit;
    std::string explanation;
    std::optional<double> (*value)(const CaseResult&);
    bool isWhole = false;
    bool isOptional = false; ///< Left out where no case has a value, as on a board without the sensor.

    /// A dash for what is not known.
    std::string cell(const CaseResult& result) const;
};

std::vector<ResultColumn> resultColumns(const std::vector<CaseResult>& cases);

/// Which rails the energy columns rest on; empty where there are none.
std::string energyNote(const std::vector<CaseResult>& cases);

/// How long a run would give the p99 that this one lacks; empty if none is missing.
std::string tailNote(const std::vector<CaseResult>& cases);

/// Each distinct problem once, after the labels of the cases that it struck.
std::vector<std::string> caseProblems(const std::vector<CaseResult>& cases);
/// The runtimes' own words, of which a case's problem has one sentence.
std::string problemDetailsOf(const std::vector<CaseResult>& cases);

} // namespace jetbench
