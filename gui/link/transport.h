#pragma once

#include "gui/link/login.h"

#include <chrono>
#include <memory>

namespace jetbench {

/// A command that runs on the board. Destroying it closes its pipes.
class BoardProcess {
public:
    struct News {
        std::string output;
        std::string errors;
        std::optional<int> exitStatus; ///< Set once all output has been handed over.
    };

    virtual ~BoardProcess() = default;

    /// False if the command no longer takes input.
    virtual bool write(std::string_view bytes) = 0;
    virtual void closeInput() = 0;
    /// Returns as soon as there is news, and with none after `timeout`.
    virtual News read(std::chrono::milliseconds timeout) = 0;
};

/// A way to run shell scripts on a board. A broken link is thrown as an unreachable Failure.
/// It may move between threads, but serves one at a time, and outlives its processes.
class Transport {
public:
    virtual ~Transport() = default;

    /// The script holds none of ' ! \ or a line end, so that any login shell hands it to sh unchanged.
    virtual std::unique_ptr<BoardProcess> start(const std::string& script) = 0;
};

/// A link that stays silent for this long counts as dead.
inline constexpr std::chrono::seconds linkPatience{8};

std::unique_ptr<Transport> openLocalTransport();
/// Throws a LoginQuestion, another Failure, or Cancelled.
std::unique_ptr<Transport> openSshTransport(const Login& login, const ShouldStop& shouldStop);

} // namespace jetbench
