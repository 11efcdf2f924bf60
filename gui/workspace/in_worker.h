#pragma once

#include "shared/base/problem.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace jetbench {

/// Does `work` in another thread. Then, in this one and if `owner` is still there, gives its result to `next`, or what
/// it threw to `fail`.
template <typename Work, typename Next>
void inWorker(QObject& owner, Work work, Next next, std::function<void(const Problem&)> fail,
              QThreadPool* pool = QThreadPool::globalInstance())
{
    using Sequel = std::function<void()>;
    auto* watcher = new QFutureWatcher<Sequel>(&owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, &owner, [watcher] {
        watcher->deleteLater();
        watcher->result()();
    });
    watcher->setFuture(
        QtConcurrent::run(pool, [work = std::move(work), next = std::move(next), fail = std::move(fail)]() -> Sequel {
            try {
                if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
                    work();
                    return next;
                } else {
                    return [next, result = work()] { next(result); };
                }
            } catch (const std::exception& error) {
                return [fail, problem = problemOf(error)] { fail(problem); };
            }
        }));
}

} // namespace jetbench
