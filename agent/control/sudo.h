#pragma once

#include "agent/board/board_tree.h"
#include "agent/os/process.h"
#include "shared/base/problem.h"

namespace jetbench::agent {

/// sudo wants a password, and none or a wrong one was given.
class PasswordNeeded : public Failure {
public:
    PasswordNeeded()
        : Failure(Kind::Failed, {.what = "Root is not available.", .because = "sudo needs this account's password."})
    {
    }
};

/// This very program, run again as root.
class Sudo {
public:
    /// Throws a Failure.
    Sudo(const BoardTree& tree, const std::vector<std::string>& arguments, std::optional<std::string> password);

    /// Answers sudo until the program prints its first line, and hands on what it has printed by then.
    /// Throws PasswordNeeded, or another Failure.
    void waitUntilStarted(const LineHandler& onOutput, const std::function<void()>& whileWaiting = [] {});
    Process& process() { return m_process; }

private:
    std::optional<std::string> m_password;
    Process m_process;
};

} // namespace jetbench::agent
