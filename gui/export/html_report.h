#pragma once

#include "gui/state/export_subject.h"

#include <QImage>
#include <QMap>

namespace jetbench {

/// An HTML report whose plots are drawn.
class HtmlReport {
public:
    /// In the GUI thread.
    explicit HtmlReport(ExportSubject subject);

    const QMap<QString, QImage>& plots() const { return m_plots; }

    /// Compresses and writes, in any thread. Throws a Failure.
    void save(const QString& path) const;

private:
    ExportSubject m_subject;
    QMap<QString, QImage> m_plots;
};

} // namespace jetbench
