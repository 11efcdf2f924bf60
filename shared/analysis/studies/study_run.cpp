#include "shared/analysis/studies/study_run.h"

namespace jetbench {

const CaseResult* StudyRun::planned(Target target, const Filter& filter) const
{
    const auto found = std::ranges::find_if(results.cases, [&](const CaseResult& result) {
        const auto own = result.settings.target;
        const bool isReadyBuilt = own == Target{target.device, Precision::AsBuilt} && !target.isReduced();
        return (own == target || isReadyBuilt) && (!filter || filter(result.settings));
    });
    return found == results.cases.end() ? nullptr : &*found;
}

const CaseResult* StudyRun::measured(const std::string& topic, Target target, const Filter& filter)
{
    const auto* result = planned(target, filter);
    if (result != nullptr && result->isComparable()) {
        return result;
    }
    if (!topic.empty()) {
        leaveOpen(topic, result == nullptr ? "This run has no such case."
                                           : result->problem.value_or(Problem{"It took no step."}).text());
    }
    return nullptr;
}

StepInterval StudyRun::stepsOf(const CaseResult& result)
{
    const StepTimes stepTimes(recording, &result - results.cases.data(), m_sensed);
    return wholeOf(m_contexts.emplace_back(recording, results.cases, m_sensed, &result, stepTimes.normal), stepTimes);
}

std::optional<double> StudyRun::idle(Metric metric)
{
    const auto level = CaseContext(recording, results.cases, m_sensed, nullptr, {}).idle(metric);
    return level ? std::optional(level->mean) : std::nullopt;
}

void StudyRun::add(const std::vector<std::string>& details)
{
    std::ranges::copy_if(details, std::back_inserter(m_conclusion.details),
                         [](const auto& text) { return !text.empty(); });
}

void StudyRun::leaveOpen(const std::string& topic, const std::string& reason)
{
    const auto same = std::ranges::find(m_topicsByReason, reason, [](const auto& entry) { return entry.first; });
    (same == m_topicsByReason.end() ? m_topicsByReason.emplace_back(reason, std::vector<std::string>()) : *same)
        .second.push_back(topic);
}

Conclusion StudyRun::finish()
{
    for (const auto& [reason, topics] : m_topicsByReason) {
        m_conclusion.leftOpen.push_back(capitalised(listInWords(topics)) + ": " + reason);
    }
    m_conclusion.outcome = m_conclusion.leftOpen.empty() ? "answered" : "partly answered";
    if (m_conclusion.answer.empty()) {
        m_conclusion.outcome = "open";
        m_conclusion.answer = "Too few cases ran on this board to answer the question.";
    }
    return m_conclusion;
}

StudyRun::Filter isModel(std::string_view model)
{
    return [model = std::string(model)](const Case& settings) { return settings.model == model; };
}

std::string stepText(const CaseResult& result)
{
    return formatNumber(result.latencyMs.p50.value_or(0)) + " ms";
}

} // namespace jetbench
