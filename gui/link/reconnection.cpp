#include "gui/link/reconnection.h"

#include <QThread>

namespace jetbench {

void Reconnection::persist(const std::function<void()>& work, const std::function<void(const Problem&)>& onLoss)
{
    for (;;) {
        try {
            work();
            noteProgress();
            return;
        } catch (const Failure& failure) {
            if (failure.kind() != Failure::Kind::Unreachable) {
                throw;
            }
            if (onLoss) {
                onLoss(failure.problem());
            }
            recover(failure.problem());
        }
    }
}

void Reconnection::recover(Problem loss)
{
    using namespace std::chrono_literals;
    constexpr int mostRefusals = 3; // A board that is still starting refuses logins, but more could lock the account.
    m_observer.onLinkActivity(loss.what + " Connecting again");
    // The first attempt is made at once, and even after a stop, which the board has yet to hear of.
    for (int refusals = 0, waitMs = 500;;) {
        if (m_deadline) {
            pause(std::chrono::milliseconds(refusals < mostRefusals ? waitMs : 0));
            if (m_deadline->hasExpired() || m_observer.shouldStop() || refusals == mostRefusals) {
                throw unreachable({.what = "The link to " + m_link.boardName() + " was lost.",
                                   .because = Problem{loss.what, loss.because}.text()});
            }
        }
        m_deadline = m_deadline.value_or(QDeadlineTimer(5min));
        try {
            m_link.reconnect(m_observer.shouldLeave);
            m_observer.onLinkActivity({});
            return;
        } catch (const Failure& failure) {
            const bool isRefusal = dynamic_cast<const LoginRefused*>(&failure) != nullptr;
            refusals += isRefusal ? 1 : 0;
            waitMs = isRefusal ? 10'000 : 500;
            loss = failure.problem();
        }
    }
}

void Reconnection::pause(std::chrono::milliseconds duration) const
{
    for (const QDeadlineTimer end(duration); !end.hasExpired() && !m_observer.shouldStop(); QThread::msleep(20)) {
        throwIfCancelled(m_observer.shouldLeave);
    }
    throwIfCancelled(m_observer.shouldLeave);
}

} // namespace jetbench
