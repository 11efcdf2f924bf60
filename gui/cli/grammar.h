#pragma once

#include "gui/cli/arguments.h"

#include <CLI/CLI.hpp>

#include <span>

namespace jetbench::cli {

/// Every subcommand and option. Parsing then fills in `arguments`.
void describeCommandLine(CLI::App& app, Arguments& arguments);

// Both come from that description, so neither can fall behind it.
/// In roff.
std::string manualPage(const CLI::App& app);
/// "FILE", "{free,locked}"; empty for a flag.
std::string valueFormOf(const CLI::Option& option);
/// What the last of the words may become. Nothing means that the shell should offer files.
std::vector<std::string> completions(const CLI::App& app, std::span<const std::string> words);

} // namespace jetbench::cli
