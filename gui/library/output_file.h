#pragma once

#include "shared/base/problem.h"

#include <QString>

#include <functional>

class QIODevice;

namespace jetbench {

enum class IfExists : std::uint8_t { Refuse, Replace };

Problem cannotWrite(const QString& path, const QString& cause);

/// Finds out before the work starts, and without touching the file. Throws a bad-input Failure.
void requireWritable(const QString& path, IfExists ifExists);

/// The file is replaced whole or not at all. Throws a Failure.
void saveFile(const QString& path, const std::function<void(QIODevice&)>& write);

} // namespace jetbench
