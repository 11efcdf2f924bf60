#pragma once

#include "agent/journal/journal.h"

namespace jetbench::agent {

/// Flushes a journal to the disk every two seconds, so that a power cut takes little of it, and stops the run when the
/// journal passes its limit. It has a thread of its own, since an SD card can take seconds over a flush.
class DiskGuard {
public:
    DiskGuard(int descriptor, std::optional<std::int64_t> limitBytes, Journal& journal, StopRequest& stop);

private:
    std::jthread m_thread;
};

} // namespace jetbench::agent
