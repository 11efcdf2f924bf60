#pragma once

#include <map>
#include <string>
#include <string_view>

namespace jetbench::test {

/// Each gives any bytes to one parser, and what that accepts to the code behind it. Only a Failure may come out.
using FuzzTarget = void (*)(std::string_view bytes);
const std::map<std::string, FuzzTarget>& fuzzTargets();

} // namespace jetbench::test
