#pragma once

#include "gui/cli/arguments.h"

namespace jetbench::cli {

ExitStatus verify(const Arguments& arguments);

} // namespace jetbench::cli
