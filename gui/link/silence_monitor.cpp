#include "gui/link/silence_monitor.h"

namespace jetbench {
namespace {

constexpr qint64 quietAfterS = 5;
constexpr qint64 timeoutAfterStopMs = 8000;

} // namespace

void SilenceMonitor::restart()
{
    m_quiet.restart();
    if (std::exchange(m_reportedS, 0) > 0) {
        m_report({});
    }
}

void SilenceMonitor::check(bool isAskedToStop)
{
    if (isAskedToStop && !m_sinceStop.isValid()) {
        m_sinceStop.start();
    }
    const auto quietS = m_quiet.elapsed() / 1000;
    if (isAskedToStop && std::min(m_sinceStop.elapsed(), m_quiet.elapsed()) > timeoutAfterStopMs) {
        throw failed(
            {.what = "The agent on the board does not stop.",
             .because = "It has written nothing for " + std::to_string(quietS) +
                        " s. Either it hangs, or the board is swapping heavily.",
             .remedy = "To end it, use jetbench clean --force, or remove JetBench's files in the Board menu."});
    }
    if (quietS >= quietAfterS && std::exchange(m_reportedS, quietS) != quietS) {
        m_report("The board has sent no data for " + std::to_string(quietS) + " s");
    }
}

} // namespace jetbench
