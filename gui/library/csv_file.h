#pragma once

#include "shared/recording/recording.h"

#include <QString>

namespace jetbench {

/// Throws a Failure.
void saveCsv(const Recording& recording, const QString& path);

} // namespace jetbench
