#pragma once

#include "gui/cli/arguments.h"

namespace jetbench::cli {

// Both need a QApplication, and throw a Failure.
ExitStatus exportRecording(const Arguments& arguments);
ExitStatus compare(const Arguments& arguments);

} // namespace jetbench::cli
