#pragma once

#include "shared/base/json_fields.h"

namespace jetbench {

/// Indented, for standard output. Values are stored as floats, so digits past the seventh are left out as noise.
std::string printed(const Json& json);

inline Json textOrNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

} // namespace jetbench
