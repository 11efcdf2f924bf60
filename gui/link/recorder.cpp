#include "gui/link/recorder.h"

#include "gui/library/output_file.h"
#include "gui/link/live_recording.h"
#include "shared/plan/comparison.h"

#include <QFile>
#include <QThread>
#include <QUuid>

namespace jetbench {
namespace {

constexpr std::chrono::minutes reconnectPatience{5};

std::string newRunId()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
}

class Recorder {
public:
    Recorder(BoardLink& link, std::string runId, const QString& outputPath, const RunObserver& observer)
        : m_link(link),
          m_runId(std::move(runId)),
          m_file(outputPath),
          m_observer(observer),
          m_live(link.boardName(), [this](std::string_view lines) { keep(lines); }, observer.onSnapshot)
    {
    }

    SnapshotPtr record()
    {
        try {
            followAcrossLostLinks();
        } catch (const Failure& failure) {
            auto problem = failure.problem();
            if (failure.kind() != Failure::Kind::Unreachable) {
                attempt([this] { m_link.stop(m_runId); });
            }
            problem.remedy += std::string(problem.remedy.empty() ? "" : " ") +
                              "The board keeps its own copy as ~/.jetbench/runs/" + m_runId + ".jbench.";
            m_live.finish(problem);
            throw Failure(failure.kind(), problem);
        }
        attempt([this] { m_link.forget(m_runId); });
        if (m_live.hasEnded()) {
            return m_live.finish(std::nullopt);
        }
        const Problem problem{.what = "The agent ended in the middle of the run.",
                              .because = "The board may have restarted, run out of memory or filled its disk.",
                              .remedy = "Everything that it had recorded is kept."};
        m_live.finish(problem);
        throw failed(problem);
    }

private:
    /// For tidying up, where a failure must not hide the run's own outcome.
    static bool attempt(const std::function<void()>& action)
    {
        try {
            action();
            return true;
        } catch (const Failure&) {
            return false;
        }
    }

    void keep(std::string_view lines)
    {
        if (m_file.fileName().isEmpty()) {
            return;
        }
        if ((!m_file.isOpen() && !m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) ||
            m_file.write(lines.data(), std::ssize(lines)) != std::ssize(lines)) {
            throw failed(cannotWrite(m_file.fileName(), m_file.errorString()));
        }
    }

    void followAcrossLostLinks()
    {
        for (;;) {
            try {
                follow();
                return;
            } catch (const Failure& failure) {
                if (failure.kind() != Failure::Kind::Unreachable) {
                    throw;
                }
                if (m_live.hasEnded()) {
                    return;
                }
                m_live.noteLostLink(failure.problem());
                reconnect(failure.problem());
            }
        }
    }

    void follow()
    {
        auto script = m_link.follow(m_runId, m_live.nextRecord());
        bool isStopSent = false;
        while (const auto bytes = script.read()) {
            m_live.feed(*bytes);
            if (m_live.hasEnded()) {
                return; // A sensor that is stuck in its driver can keep the agent from ever exiting.
            }
            if (!isStopSent && m_observer.shouldStop()) {
                m_link.stop(m_runId);
                isStopSent = true;
            }
        }
    }

    void reconnect(const Problem& loss)
    {
        m_observer.onLinkActivity(loss.what + " The run goes on there; connecting again");
        const QDeadlineTimer deadline(reconnectPatience);
        // Even after a stop there is one attempt, to end the run on the board.
        while (!attempt([this] { m_link.reconnect({}); })) {
            if (deadline.hasExpired() || m_observer.shouldStop()) {
                throw unreachable({.what = "The link to " + m_link.boardName() + " was lost during the run.",
                                   .because = "What had arrived is kept, and the run goes on there to its end."});
            }
            QThread::msleep(500);
        }
        m_observer.onLinkActivity({});
    }

    BoardLink& m_link;
    std::string m_runId;
    QFile m_file;
    const RunObserver& m_observer;
    LiveRecording m_live;
};

} // namespace

SnapshotPtr recordRun(BoardLink& link, Job job, const QString& outputPath, const RunObserver& observer)
{
    throwIfCancelled(observer.shouldStop);
    job.runId = newRunId();
    link.provideFiles(job, observer.shouldStop, observer.onLinkActivity);
    observer.onLinkActivity({});
    link.start(job);
    return Recorder(link, job.runId, outputPath, observer).record();
}

void previewSensors(BoardLink& link, Job job, const RunObserver& observer)
{
    // Starting afresh now and then bounds the memory of a window that stays open for days.
    job.plan = watchPlan(3600);
    while (!observer.shouldStop()) {
        job.runId = newRunId();
        LiveRecording live(link.boardName(), {}, observer.onSnapshot);
        auto script = link.stream(job);
        for (auto bytes = script.read(); bytes && !observer.shouldStop(); bytes = script.read()) {
            live.feed(*bytes);
        }
    }
}

} // namespace jetbench
