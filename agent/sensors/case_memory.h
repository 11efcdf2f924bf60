#pragma once

#include "agent/sensors/sensor.h"

#include <sys/types.h>

#include <atomic>

namespace jetbench::agent {

/// The resident memory of the process that `processId` names at the time; missing while that is 0.
Sensor caseMemorySensor(std::shared_ptr<const std::atomic<pid_t>> processId);

} // namespace jetbench::agent
