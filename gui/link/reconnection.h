#pragma once

#include "gui/link/board_link.h"
#include "gui/link/run_observer.h"

#include <QDeadlineTimer>

namespace jetbench {

/// Does work on a board again after each lost link, until five minutes pass in which it got nowhere.
class Reconnection {
public:
    Reconnection(BoardLink& link, const RunObserver& observer) : m_link(link), m_observer(observer) {}

    /// Throws what the work throws, Cancelled, or an unreachable Failure when it gives up.
    void persist(const std::function<void()>& work, const std::function<void(const Problem& loss)>& onLoss = {});
    /// For the work to call whenever something arrives.
    void noteProgress() { m_deadline.reset(); }

private:
    void recover(Problem loss);
    void pause(std::chrono::milliseconds duration) const;

    BoardLink& m_link;
    const RunObserver& m_observer;
    std::optional<QDeadlineTimer> m_deadline;
};

} // namespace jetbench
