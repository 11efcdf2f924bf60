#pragma once

#include "shared/plan/plan.h"
#include "shared/records/board_records.h"

namespace jetbench {

/// The cases of `jetbench verify` for this board.
Plan verificationPlan(const BoardRecord& board, bool hasRoot);
bool isVerification(const Plan& plan);

/// The program that times such a case's work a second time, if any does.
std::optional<std::string_view> timingReferenceOf(const Case& benchmark);
/// The same work, with the model written in Python.
Case pythonTwinOf(Case benchmark);

} // namespace jetbench
