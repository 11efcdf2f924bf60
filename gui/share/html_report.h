#pragma once

#include "gui/share/shareable.h"

#include <QImage>
#include <QMap>

namespace jetbench {

/// An HTML report whose plots are drawn.
class HtmlReport {
public:
    /// In the GUI thread.
    explicit HtmlReport(Shareable subject);

    /// Compresses and writes, in any thread. Throws a Failure.
    void save(const QString& path) const;

private:
    Shareable m_subject;
    QMap<QString, QImage> m_plots;
};

} // namespace jetbench
