#include "shared/stats/case_result.h"

#include "shared/base/text.h"
#include <cmath>
#include <numeric>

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
                result.problemDetails = run->end->details;
                return;
            }
        }
    }
    const bool isMidRun = !runs.empty() && !runs.back()->end;
    // A paired run's time limit may leave no room for all repeats.
    if (!isMidRun && std::ssize(runs) >= (recording.plan().isPaired() ? 1 : result.settings.repeats)) {
        result.status = status::ok;
    } else if (recording.isLive && !recording.end) {
        result.status = isMidRun ? status::running : status::waiting;
    } else {
        result.status = status::cancelled;
        result.problem = {.what = std::string(recording.end ? "The run was stopped" : "The recording ends") +
                                  (runs.empty() ? " before this case began." : " before this case was done."),
                          .code = failure_code::stopped};
    }
}

void raiseToKib(std::optional<double>& peakMib, std::optional<std::int64_t> kib)
{
    if (kib) {
        peakMib = std::max(peakMib.value_or(0), static_cast<double>(*kib) / 1024);
    }
}

void takeRepeat(CaseResult& result, std::span<const float> measuredMs, std::vector<float>& allStepsMs)
{
    if (measuredMs.empty()) {
        return;
    }
    std::vector<float> ownStepsMs(measuredMs.begin(), measuredMs.end());
    result.repeatP50sMs.push_back(quantile(ownStepsMs, 0.5));
    if (result.facts.timing == tokenTiming) {
        result.repeatMeansMs.push_back(std::reduce(measuredMs.begin(), measuredMs.end(), 0.0) /
                                       static_cast<double>(measuredMs.size()));
    }
    if (allStepsMs.empty()) {
        allStepsMs = std::move(ownStepsMs); // A day of steps is not held twice.
    } else {
        allStepsMs.insert(allStepsMs.end(), measuredMs.begin(), measuredMs.end());
    }
}

void splitCopyFromCompute(CaseResult& result, const std::vector<const CaseRun*>& runs)
{
    std::vector<float> copiesMs;
    std::vector<float> computesMs;
    for (const auto* run : runs) {
        const auto found = run->stepValues.find(copyValue);
        const auto copiesNs = found == run->stepValues.end() ? std::span<const double>() : found->second.values();
        for (auto step = run->firstMeasuredStep(); step < copiesNs.size(); ++step) {
            if (const auto copyMs = static_cast<float>(copiesNs[step] * 1e-6); !std::isnan(copyMs)) {
                copiesMs.push_back(copyMs);
                computesMs.push_back(run->stepsMs.trace.values()[step] - copyMs);
            }
        }
    }
    if (!copiesMs.empty()) {
        result.copyMs = quantile(copiesMs, 0.5);
        result.computeMs = quantile(computesMs, 0.5);
    }
}

void countFrames(CaseResult& result, const Recording& recording, const std::vector<const CaseRun*>& runs)
{
    if (result.settings.isCommand() || result.settings.isLanguageModel()) {
        result.pipeline = pipelineOf(recording, result.settings, runs);
    }
    if (const auto& rate = result.pipeline.rate; rate && rate->count > 0 && rate->deadline) {
        result.frames = rate->count;
        result.missedFrames = rate->deadline->missedFrames.size();
    }
    for (const auto* run : runs) {
        if (run->facts.frames && run->facts.missedFrames) {
            result.frames = result.frames.value_or(0) + *run->facts.frames;
            result.missedFrames = result.missedFrames.value_or(0) + *run->facts.missedFrames;
        }
    }
}

/// A log's summary is of every step, where its lines are means of several.
void takeStated(CaseResult& result, const StatedSummary& stated)
{
    result.steps = static_cast<std::size_t>(std::max<std::int64_t>(stated.steps.value_or(0), 0));
    result.latencyMs = stated.latencyMs;
    result.copyMs = stated.copyMs;
    result.computeMs = stated.computeMs;
    result.density.clear();
    result.cumulative.clear();
    result.repeatP50sMs.clear();
}

/// A server's facts explain why it took none.
bool countsWithoutSteps(const Recording& recording, const CaseRun& run, const std::vector<float>& stepsSoFarMs)
{
    return recording.import || (run.facts.server && stepsSoFarMs.empty());
}

/// A case may have run with others than its runtime has.
void takeCapabilities(CaseResult& result)
{
    if (result.facts.capabilities && !result.settings.isCommand()) {
        result.settings.runtime.capabilities = *result.facts.capabilities;
        std::erase(result.settings.runtime.capabilities, capability::command);
    }
}

void takeValidations(CaseResult& result, const Recording& recording)
{
    for (const auto& profile : recording.profiles) {
        result.profile = profile->caseId == result.settings.id ? profile : result.profile;
    }
    for (const auto& files : recording.modelFiles) {
        result.files = files.caseId == result.settings.id ? files : result.files;
    }
    for (const auto& accuracy : recording.accuracies) {
        result.accuracy = accuracy.caseId == result.settings.id ? accuracy : result.accuracy;
    }
    for (const auto& roofline : recording.rooflines) {
        result.rooflineProblem = roofline.caseId == result.settings.id ? roofline.problem : result.rooflineProblem;
    }
    for (const auto& difference : recording.differences) {
        if (difference.caseId == result.settings.id) {
            result.difference = difference;
        }
    }
}

/// A language model's sample is an output token, with its share of the prompts.
void takeTokens(CaseResult& result, const std::vector<const CaseRun*>& runs)
{
    result.tokens = tokensOf(result, runs);
    if (result.tokens && result.tokens->totalPerS) {
        result.samplesPerS = result.tokens->totalPerS;
    }
    if (result.tokens && result.energy) {
        result.energy->perSampleMj = result.tokens->perTokenMj.value_or(result.energy->perStepMj);
    }
}

/// A log's own summary goes before its steps, and averages have no tail.
void settleRates(CaseResult& result)
{
    if (result.facts.stated) {
        takeStated(result, *result.facts.stated);
    } else if (result.facts.timing == averagedTiming) {
        result.latencyMs.p95 = result.latencyMs.p99 = std::nullopt;
    }
    // trtexec usually overlaps one step's copies with the next step, so its rate is not the inverse of its latency.
    const auto statedPerS = result.facts.stated ? result.facts.stated->queriesPerS : std::nullopt;
    if (statedPerS && result.knowsBatch) {
        result.samplesPerS = result.settings.batch * *statedPerS;
    } else if (result.latencyMs.mean && result.knowsBatch) {
        result.samplesPerS = result.settings.batch * 1000.0 / *result.latencyMs.mean;
    }
}

} // namespace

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

std::vector<const CaseRun*> runsOf(const Recording& recording, std::size_t caseIndex)
{
    std::vector<const CaseRun*> runs;
    for (const auto& run : recording.runs) {
        if (run.caseIndex == caseIndex && (!run.end || run.end->status != status::dropped)) {
            runs.push_back(&run);
        }
    }
    return runs;
}

CaseResult analyseCase(const Recording& recording, std::size_t caseIndex)
{
    CaseResult result{.settings = recording.plan().cases.at(caseIndex), .label = recording.plan().caseLabel(caseIndex)};
    if (recording.import && result.settings.isCommand()) { // Its words only name the program, or the model.
        result.label = joinNonEmpty(result.settings.command.words, " ");
    }
    result.ranInOrder = !recording.plan().isPaired() && !recording.plan().search;
    const auto runs = runsOf(recording, caseIndex);
    std::vector<float> stepsMs;
    std::vector<float> firstStepsMs;
    for (const auto* each : runs) {
        const auto& run = *each;
        if (result.settings.isCommand() && !run.phases.empty() && !recording.import) {
            result.wallS = run.range.lengthS();
            raiseToKib(result.peakRssMib, run.end ? run.end->peakRssKib : std::nullopt);
        }
        result.facts = countsWithoutSteps(recording, run, stepsMs) ? run.facts : result.facts;
        if (run.stepsMs.size() == 0) {
            continue; // The memory of a process that only found out that it cannot run says nothing of the case.
        }
        result.facts = run.facts;
        takeCapabilities(result);
        if (result.settings.runtime.can(capability::firstStep) &&
            !(recording.import && run.facts.timing == averagedTiming)) {
            firstStepsMs.push_back(run.stepsMs.trace.values().front());
        }
        raiseToKib(result.peakRssMib, run.end ? run.end->peakRssKib : std::nullopt);
        raiseToKib(result.peakGpuMib, run.facts.peakGpuKib);
        takeRepeat(result, run.measuredStepsMs(), stepsMs);
    }
    decideStatus(result, recording, runs);
    if (!runs.empty()) {
        result.phases = phaseCosts(runs.front()->phases);
    }
    if (!firstStepsMs.empty()) {
        result.firstStepMs = quantile(firstStepsMs, 0.5);
    }
    result.settings.batch = std::max(1, result.facts.batch.value_or(result.settings.batch));
    result.knowsBatch =
        result.facts.batch || !(recording.import || result.settings.isCommand() || result.settings.findsLargestBatch);
    result.energy = result.ranElsewhere() ? std::nullopt : energyOf(recording, result.settings, runs);
    result.steps = stepsMs.size();
    result.wander = runs.empty() ? 0 : wanderOf(runs.front()->measuredStepsMs());
    result.latencyMs = summariseLatency(stepsMs);
    result.density = latencyDensity(stepsMs);
    result.cumulative = cumulativeLatency(stepsMs);
    splitCopyFromCompute(result, runs);
    countFrames(result, recording, runs);
    takeValidations(result, recording);
    settleRates(result);
    takeTokens(result, runs);
    return result;
}

} // namespace jetbench
