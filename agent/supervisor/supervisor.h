#pragma once

#include "agent/system/stop_request.h"
#include "shared/records/job.h"

#include <cstdint>

namespace jetbench::agent {

enum class JobOutcome : std::uint8_t { Done, CasesFailed, Stopped };

/// Throws a bad-input Failure for a job that cannot even begin.
void validateJob(const Job& job);

/// Does the whole job and writes its recording to `output`.
JobOutcome runJob(const Job& job, int output, StopRequest& stop);

} // namespace jetbench::agent
