#pragma once

#include "agent/sensors/read_budget.h"

#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace jetbench::agent {

/// Runs tasks periodically, one after the other in one thread. A task that hangs is left that thread, and the others
/// go on in a new one: a read that is stuck in a driver cannot be interrupted.
class SensorSchedule {
public:
    struct Task {
        std::shared_ptr<ReadCost> cost; ///< Gives the period, and is told what each run took.
        std::function<void()> run; ///< Must own all that it uses, since it may return long after the schedule's end.
        std::function<void()> onHang;
    };

    /// `onRest` is called in the tasks' thread whenever all that were due have run. It must own what it uses, too.
    SensorSchedule(RunClock clock, std::function<void()> onRest);
    /// Waits for the tasks, except for those that hang.
    ~SensorSchedule();
    SensorSchedule(const SensorSchedule&) = delete;
    SensorSchedule& operator=(const SensorSchedule&) = delete;

    /// From any thread. The task first runs at once.
    void add(Task task);
    /// Call it a few times a second, from a thread other than the tasks'.
    void checkForHang();
    /// Whether a task is running or due.
    bool isBusy();

private:
    struct Lane;

    RunClock m_clock;
    std::function<void()> m_onRest;
    std::mutex m_mutex;
    std::vector<std::shared_ptr<Lane>> m_lanes; ///< The last one has all tasks that never hung.
};

} // namespace jetbench::agent
