#include "gui/link/recorder.h"

#include "gui/link/live_recording.h"
#include "gui/link/reconnection.h"
#include "gui/link/recording_writer.h"
#include "gui/link/silence_monitor.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/run_request.h"
#include "shared/protocol/plan/verification_plan.h"

#include <QThread>
#include <QUuid>

namespace jetbench {
namespace {

std::string newRunId()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
}

/// For tidying up, where a failure must not hide the run's own outcome.
void attempt(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Failure&) {
        return;
    }
}

std::string chooseRun(const std::vector<RunOnBoard>& runs, const std::optional<std::string>& wanted)
{
    std::vector<std::string> offers;
    for (const auto& run : runs) {
        if (wanted ? run.runId == *wanted : runs.size() == 1) {
            return run.runId;
        }
        offers.push_back(run.runId + (run.isLive ? " (running)" : ""));
    }
    if (wanted || runs.empty()) {
        throw failed({.what = wanted ? "The board does not have this run." : "The board has no run to collect.",
                      .because = "A run is removed from the board after it has been collected."});
    }
    throw badInput({.what = "The board has several runs: " + listInWords(offers) + ", newest first.",
                    .remedy = "Choose one with --run."});
}

class Recorder {
public:
    Recorder(BoardLink& link, const QString& path, const RunObserver& observer)
        : m_link(link),
          m_file(path),
          m_observer(observer),
          m_reconnection(link, observer),
          m_live(link.boardName(), [this](std::string_view lines) { m_file.append(lines); }, observer.onSnapshot)
    {
        if (!observer.wantsLiveResults) {
            m_live.skipLiveResults();
        }
    }

    SnapshotPtr record(Job job)
    {
        m_runId = job.runId = newRunId();
        job.recordsReferences = isVerification(job.plan);
        if (std::ranges::any_of(job.plan.cases, [](const Case& each) { return !each.files().empty(); })) {
            m_reconnection.persist([&] { awaitFreeBoard(job); }); // An upload would disturb the run that holds it.
        }
        m_reconnection.persist([&] { m_link.provideFiles(job, m_observer.shouldStop, m_observer.onLinkActivity); });
        m_observer.onLinkActivity({});
        m_reconnection.persist([&] { startOnceFree(job); });
        return followToItsEnd();
    }

    SnapshotPtr collect(std::optional<std::string> runId)
    {
        m_file.resume([this](std::string_view line) { m_live.takeOver(line); });
        if (m_live.nextRecord() > 0) {
            const auto& held = m_live.recording().header.runId;
            if (m_live.recording().import || !isRunId(held) || runId.value_or(held) != held) {
                throw badInput({.what = "That file is not the beginning of a run on this board.",
                                .remedy = "Collect the run into a new file."});
            }
            runId = m_runId = held;
        }
        if (m_live.recording().awaitsRest()) {
            m_reconnection.persist([&] { m_runId = chooseRun(m_link.runs(), runId); });
            m_live.publish();
        }
        return followToItsEnd();
    }

private:
    void awaitFreeBoard(const Job& job)
    {
        using namespace std::chrono_literals;
        const QDeadlineTimer grace(3s); // For a run that is just ending.
        for (std::string holder; !(holder = m_link.holder()).empty();) {
            if (!job.waitsIfBusy && grace.hasExpired()) {
                throw failed(busyBoardProblem(holder));
            }
            m_observer.onLinkActivity("Waiting for the board. " + holder);
            for (const QDeadlineTimer next(1s); !next.hasExpired(); QThread::msleep(50)) {
                throwIfCancelled(m_observer.shouldStop);
                throwIfCancelled(m_observer.shouldLeave);
            }
        }
        m_observer.onLinkActivity({});
    }

    /// Another run that waits may be quicker.
    void startOnceFree(const Job& job)
    {
        for (;; awaitFreeBoard(job)) {
            try {
                m_link.start(job);
                return;
            } catch (const Failure& failure) {
                const auto& text = failure.problem().what;
                if (!text.starts_with(busyBoardProblem({}).what)) {
                    throw;
                }
                if (!job.waitsIfBusy) {
                    throw failed({.what = text, .code = failure_code::busy});
                }
            }
        }
    }

    SnapshotPtr followToItsEnd()
    {
        std::optional<Problem> interruption;
        try {
            m_reconnection.persist([&] { interruption = follow(); },
                                   [this](const Problem& loss) { m_live.noteLostLink(loss); });
            m_file.confirmHolds(m_live.nextRecord());
        } catch (const Failure& failure) {
            auto problem = failure.problem();
            const auto* whereItIs =
                m_live.recording().end || m_isStopSent
                    ? "The board keeps the run until you collect it."
                    : "The run continues on the board until it ends, and the board keeps it until you collect it.";
            problem.remedy = joinNonEmpty({problem.remedy, whereItIs}, " ");
            m_live.finish(problem);
            throw Failure(failure.kind(), problem);
        }
        if (m_live.recording().interruptionCause != InterruptionRecord::unreadable) { // Or it holds what we do not.
            attempt([this] { m_link.forget(m_runId); });
        }
        auto snapshot = m_live.finish(interruption);
        if (interruption) {
            throw failed(*interruption);
        }
        return snapshot;
    }

    /// Returns why the run has no end, if it has none.
    std::optional<Problem> follow()
    {
        std::optional<Problem> unreadable;
        try {
            receive();
        } catch (const UnreadableStream& failure) {
            unreadable = failure.problem();
        }
        if (!m_live.recording().awaitsRest()) {
            return m_live.recording().damage;
        }
        auto interruption = m_link.interruptionOf(m_runId);
        // A power cut may leave any bytes at the end of a journal. Otherwise there is no knowing what still runs.
        if (unreadable && interruption.cause != InterruptionRecord::reboot) {
            m_link.stop(m_runId);
            interruption = {InterruptionRecord::unreadable, *unreadable};
        }
        m_live.noteInterruption(interruption);
        return interruption.problem;
    }

    void receive()
    {
        if (!m_live.recording().awaitsRest()) {
            return;
        }
        auto script = m_link.follow(m_runId, m_live.nextRecord());
        SilenceMonitor quiet(m_observer.onLinkActivity);
        while (const auto bytes = script.read()) {
            m_live.feed(*bytes);
            takeMarkers();
            if (!bytes->empty()) {
                m_reconnection.noteProgress();
                quiet.restart();
            }
            if (m_live.recording().end) {
                return; // A sensor that is stuck in its driver can keep the agent from ever exiting.
            }
            throwIfCancelled(m_observer.shouldLeave);
            // On a link that has just died, the request would only put off noticing that.
            if (!m_isStopSent && m_observer.shouldStop() && script.wasJustHeard()) {
                m_link.stop(m_runId);
                m_isStopSent = true;
            }
            quiet.check(m_isStopSent);
        }
    }

    void takeMarkers()
    {
        if (m_observer.takeMarkers && m_live.nextRecord() > 0) {
            for (const auto& marker : m_observer.takeMarkers(m_live.recording().durationS)) {
                m_live.addMarker(marker);
            }
        }
    }

    BoardLink& m_link;
    std::string m_runId;
    bool m_isStopSent = false;
    RecordingWriter m_file;
    const RunObserver& m_observer;
    Reconnection m_reconnection;
    LiveRecording m_live;
};

} // namespace

SnapshotPtr recordRun(BoardLink& link, Job job, const QString& outputPath, const RunObserver& observer)
{
    throwIfCancelled(observer.shouldStop);
    return Recorder(link, outputPath, observer).record(std::move(job));
}

SnapshotPtr collectRun(BoardLink& link, const QString& path, const std::optional<std::string>& runId,
                       const RunObserver& observer)
{
    return Recorder(link, path, observer).collect(runId);
}

void previewSensors(BoardLink& link, Job job, const RunObserver& observer)
{
    // Starting afresh now and then bounds the memory of a window that stays open for days.
    job.plan = watchPlan(3600);
    Reconnection reconnection(link, observer);
    while (!observer.shouldStop()) {
        reconnection.persist([&] {
            job.runId = newRunId();
            LiveRecording live(link.boardName(), {}, observer.onSnapshot);
            auto script = link.stream(job);
            for (auto bytes = script.read(); bytes && !observer.shouldStop(); bytes = script.read()) {
                live.feed(*bytes);
                if (!bytes->empty()) {
                    reconnection.noteProgress();
                }
            }
        });
    }
}

} // namespace jetbench
