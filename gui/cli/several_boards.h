#pragma once

#include "gui/cli/arguments.h"

#include <QStringList>

namespace jetbench::cli {

/// Each board's recording. For several boards it creates the folder. Throws a bad-input Failure.
QStringList checkedOutputs(const Arguments& arguments);

/// Runs the plan on all boards at once, and prints each one's report and their comparison. A board that fails leaves
/// the others running, and the highest status of any is returned.
ExitStatus recordOnSeveralBoards(const Arguments& arguments, const Plan& plan);

} // namespace jetbench::cli
