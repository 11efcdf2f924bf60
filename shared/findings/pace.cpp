#include "shared/findings/pace.h"

namespace jetbench {
namespace {

constexpr double windowS = 0.2; // Single steps scatter too much, and no sensor tells of much less.
constexpr double verySlowRatio = 1.6;
constexpr double longestPieceS = 2;

std::vector<Steps> windowsOf(const CaseRun& run, bool isCommand)
{
    // A command has no warm-up, so its first step belongs to its start.
    const auto first = std::max<std::size_t>(run.firstMeasuredStep(), isCommand ? 1 : 0);
    std::vector<Steps> windows;
    for (auto begin = first; begin < run.stepsMs.size();) {
        const double startS = stepsOf(run, begin, begin + 1).range.startS;
        const auto end = std::clamp(run.stepsMs.firstAtOrAfter(startS + windowS) + 1, begin + 1, run.stepsMs.size());
        auto& window = windows.emplace_back(stepsOf(run, std::exchange(begin, end), end));
        if (windows.size() > 1) { // Lines that a command printed together share one time.
            window.range.startS = std::max(window.range.startS, windows[windows.size() - 2].range.endS);
        }
    }
    return windows;
}

/// The pace that this share of the steps keep or beat. Slow steps are few even where they take most of the time.
double paceOfFastest(double share, const std::vector<Steps>& sorted, double stepCount)
{
    double faster = 0;
    return std::ranges::find_if(sorted, [&](const Steps& each) { return (faster += each.count) >= share * stepCount; })
        ->meanMs();
}

} // namespace

void Steps::add(const Steps& later)
{
    range = {count == 0 ? later.range.startS : range.startS, later.range.endS};
    count += later.count;
    sumMs += later.sumMs;
}

Steps stepsOf(const CaseRun& run, std::size_t begin, std::size_t end)
{
    const auto& endsS = run.stepsMs.timesS;
    const auto stepsMs = run.stepsMs.trace.values();
    const double previousS = begin > 0 ? endsS[begin - 1] : run.range.startS;
    const bool isMean = run.facts.timing == averagedTiming; // It speaks for all the time since the last one.
    Steps steps{{isMean ? previousS : std::max(endsS[begin] - (stepsMs[begin] / 1000.0), 0.0), endsS[end - 1]},
                static_cast<double>(end - begin)};
    for (const float stepMs : stepsMs.subspan(begin, end - begin)) {
        steps.sumMs += stepMs;
    }
    return steps;
}

Pace::Pace(const Recording& recording, std::size_t caseIndex)
{
    std::vector<Steps> windows;
    for (const auto& run : recording.runs) {
        const auto own = run.caseIndex == caseIndex ? windowsOf(run, recording.plan().cases[caseIndex].isCommand())
                                                    : std::vector<Steps>();
        if (!own.empty()) {
            measured.push_back({own.front().range.startS, own.back().range.endS});
            windows.insert(windows.end(), own.begin(), own.end());
        }
    }
    if (windows.empty()) {
        return;
    }
    std::ranges::for_each(windows, [this](const Steps& window) { all.add(window); });
    auto sorted = windows;
    std::ranges::sort(sorted, {}, &Steps::meanMs);
    const double quartileMs = paceOfFastest(0.25, sorted, all.count);
    // Four standard deviations, if the fastest steps scatter normally.
    leastSlowdown = std::clamp(1 + (6.5 * (1 - (paceOfFastest(0.1, sorted, all.count) / quartileMs))), 1.1, 1.2);
    Steps normalSteps;
    const Steps* previous = nullptr;
    const auto gradeOf = [&](const Steps& steps) {
        return std::pair(steps.meanMs() >= leastSlowdown * quartileMs, steps.meanMs() >= verySlowRatio * quartileMs);
    };
    for (const auto& window : windows) {
        const bool goesOn = previous != nullptr && gradeOf(*previous) == gradeOf(window) &&
                            window.range.startS - previous->range.endS < windowS;
        previous = &window;
        if (!gradeOf(window).first) {
            normalSteps.add(window);
            (goesOn ? normal.back() : normal.emplace_back(window.range)).endS = window.range.endS;
        } else if (goesOn && slow.back().range.lengthS() < longestPieceS) {
            slow.back().add(window);
        } else {
            slow.push_back(window);
        }
    }
    normalMs = normalSteps.meanMs();
}

double Pace::lostS(const Steps& steps) const
{
    // From the share, since a command need not print every step.
    return std::max(steps.range.lengthS() * (1 - (normalMs / steps.meanMs())), 0.0);
}

} // namespace jetbench
