#pragma once

#include "agent/supervisor/side_pass.h"

namespace jetbench::agent {

/// A file of floats, as the runners save their outputs.
std::vector<float> savedOutputs(const Path& file);

DifferenceRecord differenceBetween(std::span<const float> outputs, std::span<const float> fp32Outputs);

/// From the records of a runner's profile pass.
ProfileRecord profileIn(const PassResult& pass);

Problem whyNoKernels(Runtime runtime, const BoardRecord& board);

} // namespace jetbench::agent
