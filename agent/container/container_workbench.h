#pragma once

#include "agent/journal/relay.h"
#include "agent/supervisor/run_context.h"
#include "agent/supervisor/workbench.h"
#include "agent/system/process.h"

namespace jetbench::agent {

/// Has a second agent, inside the job's container, do the work. That one gets a line of JSON for each call, and answers
/// in records. When its input closes, which it does however this agent ends, it stops what runs and ends too.
class ContainerWorkbench final : public Workbench {
public:
    explicit ContainerWorkbench(const RunContext& context) : m_context(context), m_relay(context.journal) {}
    ~ContainerWorkbench() override;

    void prepare() override;
    std::optional<CaseEndRecord> makeReady(std::size_t caseIndex) override { return ask("ready", caseIndex); }
    CaseEndRecord time(std::size_t caseIndex) override { return ask("time", caseIndex).value_or(CaseEndRecord()); }
    void timeReference(std::size_t caseIndex) override { ask("reference", caseIndex); }
    void examine(std::size_t caseIndex) override { ask("examine", caseIndex); }

private:
    std::optional<CaseEndRecord> ask(const char* call, std::size_t caseIndex);
    /// Returns nothing once the other agent has ended.
    std::optional<Json> awaitReply(bool isLeaving);

    RunContext m_context;
    Relay m_relay;
    std::unique_ptr<Process> m_process;
    std::string m_lastComplaint;
    CaseEndRecord m_whyNoProcess;
};

/// The other side, on standard input and output.
void serveInContainer();

} // namespace jetbench::agent
