#include "shared/analysis/findings/health.h"

#include "shared/base/text.h"

namespace jetbench {
namespace {

constexpr double shortestRunToJudgeS = 1;
constexpr std::size_t fewestStepsToJudge = 5;

/// Why a run with steps and without findings cannot be called healthy. Empty if it can.
std::string doubtAboutSteps(const Recording& recording, const std::vector<CaseResult>& cases, const Evidence& evidence)
{
    const auto most = std::ranges::max_element(cases, {}, &CaseResult::steps);
    if (most->steps == 1 && most->settings.isCommand() && most->facts.timing != averagedTiming) {
        return "One cold call is not enough to judge the speed, because a first call also loads kernels and weights. "
               "Time many calls after a warm-up.";
    }
    if (most->ranElsewhere()) {
        return "The server runs on another machine, so the board's sensors cannot show its health.";
    }
    if (recording.import) {
        return "The timings show no problem. This log has no sensor data, so clocks, heat and memory are unknown. " +
               std::string(recordLonger);
    }
    if (evidence.steppedS == 0 && !most->ranInOrder) {
        return "The sensors show no sign of trouble, but short turns cannot show heat or a slow decay. To judge one "
               "case, run it alone.";
    }
    if (evidence.steppedS < shortestRunToJudgeS || most->steps < fewestStepsToJudge) {
        return "Too little was measured to judge: it takes five steps, and a second.";
    }
    return {};
}

std::string doubtAboutSensors(const Recording& recording, const Evidence& evidence)
{
    if (evidence.workedS == 0) {
        return "The board did little or no work, so there is nothing to judge. Record it while the slow program runs.";
    }
    if (evidence.workedS < (recording.import ? shortestLogToJudgeS : 2 * shortestRunToJudgeS)) {
        return recording.import
                   ? "No problem was found, but the log is too short to judge. " + std::string(recordLonger)
                   : "Too little was measured to judge.";
    }
    if (recording.board.isJetson && !evidence.hasLoadsAndHeat) {
        return "No problem was found, but the GPU's load, its clock or the temperature is not recorded. " +
               std::string(recordLonger);
    }
    return {};
}

/// People with a deadline want to know of a long tail, also where nothing accounts for it.
std::string remarkOnTail(const std::vector<CaseResult>& cases)
{
    const auto ratioOf = [](const CaseResult& each) {
        return (each.tokens && each.settings.batch > 1 ? 0 : each.latencyMs.p99.value_or(0)) /
               each.latencyMs.p50.value_or(1);
    };
    const auto worst = std::ranges::max_element(cases, {}, ratioOf);
    return worst == cases.end() || ratioOf(*worst) < 2
               ? ""
               : " One step in a hundred" + (cases.size() > 1 ? " of " + worst->label : "") + " takes " +
                     formatNumber(ratioOf(*worst)) + "× the median or more, and no sensor explains those steps.";
}

} // namespace

void judgeHealth(Findings& findings, const Recording& recording, const std::vector<CaseResult>& cases,
                 const Evidence& evidence)
{
    const auto failed = std::ranges::find(cases, status::failed, &CaseResult::status);
    if (!findings.ranked.empty()) {
        const auto& first = findings.ranked.front();
        const bool isWell = findingType(first.id).isHarmless && failed == cases.end();
        findings.isHealthy = first.confidence == Confidence::Possible ? std::nullopt : std::optional(isWell);
        findings.summary = first.summary;
    } else if (failed != cases.end()) {
        const auto problem = failed->problem.value_or(Problem{"The case failed."});
        findings.summary = failed->label + ": " + joinNonEmpty({problem.what, problem.because}, " ");
    } else if (!recording.end && !recording.isLive) {
        findings.summary = "No problem was found, but the recording ends unexpectedly. If the board shut down at that "
                           "point, check its power supply.";
    } else {
        const bool hasTimes = std::ranges::any_of(
            cases, [&](const CaseResult& each) { return recording.import || each.latencyMs.p50 || !each.wallS; });
        const auto doubt =
            hasTimes ? doubtAboutSteps(recording, cases, evidence) : doubtAboutSensors(recording, evidence);
        const std::string sofar = recording.isLive ? " so far" : "";
        if (!doubt.empty()) {
            findings.summary = recording.isLive ? "Findings appear here as the steps come in." : doubt;
            return;
        }
        findings.isHealthy = true;
        findings.summary = hasTimes ? "The run is healthy" + sofar +
                                          ": there is no clear slowdown, and no sign of a known problem." +
                                          remarkOnTail(cases)
                                    : "The sensors show no sign of trouble" + sofar + '.';
    }
}

} // namespace jetbench
