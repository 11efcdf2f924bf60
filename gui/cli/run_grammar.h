#pragma once

#include "gui/cli/arguments.h"

#include <CLI/CLI.hpp>

// The options that say what to run, and how to judge it.

namespace jetbench::cli {

CLI::Option* addRepeatable(CLI::App& command, const std::string& name, const std::string& form,
                           const std::string& description, const std::function<void(const std::string&)>& take);
CLI::Option* addModels(CLI::App& command, RunRequest& request);
/// The models, with their inputs, weights and data.
std::vector<CLI::Option*> addModelOptions(CLI::App& run, RunRequest& request);
std::vector<CLI::Option*> addLanguageModelOptions(CLI::App& command, RunRequest& request);
/// Those of a model's cases, which `run` and `tune` share.
std::vector<CLI::Option*> addCaseOptions(CLI::App& run, Arguments& arguments);
void addRunOptions(CLI::App& run, Arguments& arguments);
void addPairingOptions(CLI::App& run, Arguments& arguments);
void addGateOptions(CLI::App& command, GateLimits& gate);
void addSearchOptions(CLI::App& tune, Arguments& arguments);

} // namespace jetbench::cli
