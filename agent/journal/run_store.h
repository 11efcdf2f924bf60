#pragma once

#include "agent/system/files.h"

namespace jetbench::agent {

/// The files of one detached run on the board.
class StoredRun {
public:
    /// Throws a bad-input Failure for an id that is more than letters, digits and hyphens.
    explicit StoredRun(std::string_view runId);

    /// The journal stays locked for as long as any process holds this descriptor: that is how a follower tells a
    /// running agent from a dead one, with no process id to go stale.
    FileDescriptor createJournal() const;
    FileDescriptor openJournal() const;
    static bool isBeingWritten(const FileDescriptor& journal);

    const Path& journalPath() const { return m_journal; }
    Path stopFile() const;

    void requestStop() const;
    void remove() const;

private:
    Path m_journal;
};

} // namespace jetbench::agent
