#pragma once

#include "shared/protocol/plan/run_request.h"

namespace jetbench {

/// What the user wants to know about a model or a program that they are about to name.
enum class Question : std::uint8_t { TimeModel, ProfileProgram, CompareModels, CompareCommands, BestSettings };

/// The run bar's request, changed so that the run answers the question.
RunRequest requestToAnswer(Question question, RunRequest request);

} // namespace jetbench
