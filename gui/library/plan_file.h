#pragma once

#include "shared/plan/plan.h"

#include <QString>

namespace jetbench {

/// Throws a Failure.
void savePlan(const Plan& plan, const QString& path);

} // namespace jetbench
