#pragma once

#include "agent/supervisor/launcher.h"
#include "agent/system/scratch_folder.h"

namespace jetbench::agent {

/// Runs one step of a case in ONNX Runtime on the GPU, which builds its TensorRT engines if it needs any, and adds to
/// `facts` where its nodes ran. Returns the folder of the engines, or no path. Throws a Failure, also if no node ran in
/// the case's provider.
Path prepareProvider(const Case& benchmark, const Launcher& launcher, const RunContext& context, ScratchFolder& scratch,
                     FactsRecord& facts);

} // namespace jetbench::agent
