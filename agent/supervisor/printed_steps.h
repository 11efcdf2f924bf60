#pragma once

#include "agent/journal/journal.h"
#include "shared/plan/step_pattern.h"

namespace jetbench::agent {

/// Turns a command's output into phases and steps.
class PrintedSteps {
public:
    /// `stageGroup` is the channel group for pre- and post-processing, which all cases share once it is declared.
    PrintedSteps(const Case& benchmark, Journal& journal, std::optional<int>& stageGroup);

    void take(const std::string& line);
    /// Call it often; steps go to the journal in batches.
    void flush();

private:
    void takeStep(const PrintedStep& step);
    void takeStages(const std::vector<double>& timesMs);

    const Case& m_case;
    Journal& m_journal;
    std::optional<int>& m_stageGroup;
    std::optional<StepPattern> m_pattern;
    std::string_view m_phase;
    std::int64_t m_count = 0;
    double m_firstStepUs = 0;
    std::vector<Step> m_steps;
};

} // namespace jetbench::agent
