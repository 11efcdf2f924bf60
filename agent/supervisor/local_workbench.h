#pragma once

#include "agent/sensors/sampler.h"
#include "agent/supervisor/launcher.h"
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
    };

    const Launcher& launcher();
    const Trtexec& trtexec();
    EngineRuns runsOf(const Engine& engine, const Case& benchmark);
    ReadyCase ready(Case benchmark);
    Case exported(const Case& benchmark, Precision precision);
    int searchBatch(const Case& benchmark);
    std::vector<float> outputsOf(const ReadyCase& ready);
    std::vector<float> fp32OutputsFor(std::size_t caseIndex);
    ProfileRecord profileOf(const ReadyCase& ready);

    RunContext m_context;
    CaseExecutor m_executor;
    ScratchFolder m_scratch;
    std::optional<Launcher> m_launcher;
    std::optional<Trtexec> m_trtexec;
    std::vector<std::pair<Case, Path>> m_exports;
    std::map<std::size_t, ReadyCase> m_ready;
};

} // namespace jetbench::agent
