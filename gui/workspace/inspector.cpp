#include "gui/workspace/inspector.h"

#include <QtConcurrentRun>

namespace jetbench {

Inspector::Inspector(QObject* parent) : QObject(parent)
{
    connect(&m_work, &QFutureWatcherBase::finished, this, [this] {
        if (m_isWanted) {
            m_result = m_work.result();
            emit changed();
        }
    });
}

void Inspector::inspect(const SnapshotPtr& snapshot, std::optional<TimeRange> range)
{
    m_isWanted = snapshot && range;
    if (snapshot && range) {
        m_work.setFuture(QtConcurrent::run([snapshot, picked = *range] {
            return jetbench::inspect(snapshot->recording, *snapshot->results, picked);
        }));
    } else if (std::exchange(m_result, std::nullopt)) {
        emit changed();
    }
}

} // namespace jetbench
