#pragma once

#include "agent/journal/secrets.h"
#include "agent/os/stop_request.h"
#include "shared/protocol/record_json.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <span>
#include <thread>

namespace jetbench::agent {

class JournalUnwritable : public Failure {
public:
    explicit JournalUnwritable(int errorNumber);
};

/// Numbers the records of a run and writes them out ten times a second, from a thread of its own, so that a slow
/// card or link delays no sample and no step. Any thread may add records.
class Journal {
public:
    /// A failed write requests a stop: there is no point in measuring what cannot be kept.
    Journal(int descriptor, StopRequest& stop, RunClock clock = {});
    ~Journal();
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;

    const RunClock& clock() const { return m_clock; }

    template <HasFields Record>
    void add(const Record& record)
    {
        addText(recordText(record, m_clock.nowUs()));
    }
    void addText(std::string_view record);
    /// They are kept out of all later records.
    void hide(Secrets secrets);
    /// Also hides its secrets from now on.
    Case withoutSecrets(const Case& benchmark);

    /// Returns the number of the group. Channels that have been declared together before keep theirs.
    int declare(std::vector<ChannelDeclaration> channels);
    void addSamples(int group, std::int64_t timeUs, std::span<const Reading> readings);

    /// The sensors call it after each of their ticks. If a write is due, it then follows their reads at once, so that
    /// both interrupt the same step of a case.
    void writeIfDue();

    /// Over the last seconds, of `power.total` or `power.GPU`. Nothing without a sample.
    std::optional<double> recentPowerMw(std::string_view channel, double lengthS);

    /// Writes the last record and waits until all is out. Throws JournalUnwritable if some could not be.
    void finish(const EndRecord& end);

private:
    using PowerSamples = std::deque<std::pair<std::int64_t, double>>;

    struct Group {
        std::vector<ChannelDeclaration> channels;
        std::vector<std::pair<std::size_t, PowerSamples*>> powers; ///< By the channel's position.
    };

    void addLocked(std::string_view record);
    void gatherRowsLocked();
    void writeUntilClosed();
    void close();

    int m_descriptor;
    StopRequest& m_stop;
    RunClock m_clock;
    std::mutex m_mutex;
    Secrets m_secrets;
    std::condition_variable m_shouldWrite;
    Clock::time_point m_writeTime = Clock::time_point::max();
    bool m_isWriteDue = false;
    bool m_isClosed = false;
    int m_writeError = 0;
    std::int64_t m_nextNumber = 0;
    std::vector<Group> m_groups;
    /// For a search, which has to judge power as it goes.
    std::map<std::string, PowerSamples, std::less<>> m_recentPowerMw;
    std::string m_lines;
    std::string m_rows;
    std::thread m_writer;
};

} // namespace jetbench::agent
