#pragma once

#include "shared/report/document.h"

#include <QImage>
#include <QMap>

namespace jetbench {

enum class Tables : std::uint8_t { Fixed, Sortable };

/// One file that loads nothing, and runs nothing but the sorting. `plots` are by name; a picture without one is left
/// out.
QString htmlOf(const Document& document, const QMap<QString, QImage>& plots, Tables tables = Tables::Fixed);

/// Its title and content for a QTextDocument, which is to have each plot as a resource by its name.
QString richTextOf(const Document& document, const QMap<QString, QImage>& plots);

} // namespace jetbench
