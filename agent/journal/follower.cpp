#include "agent/journal/follower.h"

#include "agent/os/clock.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <cstring>

namespace jetbench::agent {
namespace {

void showLife(Clock::time_point& lastSign)
{
    if (Clock::now() - lastSign > std::chrono::seconds(1)) {
        writeAll(STDERR_FILENO, " ");
        lastSign = Clock::now();
    }
}

/// Counts down those that it passes.
std::string_view afterLines(std::string_view bytes, std::int64_t& linesToSkip)
{
    for (; linesToSkip > 0; --linesToSkip) {
        const auto lineEnd = bytes.find('\n');
        if (lineEnd == std::string_view::npos) {
            return {};
        }
        bytes.remove_prefix(lineEnd + 1);
    }
    return bytes;
}

/// Takes the events that are waiting.
bool wasOnlyWritten(int changes)
{
    constexpr std::size_t mostEvents = 16;
    std::array<char, mostEvents * sizeof(inotify_event)> bytes{}; // The events of a file have no name behind them.
    inotify_event first{};
    const auto count = read(changes, bytes.data(), bytes.size());
    std::memcpy(&first, bytes.data(), sizeof(first));
    return count == sizeof(first) && first.mask == IN_MODIFY; // The kernel merges equal events.
}

} // namespace

void followJournal(const StoredRun& run, std::int64_t firstRecord, int output)
{
    // inotify makes it prompt. The time-out covers a board that has run out of watches, and the lock's release.
    constexpr int longestWaitMs = 150;
    const auto journal = openFile(run.journalPath(), O_RDONLY);
    if (!journal.isOpen()) {
        return;
    }
    const struct flock announcement{.l_type = F_RDLCK}; // It keeps nobody out, and is there for followerOf.
    fcntl(journal.get(), F_SETLK, &announcement);
    const FileDescriptor changes(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
    inotify_add_watch(changes.get(), run.journalPath().c_str(), IN_MODIFY | IN_CLOSE_WRITE);

    std::int64_t linesToSkip = firstRecord;
    std::array<char, 65536> chunk{};
    bool hasGrown = false;
    for (auto lastSign = Clock::now();;) {
        const bool mayGrow = hasGrown || StoredRun::isBeingWritten(journal);
        for (ssize_t count = 0; (count = read(journal.get(), chunk.data(), chunk.size())) > 0;) {
            const auto bytes = afterLines({chunk.data(), static_cast<std::size_t>(count)}, linesToSkip);
            if (!writeAll(output, bytes)) {
                return;
            }
            lastSign = bytes.empty() ? lastSign : Clock::now();
            showLife(lastSign);
            if (mayGrow && count < std::ssize(chunk)) {
                break; // Another read would only find the end.
            }
        }
        if (!mayGrow) {
            return;
        }
        showLife(lastSign);
        // With no events asked for, the output reports only that its reader has gone.
        std::array<pollfd, 2> watched{{{output, 0, 0}, {changes.get(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), longestWaitMs);
        if (watched[0].revents != 0) {
            return;
        }
        hasGrown = watched[1].revents != 0 && wasOnlyWritten(changes.get());
    }
}

pid_t followerOf(int journal)
{
    struct flock holder{.l_type = F_WRLCK};
    return fcntl(journal, F_GETLK, &holder) == 0 && holder.l_type == F_RDLCK ? holder.l_pid : 0;
}

} // namespace jetbench::agent
