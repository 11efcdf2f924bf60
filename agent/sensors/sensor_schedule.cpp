#include "agent/sensors/sensor_schedule.h"

#include <condition_variable>
#include <list>
#include <utility>

namespace jetbench::agent {
namespace {

constexpr std::chrono::milliseconds longestTask{250};

std::chrono::nanoseconds threadsCpuTime()
{
    return cpuTimeOf(CLOCK_THREAD_CPUTIME_ID).value_or(std::chrono::nanoseconds());
}

} // namespace

struct SensorSchedule::Lane {
    struct Entry {
        Task task;
        std::int64_t dueUs = 0;
        int runsToMeasure = 1;

        /// Asking for the thread's CPU time costs as much as a quick read. Such a read is timed by the wall clock.
        void run(Clock::time_point start)
        {
            constexpr std::chrono::microseconds longestQuickRun{100};
            constexpr int quickRunsNeeded = 4; // In a row, since some sensors have news only now and then.
            const auto cpuTimeBefore = runsToMeasure > 0 ? std::optional(threadsCpuTime()) : std::nullopt;
            task.run();
            const auto elapsed = Clock::now() - start;
            const bool wasQuick = elapsed < longestQuickRun;
            runsToMeasure = wasQuick ? std::max(runsToMeasure - 1, 0) : quickRunsNeeded;
            if (cpuTimeBefore) {
                task.cost->add(threadsCpuTime() - *cpuTimeBefore);
            } else if (wasQuick) {
                task.cost->add(elapsed);
            }
        }
    };

    static std::shared_ptr<Lane> start(RunClock clock, std::list<Entry> entries, const std::function<void()>& onRest)
    {
        auto lane = std::make_shared<Lane>();
        lane->entries = std::move(entries);
        lane->thread = std::thread([lane, clock, onRest] { lane->work(clock, onRest); });
        return lane;
    }

    void work(RunClock clock, const std::function<void()>& onRest)
    {
        std::unique_lock lock(mutex);
        for (bool hasWorked = false; !isStopped;) {
            // Among equals the first added goes first, so a task can build on those before it.
            const auto next = std::ranges::min_element(entries, {}, &Entry::dueUs);
            const auto nowUs = clock.nowUs();
            if (next == entries.end()) {
                changed.wait(lock);
            } else if (next->dueUs <= nowUs) {
                // On the period's grid, so that ticks neither drift nor bunch up after a delay.
                const auto periodUs = next->task.cost->period().count();
                next->dueUs = ((nowUs + (periodUs / 4)) / periodUs * periodUs) + periodUs;
                running = next;
                runningSince = clock.timeAt(nowUs);
                lock.unlock();
                next->run(clock.timeAt(nowUs));
                lock.lock();
                running.reset();
                hasWorked = true;
            } else if (std::exchange(hasWorked, false)) {
                restsUntilUs = next->dueUs;
                lock.unlock();
                onRest();
                lock.lock();
            } else {
                changed.wait_until(lock, clock.timeAt(next->dueUs));
            }
        }
        changed.notify_all();
    }

    std::mutex mutex;
    std::condition_variable changed;
    std::list<Entry> entries;
    std::optional<std::list<Entry>::iterator> running;
    Clock::time_point runningSince;
    std::int64_t restsUntilUs = 0;
    bool isStopped = false;
    std::thread thread;
};

SensorSchedule::SensorSchedule(RunClock clock, std::function<void()> onRest)
    : m_clock(clock), m_onRest(std::move(onRest)), m_lanes{Lane::start(clock, {}, m_onRest)}
{
}

SensorSchedule::~SensorSchedule()
{
    for (const auto& lane : m_lanes) {
        std::unique_lock lock(lane->mutex);
        lane->isStopped = true;
        lane->changed.notify_all();
        const bool isIdle =
            lane->changed.wait_until(lock, lane->runningSince + longestTask, [&] { return !lane->running; });
        lock.unlock();
        if (isIdle) {
            lane->thread.join();
        } else {
            lane->thread.detach();
        }
    }
}

void SensorSchedule::add(Task task)
{
    const std::scoped_lock lanesLock(m_mutex);
    auto& lane = *m_lanes.back();
    const std::scoped_lock lock(lane.mutex);
    lane.entries.push_back({std::move(task)});
    lane.changed.notify_all();
}

void SensorSchedule::checkForHang()
{
    std::function<void()> onHang;
    {
        const std::scoped_lock lanesLock(m_mutex);
        const auto lane = m_lanes.back();
        const std::scoped_lock lock(lane->mutex);
        const auto stuck = lane->running;
        if (!stuck || Clock::now() - lane->runningSince < longestTask) {
            return;
        }
        onHang = (*stuck)->task.onHang;
        std::list<Lane::Entry> others;
        others.splice(others.end(), lane->entries);
        lane->entries.splice(lane->entries.end(), others, *stuck);
        m_lanes.push_back(Lane::start(m_clock, std::move(others), m_onRest));
    }
    if (onHang) {
        onHang();
    }
}

bool SensorSchedule::isBusy()
{
    const std::scoped_lock lanesLock(m_mutex);
    auto& lane = *m_lanes.back();
    const std::scoped_lock lock(lane.mutex);
    return !lane.entries.empty() && lane.restsUntilUs <= m_clock.nowUs();
}

} // namespace jetbench::agent
