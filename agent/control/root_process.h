#pragma once

#include <span>

namespace jetbench::agent {

/// The agent's second process, under sudo: `root SYSROOT ORIGIN_NS SAMPLE_HZ AGENT_ID`. At 0 Hz it reads no sensor.
void serveAsRoot(std::span<char*> operands);

} // namespace jetbench::agent
