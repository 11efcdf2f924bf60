#pragma once

#include "shared/report/document.h"

namespace jetbench {

/// In aligned columns, with the units on a line of their own. Empty for a table without rows.
std::string plainText(const Table& table);
std::string plainText(const Document& document);

} // namespace jetbench
