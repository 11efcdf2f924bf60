#pragma once

#include "agent/control/root_protocol.h"
#include "agent/control/sudo.h"
#include "agent/journal/relay.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <thread>

namespace jetbench::agent {

/// The agent's side of the root process. What that records goes into the journal.
class RootLink {
public:
    /// Returns when the root process is ready, and has undone what an interrupted run left. Throws a Failure.
    RootLink(const BoardTree& tree, const std::optional<std::string>& password, int sampleHz, Journal& journal,
             bool recordsReferences = false);
    ~RootLink() { finish(); }
    RootLink(const RootLink&) = delete;
    RootLink& operator=(const RootLink&) = delete;

    /// Returns why not, if it could not be done.
    std::optional<Problem> apply(const BoardSettings& settings);

    /// Returns when the root process has put the board back and ended; false if it was killed instead.
    bool finish();

private:
    void readUntilEnd();
    void takeLine(std::string_view line);
    std::optional<Problem> nextReply();

    Relay m_relay;
    Sudo m_sudo;

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<RootReply> m_replies;
    std::optional<Exit> m_exit;
    std::thread m_reader;
};

} // namespace jetbench::agent
