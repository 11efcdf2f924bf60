#include "shared/statistics/case_result.h"

namespace jetbench {
namespace {

void decideStatus(CaseResult& result, const Recording& recording, const std::vector<const CaseRun*>& runs)
{
    // The worst ending of any repeat decides.
    for (const auto worst : {status::failed, status::unavailable, status::cancelled}) {
        for (const auto* run : runs) {
            if (run->end && run->end->status == worst) {
                result.status = worst;
                result.problem = run->end->problem;
                return;
            }
        }
    }
    const bool isMidRun = !runs.empty() && !runs.back()->end;
    if (!isMidRun && std::ssize(runs) >= result.settings.repeats) {
        result.status = status::ok;
    } else if (recording.isLive && !recording.end) {
        result.status = isMidRun ? status::running : status::waiting;
    } else {
        result.status = status::cancelled;
        result.problem = {.what = std::string(recording.end ? "The run was stopped" : "The recording ends") +
                                  (runs.empty() ? " before this case began." : " before this case was done.")};
    }
}

std::vector<PhaseCost> phaseCosts(const std::vector<PhaseSpan>& phases)
{
    std::vector<PhaseCost> costs;
    for (std::size_t index = 0; index < phases.size(); ++index) {
        const auto before = phases[index].diskReadBytesBefore;
        const auto after = index + 1 < phases.size() ? phases[index + 1].diskReadBytesBefore : std::nullopt;
        costs.push_back({phases[index].name, phases[index].range.lengthS() * 1000,
                         before && after ? std::optional(*after - *before) : std::nullopt});
    }
    return costs;
}

void raiseToKib(std::optional<double>& peakMib, std::optional<std::int64_t> kib)
{
    if (kib) {
        peakMib = std::max(peakMib.value_or(0), static_cast<double>(*kib) / 1024);
    }
}

} // namespace

CaseResult analyseCase(const Recording& recording, std::size_t caseIndex)
{
    CaseResult result{.settings = recording.plan().cases.at(caseIndex), .label = recording.plan().caseLabel(caseIndex)};
    std::vector<const CaseRun*> runs;
    std::vector<float> stepsMs;
    std::vector<float> firstStepsMs;
    for (const auto& run : recording.runs) {
        if (run.caseIndex != caseIndex) {
            continue;
        }
        runs.push_back(&run);
        if (result.settings.isCommand() && !run.phases.empty()) {
            result.wallS = run.range.lengthS();
            raiseToKib(result.peakRssMib, run.end ? run.end->peakRssKib : std::nullopt);
        }
        if (run.stepsMs.size() == 0) {
            continue; // The memory of a process that only found out that it cannot run says nothing of the case.
        }
        result.facts = run.facts;
        firstStepsMs.push_back(run.stepsMs.trace.values().front());
        raiseToKib(result.peakRssMib, run.end ? run.end->peakRssKib : std::nullopt);
        raiseToKib(result.peakGpuMib, run.facts.peakGpuKib);
        if (const auto measured = run.measuredStepsMs(); !measured.empty()) {
            std::vector<float> ownStepsMs(measured.begin(), measured.end());
            result.repeatP50sMs.push_back(quantile(ownStepsMs, 0.5));
            stepsMs.insert(stepsMs.end(), measured.begin(), measured.end());
        }
    }
    decideStatus(result, recording, runs);
    if (!runs.empty()) {
        result.phases = phaseCosts(runs.front()->phases);
    }
    if (!firstStepsMs.empty()) {
        result.firstStepMs = quantile(firstStepsMs, 0.5);
    }
    result.energy = energyOf(recording, result.settings, runs);
    result.steps = stepsMs.size();
    result.latencyMs = summariseLatency(stepsMs);
    result.density = latencyDensity(stepsMs);
    if (result.facts.timing == averagedTiming) {
        result.latencyMs.p95 = result.latencyMs.p99 = std::nullopt;
    }
    if (result.latencyMs.mean && !result.settings.isCommand()) {
        result.samplesPerS = result.settings.batch * 1000.0 / *result.latencyMs.mean;
    }
    return result;
}

} // namespace jetbench
