#pragma once

#include <QString>

namespace jetbench::test {

/// Unpacks tests/boards/NAME.tree into a scratch folder, for use as a sysroot, and returns the folder.
/// tests/boards/README.md describes the format.
QString makeBoardTree(const QString& name);

/// Puts the stand-in tests/stand-ins/NAME into a tree's usr/bin.
void addStandIn(const QString& tree, const QString& name);

} // namespace jetbench::test
