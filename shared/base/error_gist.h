#pragma once

#include <string>
#include <string_view>

namespace jetbench {

/// The sentence that matters in a Python traceback or the text of a C++ exception, without frames, source files and
/// signatures. Other text comes back as it is.
std::string gistOfError(std::string_view text);

} // namespace jetbench
