#pragma once

#include <string_view>
#include <vector>

namespace jetbench::agent {

struct SourceFile {
    std::string_view name;
    std::string_view text;
};

/// The files of agent/runners/libtorch. The build generates the definition.
std::vector<SourceFile> runnerSources();

} // namespace jetbench::agent
