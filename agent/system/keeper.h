#pragma once

#include <sys/types.h>

#include <functional>

namespace jetbench::agent {

inline constexpr auto keeperName = "jetbench-keeper";

/// Forks, and returns in the child alone. The parent stays behind as the keeper: it passes signals on, inherits every
/// orphan of the run, kills those once the child has ended, however that happened, and exits as the child did.
/// Killing the keeper stops the child in good order. Call it before any thread is started.
void continueUnderKeeper(const std::function<void(int signal)>& onChildKilled);

/// 0 where there is none.
pid_t keeperId();

/// Whether there was one, and it has been killed.
bool isKeeperLost();

/// For a process that has something to put back after the agent's death. Safe between fork and exec.
void exemptFromKeeper();

} // namespace jetbench::agent
