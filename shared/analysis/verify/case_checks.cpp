#include "shared/analysis/verify/check.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/verification_plan.h"

namespace jetbench {
namespace {

constexpr double largestTimeRatio = 1.15;
constexpr double largestProfileRatio = 3; // A profiled step waits for each kernel, and leaves out the time between.

std::string runtimeAndTarget(const Case& benchmark)
{
    return benchmark.runtime.name + " on " + benchmark.target.label();
}

double medianOf(std::vector<double> values)
{
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

bool areClose(double one, double other, double largestRatio)
{
    return std::max(one, other) <= largestRatio * std::min(one, other);
}

Check runs(const CaseResult& result)
{
    const auto name = runtimeAndTarget(result.settings) + " runs";
    if (result.status != status::ok) {
        return checkOfUnfinished(name, result);
    }
    if (!result.latencyMs.p50) {
        return {name, Check::failed, "It ended without a measured step."};
    }
    return {name, Check::passed,
            std::to_string(result.steps) + " steps, with a median of " + formatNumber(*result.latencyMs.p50) + " ms."};
}

Check trains(const CaseResult& result)
{
    const auto name = runtimeAndTarget(result.settings) + " trains";
    const auto& [first, last] = std::pair(result.facts.firstLoss, result.facts.lastLoss);
    if (result.status != status::ok) {
        return checkOfUnfinished(name, result);
    }
    if (!first || !last) {
        return {name, Check::failed, "It reported no loss."};
    }
    return {name, *last < *first ? Check::passed : Check::failed,
            "The loss went from " + formatNumber(*first) + " to " + formatNumber(*last) + '.'};
}

Check profiles(const CaseResult& result)
{
    const auto name = runtimeAndTarget(result.settings) + " is profiled";
    if (result.status != status::ok || !result.profile || !result.latencyMs.p50) {
        return {name, Check::skipped, "The run ended before this check."};
    }
    double sumMs = 0;
    for (const auto& entry : result.profile->operators) {
        sumMs += entry.stepMs;
    }
    // Other work on the board may have slowed the profile as it did one of the repeats.
    const bool fits = std::ranges::any_of(result.repeatP50sMs,
                                          [&](double stepMs) { return areClose(sumMs, stepMs, largestProfileRatio); });
    const auto remark = result.profile->problem.value_or(Problem()).text();
    return {
        name, fits ? Check::passed : Check::failed,
        joinNonEmpty({"Its " + std::to_string(result.profile->operators.size()) + " operators add up to " +
                          formatNumber(sumMs) + " ms, for a step of " + formatNumber(*result.latencyMs.p50) + " ms.",
                      remark},
                     " ")};
}

std::string timesText(const std::vector<double>& timesMs)
{
    std::vector<std::string> numbers(timesMs.size());
    std::ranges::transform(timesMs, numbers.begin(), formatNumber);
    return listInWords(numbers) + " ms";
}

Check agreesInTime(const CaseResult& result, std::string_view tool, const Recording& recording)
{
    const auto name = runtimeAndTarget(result.settings) + " against " + std::string(tool);
    std::vector<double> theirs;
    auto whyNone = result.problem.value_or(Problem{.what = "The run ended before this check."});
    for (const auto& [timeS, record] : recording.references.values()) {
        if (record->caseId == result.settings.id) {
            whyNone = record->problem.value_or(whyNone);
            if (record->stepMs) {
                theirs.push_back(*record->stepMs);
            }
        }
    }
    // trtexec's figure leaves out the copies.
    const auto ours = result.computeMs ? std::vector{*result.computeMs} : result.repeatP50sMs;
    if (ours.empty() || theirs.empty()) {
        return {name, Check::skipped, whyNone.text()};
    }
    const auto figures = timesText(ours) + " against " + timesText(theirs) + '.';
    const auto [ourLeast, ourMost] = std::ranges::minmax(ours);
    const auto [theirLeast, theirMost] = std::ranges::minmax(theirs);
    // Other work on the board can only add time, so the fastest repeats count too.
    if (areClose(medianOf(ours), medianOf(theirs), largestTimeRatio) ||
        areClose(ourLeast, theirLeast, largestTimeRatio)) {
        return {name, Check::passed, figures};
    }
    if (ourLeast > largestTimeRatio * theirMost || theirLeast > largestTimeRatio * ourMost) {
        return {name, Check::failed, figures + " They differ by more than 15% in every repeat."};
    }
    return {name, Check::skipped, figures + " The repeats vary too much to decide. Stop other work on the board."};
}

} // namespace

Check checkOfUnfinished(std::string name, const CaseResult& result)
{
    const auto problem = result.problem.value_or(Problem{.what = "The run ended before this check."});
    // The export to ONNX takes packages that a board need not have.
    const bool lacksPackage =
        contains(problem.because, "No module named") || contains(problem.because, "not installed");
    return {std::move(name), result.status == status::failed && !lacksPackage ? Check::failed : Check::skipped,
            lacksPackage ? problem.because : problem.text()};
}

Checks caseChecks(const Snapshot& snapshot)
{
    Checks checks;
    for (const auto& result : snapshot.results->cases) {
        const auto& settings = result.settings;
        if (settings.clocks || settings.powerMode) {
            continue;
        }
        checks.push_back(settings.mode == Mode::Training ? trains(result) : runs(result));
        if (const auto tool = timingReferenceOf(settings)) {
            checks.push_back(agreesInTime(result, *tool, snapshot.recording));
        }
        if (settings.isProfiled && result.status == status::ok) {
            checks.push_back(profiles(result));
        }
    }
    return checks;
}

} // namespace jetbench
