#pragma once

#include "agent/sensors/sampler.h"
#include "agent/supervisor/launcher.h"
#include "agent/supervisor/onnx_exports.h"
#include "agent/supervisor/workbench.h"
#include "agent/tensorrt/engine_runs.h"

namespace jetbench::agent {

/// Runs cases as children of this process.
class LocalWorkbench final : public Workbench {
public:
    LocalWorkbench(const RunContext& context, Sampler& sampler);

    void prepare() override { launcher(); }
    std::optional<CaseEndRecord> makeReady(std::size_t caseIndex) override;
    CaseEndRecord time(std::size_t caseIndex) override;
    void timeReference(std::size_t caseIndex) override;
    void examine(std::size_t caseIndex) override;

private:
    /// A case as it really runs: with its export as the model, and at the batch that was found.
    struct ReadyCase {
        Case benchmark;
        std::optional<Engine> engine;
        Path outputsFile;
        Path engineFolder; ///< ONNX Runtime's.
        FactsRecord facts; ///< What making it ready has shown.

        RunnerTask task(const char* name, const Path& file) const { return {name, file, engineFolder}; }
    };

    const Launcher& launcher();
    const Trtexec& trtexec();
    EngineRuns runsOf(const Engine& engine, const Case& benchmark);
    ReadyCase ready(const Case& benchmark);
    ReadyCase exported(const Case& benchmark, Precision precision, std::string_view tensorRtVersion);
    int searchBatch(const Case& benchmark);
    std::vector<float> outputsOf(const ReadyCase& ready);
    std::vector<float> fp32OutputsFor(std::size_t caseIndex);
    ProfileRecord profileOf(const ReadyCase& ready);

    RunContext m_context;
    CaseExecutor m_executor;
    ScratchFolder m_scratch;
    std::optional<Launcher> m_launcher;
    std::optional<Trtexec> m_trtexec;
    OnnxExports m_exports{m_context, m_scratch};
    std::map<std::size_t, ReadyCase> m_ready;
};

} // namespace jetbench::agent
