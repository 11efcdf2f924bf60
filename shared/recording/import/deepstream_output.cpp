#include "shared/base/text.h"
#include "shared/protocol/plan/step_pattern.h"
#include "shared/recording/import/log_times.h"
#include "shared/recording/import/program_output.h"

#include <cmath>

namespace jetbench {

std::optional<LoggedRuns> readDeepStreamOutput(std::span<const std::string_view> lines,
                                               std::optional<double> intervalMs)
{
    constexpr double usualIntervalMs = 5000; // As in NVIDIA's sample configurations.
    std::vector<std::optional<double>> loggedS;
    std::vector<std::optional<double>> ratesFps;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const auto line = lines[index];
        // Markdown takes the stars of "**PERF" for bold type.
        const auto at = std::min(line.find("PERF:"), line.find("PERF("));
        if (at != std::string_view::npos && !contains(line, "(Avg)")) {
            const auto time = logTimeAtEndOf(line.substr(0, at));
            loggedS.push_back(time ? std::optional(time->seconds) : std::nullopt);
            // Some apps put the figures on the next line.
            const bool isAlone =
                !contains(line.substr(at), ".") && index + 1 < lines.size() && !contains(lines[index + 1], "PERF");
            ratesFps.push_back(meanFpsIn(isAlone ? lines[index + 1] : line.substr(at)));
        }
    }
    if (ratesFps.empty()) {
        return std::nullopt;
    }
    const auto placed = placeSamples(loggedS, intervalMs.value_or(usualIntervalMs) / 1000);
    LoggedRun run{.facts = {.timing = std::string(averagedTiming)}};
    std::optional<double> startS;
    for (std::size_t index = 0; index < ratesFps.size(); ++index) {
        if (const auto fps = ratesFps[index]) {
            startS = startS.value_or(placed.timesS[index] - placed.intervalS);
            run.steps.push_back({std::llround((placed.timesS[index] - *startS) * 1e6), std::llround(1e9 / *fps)});
        }
    }
    if (run.steps.empty()) {
        throw badInput({.what = "DeepStream's PERF lines show no frame.",
                        .because = "Every stream is at 0 frames a second.",
                        .remedy = "Check that its sources deliver frames, and that its engine has been built."});
    }
    LoggedRuns log{"DeepStream"};
    log.add(caseOfCommand({{"DeepStream"}}), std::move(run));
    return log;
}

} // namespace jetbench
