#pragma once

#include "shared/recording/recording.h"

#include <QList>
#include <QString>

namespace jetbench {

struct LibraryEntry {
    QString path;
    QString title;
    QString detail; ///< Date and board.

    static LibraryEntry of(const QString& path, const Recording& recording);
};

/// The folder into which the window saves every run. These functions touch the disk; call them from a worker.
namespace library {

QString folder();
/// Newest first. Files that are no recordings are left out.
QList<LibraryEntry> list();
/// A name that no file has yet. Throws a Failure if it cannot be written.
QString newPath(const Plan& plan);

} // namespace library

/// "This computer" for "local".
QString boardDisplayName(const QString& name);

} // namespace jetbench
