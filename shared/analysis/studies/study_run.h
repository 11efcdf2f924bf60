#pragma once

#include "shared/analysis/findings/findings.h"
#include "shared/analysis/results.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/run_request.h"

#include <deque>
#include <functional>

namespace jetbench {

/// A study's recording, and the answer that is being made of it. Cases are looked up by their settings, so that a
/// study's plan may be edited.
class StudyRun {
public:
    using Filter = std::function<bool(const Case&)>;

    StudyRun(const Recording& whole, const Results& outcome) : recording(whole), results(outcome), m_sensed(whole) {}

    const Recording& recording;
    const Results& results;

    /// The model that the study is about: that of its first case.
    std::string subject() const { return results.cases.empty() ? "" : results.cases.front().settings.model; }

    /// The first such case in the plan, whatever became of it.
    const CaseResult* planned(Target target, const Filter& filter = {}) const;
    /// The same if it was measured. If not, that leaves `topic` open, unless that is empty.
    const CaseResult* measured(const std::string& topic, Target target, const Filter& filter = {});
    StepInterval stepsOf(const CaseResult& result);
    /// Before the first case.
    std::optional<double> idle(Metric metric);

    void answer(const std::string& sentence)
    {
        m_conclusion.answer = joinNonEmpty({m_conclusion.answer, sentence}, " ");
    }
    void add(const std::vector<std::string>& details);
    void leaveOpen(const std::string& topic, const std::string& reason);
    Conclusion finish();

private:
    Metrics m_sensed;
    std::deque<CaseContext> m_contexts;
    Conclusion m_conclusion;
    std::vector<std::pair<std::string, std::vector<std::string>>> m_topicsByReason;
};

StudyRun::Filter isModel(std::string_view model);
/// "0.730 ms".
std::string stepText(const CaseResult& result);

// One file each, in studies/.
void answerIsItNormal(StudyRun& run);
void answerSlowTraining(StudyRun& run);
void answerCpuOrGpu(StudyRun& run);
void answerGpuMemory(StudyRun& run);
void answerUnstableLatency(StudyRun& run);
void answerGpuUsed(StudyRun& run);

} // namespace jetbench
