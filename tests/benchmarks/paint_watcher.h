#pragma once

#include "tests/benchmarks/bench.h"

#include <QWidget>

namespace jetbench::test {

/// Waits for the painting after which a condition holds.
class PaintWatcher : public QObject {
public:
    explicit PaintWatcher(QWidget& plot) { plot.installEventFilter(this); }

    /// Returns its time, or 0 if none came.
    double await(std::function<bool()> isShown)
    {
        m_isShown = std::move(isShown);
        QTimer limit;
        limit.callOnTimeout([this] { m_loop.exit(1); });
        limit.start(timeoutMs);
        return m_loop.exec() == 0 ? nowS() : 0;
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Paint && m_loop.isRunning() && m_isShown()) {
            m_loop.quit(); // It returns once this painting is done.
        }
        return false;
    }

private:
    QEventLoop m_loop;
    std::function<bool()> m_isShown;
};

} // namespace jetbench::test
