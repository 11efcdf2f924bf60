#pragma once

#include "agent/sensors/sensor.h"

#include <atomic>

namespace jetbench::agent {

/// Shared by the supervisor, which names the process, and the sensor.
struct CaseProcess {
    std::atomic<pid_t> id = 0; ///< Also that of its process group. 0 between cases.
    std::atomic<std::int64_t> peakRssKib = 0;
};

/// The resident memory of the case's process and of the others in its group; missing between cases.
Sensor caseMemorySensor(std::shared_ptr<CaseProcess> process);

} // namespace jetbench::agent
