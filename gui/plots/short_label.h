#pragma once

#include <QFontMetrics>
#include <QStringList>

namespace jetbench {

/// The label, shortened to the width in such a way that it cannot be taken for another of `all`. Empty if no such
/// part of it fits.
QString distinctLabel(const QString& label, const QStringList& all, const QFontMetrics& metrics, int width);

/// For the left axis of a plot that is `plotWidth` wide. It takes more room than usual rather than lose what tells it
/// apart.
QString axisLabel(const QString& label, const QStringList& all, const QFontMetrics& metrics, int plotWidth);

} // namespace jetbench
