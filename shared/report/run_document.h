#pragma once

#include "shared/report/document.h"
#include "shared/statistics/snapshot.h"

namespace jetbench {

/// A post is for people who scroll past it, and leaves out the long tables.
enum class Length : std::uint8_t { Post, Whole };

/// Verdict, findings, plots, tables and board of one recording.
Document runDocument(const Snapshot& snapshot, Length length);

} // namespace jetbench
