#pragma once

#include "shared/findings/inspection.h"
#include "shared/statistics/snapshot.h"

#include <QFutureWatcher>

namespace jetbench {

/// Inspects the stretch that the user has picked. That goes over all steps of a case, so it works in another thread.
class Inspector : public QObject {
    Q_OBJECT

public:
    explicit Inspector(QObject* parent = nullptr);

    /// Without a range it drops the last result.
    void inspect(const SnapshotPtr& snapshot, std::optional<TimeRange> range);
    const std::optional<Inspection>& result() const { return m_result; }

signals:
    void changed();

private:
    QFutureWatcher<Inspection> m_work;
    bool m_isWanted = false;
    std::optional<Inspection> m_result;
};

} // namespace jetbench
