#pragma once

#include "agent/supervisor/launcher.h"
#include "agent/system/scratch_folder.h"

namespace jetbench::agent {

/// The exports of a run's PyTorch models to ONNX. Cases that can share one do.
class OnnxExports {
public:
    struct Export {
        Path file;
        std::optional<int> opset;
    };

    OnnxExports(const RunContext& context, ScratchFolder& scratch) : m_context(context), m_scratch(scratch) {}

    /// Unless the case names an opset, it is one that suits that version of TensorRT. Throws a Failure.
    Export provide(const Case& benchmark, Precision precision, std::string_view tensorRtVersion,
                   const Launcher& launcher);

private:
    struct Entry {
        Case source;
        int newestOpset = 0;
        Export result;
    };

    RunContext m_context;
    ScratchFolder& m_scratch;
    std::vector<Entry> m_entries;
};

} // namespace jetbench::agent
