#include "shared/analysis/findings/findings.h"

#include "shared/analysis/findings/attribution.h"
#include "shared/analysis/findings/bottleneck.h"
#include "shared/analysis/findings/health.h"
#include "shared/analysis/findings/tail.h"

namespace jetbench {
namespace {

void addUnlessKnown(std::vector<Finding>& findings, std::optional<Finding> finding, const StepInterval& whole)
{
    if (finding && std::ranges::count(findings, finding->id, &Finding::id) == 0) {
        finding->intervals = finding->intervals.empty() ? whole.ranges : finding->intervals;
        findings.push_back(std::move(*finding));
    }
}

std::vector<Finding> withoutEffects(const std::vector<Finding>& findings)
{
    std::vector<Finding> kept;
    std::ranges::copy_if(findings, std::back_inserter(kept), [&](const Finding& effect) {
        return std::ranges::none_of(findings, [&](const Finding& other) {
            // Slow steps that cost much more than the cause's are a matter of their own.
            const bool isLarger =
                effect.isOfSlowSteps && other.isOfSlowSteps && effect.costS > 2 * other.costS.value_or(0);
            return std::ranges::count(findingType(effect.id).followsFrom, other.id) > 0 && !isLarger &&
                   other.confidence >= std::min(effect.confidence, Confidence::Likely);
        });
    });
    return kept;
}

/// Whether the sensors followed the processes of a language model's server, if there is one.
bool isServerSeen(const CaseResult& result)
{
    const auto& server = result.facts.server;
    return !server || !result.settings.isLanguageModel() ||
           (result.tokens && !server->isRemote &&
            (!server->processIds.empty() || result.settings.runtime.can(capability::liveRunner)));
}

/// Some rules would take a language model's server for a fault.
bool appliesToServer(const Finding& finding, const CaseResult& result)
{
    const auto& server = result.facts.server;
    if (!server) {
        return true;
    }
    if (server->isRemote) {
        return finding.id == cause::modelReloaded || finding.id == cause::partialOffload ||
               (finding.id == cause::gpuUnused && finding.confidence == Confidence::Certain);
    }
    // Each new prompt holds up the other requests, and tokens slow down as a long answer fills their context.
    constexpr int longAnswerTokens = 256;
    const bool expectsUnevenSteps =
        result.settings.batch > 1 || result.tokens.value_or(Tokens()).output >= longAnswerTokens;
    return !(finding.id == cause::unexplained && expectsUnevenSteps) && finding.id != cause::periodicSpikes &&
           !(finding.id == cause::otherLoad && !isServerSeen(result)) &&
           !(finding.id == cause::slowDecay && result.tokens.value_or(Tokens()).requests < 4);
}

/// A probe loads one part fully on purpose, so only what is wrong with the board counts.
bool appliesToProbes(std::string_view id)
{
    static constexpr std::array ofTheBoard{
        cause::memoryPressure, cause::outOfMemory, cause::clockScaling, cause::powerMode,   cause::thermalThrottle,
        cause::overCurrent,    cause::otherLoad,   cause::weakSupply,   cause::belowRating, cause::cpuOnlyBuild};
    return std::ranges::count(ofTheBoard, id) > 0;
}

std::vector<Finding> findingsOfCase(const StepInterval& whole, const StepTimes& stepTimes)
{
    const auto& context = whole.context;
    const bool hasSteps = whole.kind == StepInterval::Kind::Steady;
    const bool hasOnlySensors = !hasSteps && (context.result->settings.isCommand() || context.result->isComparable());
    auto findings = hasOnlySensors ? attributeTime(context, whole.ranges) : attributeSteps(context, stepTimes);
    std::ranges::move(attributeSilences(context, stepTimes), std::back_inserter(findings));
    for (auto& finding : hasSteps ? attributeTail(whole) : std::vector<Finding>()) {
        // The tail's cause also accounts for its worst moments.
        std::erase_if(findings, [&](const Finding& other) {
            return other.id == cause::unexplained && other.costS <= finding.costS;
        });
        addUnlessKnown(findings, std::move(finding), whole);
    }
    for (const auto* type : findingTypes()) {
        addUnlessKnown(findings, type->findInCase != nullptr ? type->findInCase(whole) : std::nullopt, whole);
    }
    std::erase_if(findings, [&](const Finding& each) {
        return !appliesToServer(each, *context.result) ||
               (context.result->settings.isProbe() && !appliesToProbes(each.id));
    });
    return withoutEffects(findings);
}

/// Pauses of a few seconds belong to the work, since a load is sampled too briefly to be seen every time.
Ranges whereWorking(const CaseContext& context, TimeRange all)
{
    constexpr double mostSegments = 5000;
    const double intervalS = std::max(context.recording.import.value_or(ImportRecord()).intervalMs / 1000, 1.0);
    const double segmentS = std::max(intervalS, all.lengthS() / mostSegments);
    Ranges busy;
    for (int index = 0; (index - 0.5) * segmentS < all.endS; ++index) {
        const TimeRange segment{std::max((index - 0.5) * segmentS, 0.0), std::min((index + 0.5) * segmentS, all.endS)};
        if (StepInterval{context, StepInterval::Kind::Unmeasured, {segment}}.isBusy()) {
            busy.push_back(segment);
        }
    }
    busy = joined(std::move(busy), 4 * segmentS);
    // One busy moment in a long idle time is the system's own.
    std::erase_if(busy, [&](TimeRange range) { return range.lengthS() < std::min(2.5 * segmentS, all.lengthS() / 3); });
    return busy;
}

std::vector<Finding> findingsOfSensors(const StepInterval& working, TimeRange all)
{
    const auto& recording = working.context.recording;
    auto findings = attributeTime(working.context, {all});
    for (const auto* type : findingTypes()) {
        addUnlessKnown(findings, type->findInSensors != nullptr ? type->findInSensors(working) : std::nullopt, working);
    }
    for (auto& finding : findings) {
        finding.intervals = recording.durationS > 0 ? finding.intervals : Ranges();
        if (recording.import && finding.confidence != Confidence::Certain &&
            recording.durationS < shortestLogToJudgeS) {
            const auto count = recording.import->samples;
            finding.evidence.push_back("This finding is based on only " +
                                       (count > 1 ? std::to_string(count) + " samples. " : "one line. ") +
                                       recordLonger);
        }
    }
    return withoutEffects(findings);
}

bool isCostlier(const Finding& one, const Finding& other)
{
    const auto rankOf = [](const Finding& finding) {
        const bool mayNeedNoGpu = finding.id == cause::gpuUnused && finding.cases.empty();
        const auto type = std::ranges::find(findingTypes(), finding.id, &FindingType::id);
        return std::tuple(!(*type)->isHarmless, finding.confidence != Confidence::Possible,
                          (*type)->isFatal && !mayNeedNoGpu, finding.costS, findingTypes().end() - type);
    };
    return rankOf(one) > rankOf(other);
}

/// A cause that several cases share is told once, in the words of the case that it costs most.
std::vector<Finding> foldedAndRanked(std::vector<Finding> findings, const std::vector<CaseResult>& cases)
{
    std::ranges::stable_sort(findings, isCostlier);
    std::vector<Finding> folded;
    for (auto& finding : findings) {
        const auto same = std::ranges::find(folded, finding.id, &Finding::id);
        if (same == folded.end()) {
            folded.push_back(std::move(finding));
            continue;
        }
        if (std::ranges::count(same->cases, finding.cases.front()) == 0) {
            same->cases.push_back(finding.cases.front());
        }
        same->shareByCase.merge(finding.shareByCase);
        same->intervals.insert(same->intervals.end(), finding.intervals.begin(), finding.intervals.end());
        same->costS = finding.costS ? same->costS.value_or(0) + *finding.costS : same->costS;
    }
    for (auto& finding : folded) {
        constexpr std::size_t mostNamed = 3;
        if (const auto count = finding.cases.size(); count > 1) {
            std::vector<std::string> labels;
            std::transform(finding.cases.begin() + 1, finding.cases.end(), std::back_inserter(labels),
                           [&](std::size_t index) { return cases[index].label; });
            finding.evidence.push_back("Also in " +
                                       (labels.size() > mostNamed ? std::to_string(labels.size()) + " more cases"
                                                                  : joinNonEmpty(labels, " / ")) +
                                       '.');
        }
        std::erase(finding.evidence, "");
        finding.intervals = joined(std::move(finding.intervals));
        finding.costS = finding.costS > 0.0 ? finding.costS : std::nullopt;
    }
    std::ranges::stable_sort(folded, isCostlier);
    return folded;
}

Ranges slowIntervalsOf(const StepTimes& stepTimes, const std::vector<Finding>& findings)
{
    Ranges ranges;
    for (const auto& segment : stepTimes.slow) {
        if (stepTimes.slowdownOf(segment) >= clearSlowdown) {
            ranges.push_back(segment.range);
        }
    }
    for (const auto& finding : findings) {
        if (finding.isOfSlowSteps) {
            std::ranges::copy(finding.intervals, std::back_inserter(ranges));
        }
    }
    return joined(std::move(ranges), stepTimes.unbrokenS);
}

Ranges throttledIntervalsOf(Metrics& metrics, const Findings& findings)
{
    const auto* inferred = findings.find(cause::thermalThrottle);
    return inferred != nullptr && !metrics.has(Metric::HeatThrottle) ? inferred->intervals : metrics.whereThrottled();
}

} // namespace

StepInterval wholeOf(const CaseContext& context, const StepTimes& stepTimes)
{
    if (!stepTimes.measured.empty()) {
        return {context, StepInterval::Kind::Steady, stepTimes.measured};
    }
    StepInterval whole{context, StepInterval::Kind::Unmeasured};
    for (const auto* run : context.runs()) {
        if (!run->turns.empty()) {
            whole.ranges.insert(whole.ranges.end(), run->turns.begin(), run->turns.end());
        } else if (!run->phases.empty()) {
            whole.ranges.push_back(run->range);
        }
    }
    return whole;
}

Findings findingsIn(const Recording& recording, const std::vector<CaseResult>& cases)
{
    Metrics metrics(recording);
    Findings findings;
    std::vector<Finding> found;
    Evidence evidence{.hasLoadsAndHeat = metrics.has(Metric::GpuLoad) && metrics.has(Metric::GpuClock) &&
                                         metrics.has(Metric::Temperature)};
    if (cases.empty()) {
        const CaseContext context(recording, cases, metrics, nullptr, {});
        const TimeRange all{0, std::max(recording.durationS, 0.5)}; // A single line has no length.
        const auto busy = whereWorking(context, all);
        const StepInterval working{context, StepInterval::Kind::Unmeasured, busy.empty() ? Ranges{all} : busy};
        found = findingsOfSensors(working, all);
        evidence.workedS = totalS(busy);
        if (auto bottleneck = bottleneckOf(working, found)) {
            findings.bottlenecks.push_back(std::move(*bottleneck));
        }
    }
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const StepTimes stepTimes(recording, index, metrics);
        const CaseContext context(recording, cases, metrics, &cases[index], stepTimes.normal);
        const auto whole = wholeOf(context, stepTimes);
        auto own = findingsOfCase(whole, stepTimes);
        evidence.steppedS += totalS(stepTimes.measured);
        evidence.workedS += whole.isBusy() ? totalS(whole.ranges) : 0;
        std::ranges::copy(slowIntervalsOf(stepTimes, own), std::back_inserter(findings.slowIntervals));
        // Loads are sampled too seldom to tell of short turns.
        const bool hasRun = (cases[index].latencyMs.p50 && cases[index].ranInOrder) || cases[index].wallS ||
                            cases[index].status == status::failed;
        const bool hasBottleneck = hasRun && isServerSeen(cases[index]) && !cases[index].settings.isProbe();
        if (auto bottleneck = hasBottleneck ? bottleneckOf(whole, own) : std::nullopt) {
            bottleneck->caseIndex = index;
            findings.bottlenecks.push_back(std::move(*bottleneck));
        }
        for (auto& finding : own) {
            finding.cases = {index};
            if (finding.costS > 0.0 && totalS(whole.ranges) > 0) {
                finding.shareByCase[index] = std::min(finding.costS.value_or(0) / totalS(whole.ranges), 1.0);
            }
            found.push_back(std::move(finding));
        }
    }
    std::ranges::stable_sort(findings.bottlenecks, {}, [&](const Bottleneck& each) {
        const auto& result = cases[each.caseIndex.value_or(0)];
        return std::pair(!result.isComparable(), result.latencyMs.p50.value_or(0) / result.settings.batch);
    });
    const auto* module = isModuleInferred(recording) ? moduleOf(recording) : nullptr;
    findings.inferredModule = module != nullptr ? module->name : "";
    findings.ranked = foldedAndRanked(std::move(found), cases);
    findings.slowIntervals = joined(std::move(findings.slowIntervals));
    findings.throttledIntervals = throttledIntervalsOf(metrics, findings);
    findings.unchecked = uncheckedIn({recording, cases, metrics}, findings);
    std::erase_if(findings.unchecked, [&](const Unchecked& each) {
        return !cases.empty() && cases.front().settings.isProbe() && std::ranges::none_of(each.ids, appliesToProbes);
    });
    judgeHealth(findings, recording, cases, evidence);
    return findings;
}

} // namespace jetbench
