#pragma once

#include "shared/report/document.h"

namespace jetbench {

/// CommonMark with tables, as Discourse and GitHub read it.
std::string markdownOf(const Document& document);

} // namespace jetbench
