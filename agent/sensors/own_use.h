#pragma once

#include "agent/sensors/sensor.h"

namespace jetbench::agent {

/// The channels PREFIX.cpu and PREFIX.rss: what this process and the listed ones take together.
Sensor ownUseSensor(const std::string& prefix, std::function<std::vector<pid_t>()> listHelpers);

} // namespace jetbench::agent
