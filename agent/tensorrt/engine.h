#pragma once

#include "agent/tensorrt/trtexec.h"

namespace jetbench::agent {

struct Engine {
    Arguments loadFlags;       ///< Its file, its shapes and its DLA core.
    std::vector<Input> inputs; ///< Empty for a ready engine.
};

/// The name as trtexec takes it in a flag, where a colon follows it.
std::string flagNameOf(const Input& input);

/// From the cache, or else built now from the ONNX file, with progress. Throws a Failure.
Engine provideEngine(const Trtexec& trtexec, const Case& benchmark, const Path& onnxFile, bool isModelReduced,
                     const RunContext& context);

/// The user's own. Ultralytics' header, which trtexec cannot read, is left out of a copy. Throws a Failure.
Engine readyEngine(const Case& benchmark, const Path& file);

} // namespace jetbench::agent
