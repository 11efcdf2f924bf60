#pragma once

#include "shared/findings/stretch.h"

#include <functional>

namespace jetbench {

/// A plan that alternates the scene's case with a changed one. `change` gets both, the suspect first. Nothing for a
/// log, or where that gives no valid plan.
std::optional<Plan> pairedTest(const Scene& scene, std::string_view cause,
                               const std::function<void(Case&, Case&)>& change);

/// Against a smaller batch, or a cap on what the GPU's allocator hoards.
std::optional<Plan> testWithLessMemory(const Stretch& stretch, std::string_view cause);
std::optional<Plan> testInMode(const Scene& scene, std::string_view cause, const std::optional<std::string>& mode);

/// Whether its test looks for the trouble to come back, rather than at the speed of steps.
bool isTestedByRecurrence(std::string_view cause);

/// Throws a bad-input Failure if the test changes the board and root is not allowed: half of it could not run.
void requireRootFor(const Plan& test, bool allowsRoot);

/// All that a test would run, in full, since it may come from someone else's recording.
std::string describeTest(const Plan& test);

} // namespace jetbench
