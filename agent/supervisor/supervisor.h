#pragma once

#include "agent/system/stop_request.h"
#include "shared/records/job.h"

#include <cstdint>

namespace jetbench::agent {

enum class JobOutcome : std::uint8_t { Done, CasesFailed, Stopped };
/// A detached run's journal is in the agent's folder, and nobody is there to have pressed Ctrl+C.
enum class Attendance : std::uint8_t { Attended, Detached };

/// Throws a bad-input Failure for a job that cannot even begin.
void validateJob(const Job& job);

/// Does the whole job and writes its recording to `output`.
JobOutcome runJob(const Job& job, int output, StopRequest& stop, Attendance attendance = Attendance::Attended);

} // namespace jetbench::agent
