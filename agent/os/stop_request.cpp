#include "agent/os/stop_request.h"

#include <poll.h>
#include <sys/inotify.h>

#include <algorithm>
#include <csignal>

namespace jetbench::agent {
namespace {

std::atomic<bool> hasSignalCome = false;

/// Not open where the board has run out of watches. Without a folder it never reports anything.
FileDescriptor watchForNewFiles(const Path& folder)
{
    FileDescriptor changes(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
    const bool works = folder.empty() || inotify_add_watch(changes.get(), folder.c_str(), IN_CREATE) >= 0;
    return works ? std::move(changes) : FileDescriptor();
}

} // namespace

void StopRequest::listenToSignals()
{
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        // Under nohup a hang-up is meant to be ignored.
        if (number != SIGHUP || action.sa_handler != SIG_IGN) {
            action.sa_handler = [](int) { hasSignalCome = true; };
            sigaction(number, &action, nullptr);
        }
    }
}

bool StopRequest::wasSignalled()
{
    return hasSignalCome;
}

bool StopRequest::isRequested() const
{
    return m_isRequested || hasSignalCome || isRequestedByWorkstation();
}

void StopRequest::sleepFor(Seconds duration) const
{
    // A long sleep is woken by a signal or by the stop file, and looks for the rare request from within once a second.
    constexpr Seconds longestWait{1};
    const auto deadline = Clock::now() + duration;
    const auto newFiles = duration > longestWait ? watchForNewFiles(m_stopFile.parent_path()) : FileDescriptor();
    while (!isRequested() && Clock::now() < deadline) {
        const auto wait = std::clamp<Seconds>(deadline - Clock::now(), Seconds(0),
                                              newFiles.isOpen() ? longestWait : Seconds(stopPollPeriod));
        pollfd watched{newFiles.get(), POLLIN, 0};
        if (poll(&watched, 1, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(wait).count())) > 0) {
            readAll(newFiles.get());
        }
    }
}

} // namespace jetbench::agent
