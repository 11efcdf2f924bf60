#pragma once

#include "gui/cli/arguments.h"

#include <CLI/CLI.hpp>

namespace jetbench::cli {

/// The options that choose a plot and say how it looks, which `export` and `compare` share.
void addFigureOptions(CLI::App& command, Arguments& arguments);

} // namespace jetbench::cli
