#include "shared/findings/findings.h"

#include "shared/findings/attribution.h"
#include "shared/findings/unchecked.h"

namespace jetbench {
namespace {

constexpr std::array caseRules{rules::outOfMemory,    rules::cpuOnlyBuild, rules::gpuUnused,
                               rules::slowStart,      rules::powerMode,    rules::fasterWhenPinned,
                               rules::tooSmallForGpu, rules::fp16NoGain,   rules::outsideNetwork};

std::vector<Finding> findingsOfCase(const Scene& scene, const Pace& pace)
{
    const auto whole = wholeOf(scene, pace);
    auto findings = whole.kind == Stretch::Kind::Steady || !scene.result->settings.isCommand()
                        ? attributeSteps(scene, pace)
                        : attributeTime(scene, whole.ranges);
    std::ranges::move(attributeSilences(scene, pace), std::back_inserter(findings));
    for (const auto rule : caseRules) {
        if (auto finding = rule(whole); finding && std::ranges::count(findings, finding->id, &Finding::id) == 0) {
            finding->stretches = finding->stretches.empty() ? whole.ranges : finding->stretches;
            findings.push_back(std::move(*finding));
        }
    }
    return findings;
}

bool isCostlier(const Finding& one, const Finding& other)
{
    return std::pair(one.isFatal(), one.costS) > std::pair(other.isFatal(), other.costS);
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
        same->stretches.insert(same->stretches.end(), finding.stretches.begin(), finding.stretches.end());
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
        finding.stretches = joined(std::move(finding.stretches));
        finding.costS = finding.costS > 0.0 ? finding.costS : std::nullopt;
    }
    std::ranges::stable_sort(folded, isCostlier);
    return folded;
}

void judgeHealth(Findings& findings, const Recording& recording, const std::vector<CaseResult>& cases, double steppedS)
{
    constexpr double shortestToJudgeS = 1;
    const std::string sofar = recording.isLive ? " so far" : "";
    if (!findings.ranked.empty()) {
        findings.isHealthy = false;
        findings.summary = findings.ranked.front().summary;
    } else if (std::ranges::count(cases, status::failed, &CaseResult::status) > 0) {
        findings.summary = "A case failed, for none of the causes that JetBench looks for.";
    } else if (!recording.end && !recording.isLive) {
        findings.summary =
            "Nothing was found up to where the recording breaks off. If the board went down there, check its supply.";
    } else if (steppedS >= shortestToJudgeS) {
        findings.isHealthy = true;
        findings.summary = "The run is healthy" + sofar + ": no clear slowdown, and no sign of a cause.";
    } else if (steppedS == 0 && !recording.channels.empty() && recording.durationS >= 2 * shortestToJudgeS &&
               std::ranges::all_of(cases, [](const CaseResult& result) { return result.wallS.has_value(); })) {
        findings.isHealthy = true;
        findings.summary = "The sensors show no sign of trouble" + sofar + '.';
    } else {
        findings.summary =
            recording.isLive ? "Findings appear here as the steps come in." : "Too little was measured to judge.";
    }
}

Ranges slowStretchesOf(const Pace& pace, const std::vector<Finding>& findings)
{
    Ranges ranges;
    for (const auto& piece : pace.slow) {
        if (pace.slowdownOf(piece) >= clearSlowdown) {
            ranges.push_back(piece.range);
        }
    }
    for (const auto& finding : findings) {
        if (finding.isOfSlowSteps) {
            std::ranges::copy(finding.stretches, std::back_inserter(ranges));
        }
    }
    return joined(std::move(ranges), pace.unbrokenS);
}

Ranges throttledStretchesOf(Signals& sensed, const Findings& findings)
{
    const auto* inferred = findings.find(cause::thermalThrottle);
    return inferred != nullptr && !sensed.has(Sense::HeatThrottle) ? inferred->stretches : sensed.whereThrottled();
}

} // namespace

Stretch wholeOf(const Scene& scene, const Pace& pace)
{
    if (!pace.measured.empty()) {
        return {scene, Stretch::Kind::Steady, pace.measured};
    }
    Stretch whole{scene, Stretch::Kind::Unmeasured};
    for (const auto* run : scene.runs()) {
        if (!run->phases.empty()) {
            whole.ranges.push_back(run->range);
        }
    }
    return whole;
}

Findings findingsIn(const Recording& recording, const std::vector<CaseResult>& cases)
{
    Signals sensed(recording);
    Findings findings;
    std::vector<Finding> found;
    double steppedS = 0;
    if (cases.empty()) {
        found = attributeTime({recording, cases, sensed, nullptr, {}}, {{0, recording.durationS}});
    }
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const Pace pace(recording, index, sensed);
        auto own = findingsOfCase({recording, cases, sensed, &cases[index], pace.normal}, pace);
        steppedS += totalS(pace.measured);
        std::ranges::copy(slowStretchesOf(pace, own), std::back_inserter(findings.slowStretches));
        for (auto& finding : own) {
            finding.cases = {index};
            found.push_back(std::move(finding));
        }
    }
    findings.ranked = foldedAndRanked(std::move(found), cases);
    findings.slowStretches = joined(std::move(findings.slowStretches));
    findings.throttledStretches = throttledStretchesOf(sensed, findings);
    findings.unchecked = uncheckedIn(recording, cases, sensed);
    std::erase_if(findings.unchecked, [&](Unchecked& entry) {
        std::erase_if(entry.ids, [&](std::string_view id) { return findings.find(id) != nullptr; });
        return entry.ids.empty();
    });
    judgeHealth(findings, recording, cases, steppedS);
    return findings;
}

} // namespace jetbench
