#pragma once

#include "shared/protocol/plan/run_request.h"

#include <QString>

#include <filesystem>

namespace jetbench {

/// Both throw a Failure.
Plan openPlan(const std::filesystem::path& path);
void savePlan(const Plan& plan, const QString& path);

/// The plan of one of `study::all`, which the program carries. With a model, that takes the place of the study's own,
/// or else it throws a bad-input Failure.
Plan studyPlan(std::string_view id, const std::optional<RunRequest>& model = std::nullopt);
bool studyTakesModel(std::string_view id);

} // namespace jetbench
