#include "agent/supervisor/printed_steps.h"

#include <algorithm>
#include <cmath>

namespace jetbench::agent {

PrintedSteps::PrintedSteps(const Case& benchmark, Journal& journal, std::optional<int>& stageGroup)
    : m_case(benchmark), m_journal(journal), m_stageGroup(stageGroup)
{
    if (const auto& pattern = benchmark.command.stepPattern) {
        journal.add(
            FactsRecord{.timing = std::string(m_pattern.emplace(*pattern).isAveraged() ? averagedTiming : "step")});
    }
    journal.add(PhaseRecord{m_pattern ? "start-up" : "running"});
}

void PrintedSteps::take(const std::string& line)
{
    if (const auto step = m_pattern ? m_pattern->read(line) : std::nullopt) {
        takeStep(*step);
    } else if (const auto timesMs = stageTimesMsIn(line); !timesMs.empty()) {
        takeStages(timesMs);
    }
}

void PrintedSteps::flush()
{
    if (!m_steps.empty()) {
        m_journal.addText(stepsText(std::exchange(m_steps, {})));
    }
}

void PrintedSteps::takeStep(const PrintedStep& step)
{
    const auto nowUs = m_journal.clock().nowUs();
    // One line can speak for a whole epoch, and then the warm-up has passed within it.
    if (m_count == 0) {
        m_firstStepUs = static_cast<double>(nowUs) - (static_cast<double>(step.steps - 1) * step.stepMs * 1e3);
    }
    m_count += step.steps;
    const bool isWarm =
        m_count > m_case.warmupSteps && static_cast<double>(nowUs) - m_firstStepUs >= m_case.warmupS * 1e6;
    if (const auto next = isWarm ? phase::measured : "warm-up"; std::exchange(m_phase, next) != next) {
        flush();
        m_journal.addText(recordText(PhaseRecord{std::string(next)}, nowUs));
    }
    m_steps.push_back({nowUs, std::llround(step.stepMs * 1e6)});
}

void PrintedSteps::takeStages(const std::vector<double>& timesMs)
{
    if (!m_stageGroup) {
        m_stageGroup = m_journal.declare(
            {{"stage.preprocess", "ms", 1000}, {"stage.inference", "ms", 1000}, {"stage.postprocess", "ms", 1000}});
    }
    std::vector<Reading> timesUs(timesMs.size());
    std::ranges::transform(timesMs, timesUs.begin(), [](double timeMs) { return std::llround(timeMs * 1000); });
    m_journal.addSamples(*m_stageGroup, m_journal.clock().nowUs(), timesUs);
}

} // namespace jetbench::agent
