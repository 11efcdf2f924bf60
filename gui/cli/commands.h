#pragma once

#include "gui/cli/arguments.h"

namespace jetbench::cli {

// Each throws a Failure, or Cancelled.
ExitStatus check(const Arguments& arguments);
ExitStatus watch(const Arguments& arguments);
ExitStatus run(const Arguments& arguments);
ExitStatus importLog(const Arguments& arguments);
ExitStatus report(const Arguments& arguments);
/// Needs a QApplication.
ExitStatus exportRecording(const Arguments& arguments);

} // namespace jetbench::cli
