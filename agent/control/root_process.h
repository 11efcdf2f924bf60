#pragma once

#include <span>

namespace jetbench::agent {

/// The agent's second process, under sudo: `root SYSROOT ORIGIN_NS SAMPLE_HZ AGENT_ID [REFERENCES]`. At 0 Hz it reads
/// no sensor. With a 1 at the end it also records what NVIDIA's tools say.
void serveAsRoot(std::span<char*> operands);

} // namespace jetbench::agent
