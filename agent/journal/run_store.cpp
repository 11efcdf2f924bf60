#include "agent/journal/run_store.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

namespace jetbench::agent {

StoredRun::StoredRun(std::string_view runId)
{
    const auto isPlain = [](unsigned char character) { return std::isalnum(character) != 0 || character == '-'; };
    if (runId.empty() || !std::ranges::all_of(runId, isPlain)) {
        throw badInput({.what = inQuotes(runId) + " is not the id of a run."});
    }
    m_journal = agentFolder("runs") / (std::string(runId) + ".jbench");
}

FileDescriptor StoredRun::createJournal() const
{
    auto journal = openFile(m_journal, O_WRONLY | O_CREAT | O_EXCL);
    if (!journal.isOpen() || flock(journal.get(), LOCK_EX) != 0) {
        throw failed({.what = "Cannot create the journal " + inQuotes(m_journal.string()) + " on the board.",
                      .because = systemErrorSentence(errno)});
    }
    return journal;
}

FileDescriptor StoredRun::openJournal() const
{
    auto journal = openFile(m_journal, O_RDONLY);
    if (!journal.isOpen()) {
        throw failed({.what = "The board no longer has this run's journal.", .because = systemErrorSentence(errno)});
    }
    return journal;
}

bool StoredRun::isBeingWritten(const FileDescriptor& journal)
{
    return flock(journal.get(), LOCK_SH | LOCK_NB) != 0;
}

Path StoredRun::stopFile() const
{
    return Path(m_journal).replace_extension(".stop");
}

void StoredRun::requestStop() const
{
    if (isPresent(m_journal)) {
        writeFile(stopFile(), "");
    }
}

void StoredRun::remove() const
{
    std::filesystem::remove(m_journal);
    std::filesystem::remove(stopFile());
}

} // namespace jetbench::agent
