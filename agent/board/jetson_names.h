#pragma once

#include <optional>
#include <string>

namespace jetbench::agent {

/// `compatible` is the device tree's list. The model string is too irregular to go by.
std::optional<std::string> jetsonModule(std::string_view compatible);
std::optional<std::string> jetsonGpu(std::string_view compatible);
/// As exact as is known: "5.1.2", or "6.x" for a later release.
std::optional<std::string> jetpackOf(std::string_view l4t);

} // namespace jetbench::agent
