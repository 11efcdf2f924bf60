#include "shared/report/results_table.h"

#include "shared/base/text.h"
#include "shared/report/document.h"
#include "shared/report/glossary.h"
#include <cmath>

namespace jetbench {
namespace {

std::vector<ResultColumn> columnsOfSteps()
{
    using Result = const CaseResult&;
    return {
        {"Batch", "", "The batch size that ran: the largest that fits, an engine's own, or the one that a log states.",
         [](Result result) { return std::optional<double>(result.facts.batch); }, true, true},
        {"Run time", "s", "How long a command without step times ran. Of several runs, it is the last one.",
         [](Result result) { return result.steps == 0 ? result.wallS : std::nullopt; }, false, true},
        {"Rate", "FPS", "A command's frames, over the time from its first step to its last.",
         [](Result result) { return result.pipeline.rate ? std::optional(result.pipeline.rate->fps) : std::nullopt; },
         false, true},
        {"Frame p99.9", "ms", "One frame in a thousand takes longer. It needs a thousand frames.",
         [](Result result) { return result.pipeline.rate ? result.pipeline.rate->p999Ms : std::nullopt; }, false, true},
        {"Longest gap", "ms", "The longest time between two frames.",
         [](Result result) { return result.pipeline.rate ? result.pipeline.rate->timeMs.max : std::nullopt; }, false,
         true},
        {"First step", "ms", "The first step of a fresh process, with all that the runtime sets up on first use.",
         [](Result result) { return result.firstStepMs; }},
        {"p50", "ms", explanationOf("p50"), [](Result result) { return result.latencyMs.p50; }},
        {"p95", "ms", explanationOf("p95"), [](Result result) { return result.latencyMs.p95; }},
        {"p99", "ms", explanationOf("p99"), [](Result result) { return result.latencyMs.p99; }},
        {"Max", "ms", "The slowest measured step.", [](Result result) { return result.latencyMs.max; }},
        {"Copy", "ms", "The median time of a step that goes to copying between the host and the device.",
         [](Result result) { return result.copyMs; }, false, true},
        {"Compute", "ms", "The median time of the rest of a step.", [](Result result) { return result.computeMs; },
         false, true},
        {"Missed", "frames", "Frames that were finished after the next one was due, or never started.",
         [](Result result) { return std::optional<double>(result.missedFrames); }, true, true},
        {"Throughput", "samples/s", "The batch size divided by the mean step time, or the rate that a log states.",
         [](Result result) { return result.samplesPerS; }},
        {"Peak RAM", "MiB", "The most resident memory of the case's process, libraries included.",
         [](Result result) { return result.peakRssMib; }, true},
        {"Peak GPU", "MiB", "The most that PyTorch's GPU allocator held. The CUDA context comes on top.",
         [](Result result) { return result.peakGpuMib; }, true, true},
        {"Energy", "mJ/step",
         "Mean power while measuring, times the time of one step. The idle board's share is included.",
         [](Result result) { return result.energy ? std::optional(result.energy->perStepMj) : std::nullopt; }, false,
         true},
        {"Idle energy", "mJ/step", "The energy that the idle board uses in the same time, measured before the case.",
         [](Result result) { return result.energy ? result.energy->idlePerStepMj : std::nullopt; }, false, true},
        {"Speed-up", "× CPU", "The p50 of the CPU case with the same settings, divided by this one's.",
         [](Result result) { return result.speedupOverCpu; }},
        {"Paired time", "× baseline",
         "The time per sample divided by the baseline's, from the paired run. It is far less noisy than p50.",
         [](Result result) { return result.pairedRatio ? std::optional(result.pairedRatio->estimate) : std::nullopt; },
         false, true},
        {"Top-1", "%", "The samples of your data whose highest score is that of their label.",
         [](Result result) { return result.accuracy.value_or(AccuracyRecord()).top1Percent; }, false, true},
        {"Agreement", "%", "The samples of your data that get the same answer as in the first case.",
         [](Result result) { return result.accuracy.value_or(AccuracyRecord()).agreementPercent; }, false, true},
        {"Metric", "", "The score from your own metric function.",
         [](Result result) { return result.accuracy.value_or(AccuracyRecord()).metric; }, false, true},
        {"Output error", "% of FP32",
         "How far the outputs are from those in FP32 on the same input and weights (relative L2 norm).",
         [](Result result) {
             const auto relative = result.difference ? result.difference->relative : std::nullopt;
             return relative ? std::optional(100 * *relative) : std::nullopt;
         },
         false, true},
        {"NaN", "outputs", "Outputs that are NaN or infinite, where those in FP32 are not.",
         [](Result result) {
             return result.difference && result.difference->notFinite > 0
                        ? std::optional<double>(result.difference->notFinite)
                        : std::nullopt;
         },
         true, true},
        {"Steps", "", "Measured steps of all repeats. Warm-up is not counted.",
         [](Result result) { return result.steps > 0 ? std::optional<double>(result.steps) : std::nullopt; }, true},
    };
}

template <auto Figure>
std::optional<double> ofTokens(const CaseResult& result)
{
    return result.tokens ? *result.tokens.*Figure : std::nullopt;
}

std::vector<ResultColumn> columnsOfTokens()
{
    return {{"Prompt", "tokens", "The length of the median request's prompt, as the server counts it.",
             ofTokens<&Tokens::prompt>, true, true},
            {"Output", "tokens", "The length of the median answer, as the server counts it.", ofTokens<&Tokens::output>,
             true, true},
            {"First token", "ms", "The median time from sending a request to its first token.",
             [](const CaseResult& result) {
                 return result.tokens.value_or(Tokens()).firstTokenMs.value_or(LatencyMs()).p50;
             },
             false, true},
            {"Prefill", "tokens/s", "How fast a prompt is read: its uncached tokens, over the time to the first token.",
             ofTokens<&Tokens::prefillPerS>, false, true},
            {"Decode", "tokens/s", "How fast one answer is written, from its first token to its last.",
             ofTokens<&Tokens::decodePerS>, false, true},
            {"Total", "tokens/s", "The output of all requests over all their time, prefill included.",
             ofTokens<&Tokens::totalPerS>, false, true},
            {"Energy", "mJ/token",
             "The energy of whole requests divided by their output tokens. Prefill and idle power are included.",
             ofTokens<&Tokens::perTokenMj>, false, true},
            {"Load", "ms", "The time that the server took to load the model.", ofTokens<&Tokens::loadMs>, false, true}};
}

/// Language models have so many figures that the table would not fit.
void suitToTokens(std::vector<ResultColumn>& columns, const std::vector<CaseResult>& cases)
{
    std::erase_if(columns, [&](const ResultColumn& column) {
        const auto saysNothingNew = [&](const CaseResult& result) {
            const auto value = column.value(result);
            return (column.title == "Total" && result.settings.batch == 1) ||
                   (column.title == "Output" && (!value || value == column.value(cases.front())));
        };
        return column.title == "Steps" || column.title == "Throughput" || column.unit == "mJ/step" ||
               std::ranges::all_of(cases, saysNothingNew);
    });
    const bool areGaps =
        std::ranges::none_of(cases, [](const CaseResult& each) { return each.facts.timing == firstTokenTiming; });
    for (auto& column : columns) {
        column.unit = areGaps && (column.title.starts_with('p') || column.title == "Max") ? "ms/token" : column.unit;
    }
}

} // namespace

std::string ResultColumn::cell(const CaseResult& result) const
{
    const auto number = value(result);
    if (!number) {
        return unknownCell;
    }
    return isWhole ? formatFixed(*number, 0) : formatNumber(*number);
}

std::vector<ResultColumn> resultColumns(const std::vector<CaseResult>& cases)
{
    using Result = const CaseResult&;
    auto columns = columnsOfTokens();
    std::ranges::move(columnsOfSteps(), std::back_inserter(columns));
    const bool areTokens = !cases.empty() && std::ranges::all_of(cases, [](Result result) {
        return result.settings.isLanguageModel() || result.tokens;
    });
    if (areTokens) {
        suitToTokens(columns, cases);
    }
    const bool areProbes = std::ranges::all_of(cases, [](Result result) { return result.settings.isProbe(); });
    std::erase_if(columns, [&](const ResultColumn& column) {
        const auto isOne = [&](Result result) { return column.value(result).value_or(1) == 1; };
        return (column.title == "Throughput" && areProbes) ||
               (column.title == "Speed-up" && (areProbes || std::ranges::all_of(cases, isOne)));
    });
    const bool areOtherPrograms =
        std::ranges::all_of(cases, [](Result result) { return !result.settings.runtime.can(capability::liveRunner); });
    std::erase_if(columns, [&](const ResultColumn& column) {
        const bool mayGo = column.isOptional || ((areOtherPrograms || areTokens) && column.title != "p50");
        return mayGo && std::ranges::none_of(cases, [&](Result result) { return column.value(result).has_value(); });
    });
    return columns;
}

std::string energyNote(const std::vector<CaseResult>& cases)
{
    for (const auto& result : cases) {
        if (result.energy) {
            const auto window = result.tokens.value_or(Tokens()).energyWindow;
            const auto& rails = result.energy->rails;
            return (rails.size() == 1 ? "Energy is that of the rail " : "Energy is that of the rails ") +
                   listInWords(rails) + '.' + (window ? " That of a token is of " + *window + '.' : "");
        }
    }
    return {};
}

std::vector<std::string> caseProblems(const std::vector<CaseResult>& cases)
{
    std::vector<std::pair<std::string, Problem>> problems;
    const auto add = [&](const CaseResult& result, const std::optional<Problem>& problem) {
        if (!problem) {
            return;
        }
        const auto known = std::ranges::find(problems, *problem, [](const auto& entry) { return entry.second; });
        if (known == problems.end()) {
            problems.emplace_back(result.label, *problem);
        } else {
            known->first += " / " + result.label;
        }
    };
    for (const auto& result : cases) {
        add(result, result.status == status::cancelled ? std::nullopt : result.problem);
        add(result, result.difference ? result.difference->problem : std::nullopt);
        add(result, result.accuracy ? result.accuracy->problem : std::nullopt);
        add(result, result.rooflineProblem);
        add(result, result.profile ? result.profile->problem : std::nullopt);
    }
    std::vector<std::string> lines;
    lines.reserve(problems.size());
    for (const auto& [labels, problem] : problems) {
        lines.push_back(labels + ": " + problem.text());
    }
    return lines;
}

std::string problemDetailsOf(const std::vector<CaseResult>& cases)
{
    std::vector<std::string> details;
    for (const auto& result : cases) {
        if (result.problemDetails && std::ranges::count(details, *result.problemDetails) == 0) {
            details.push_back(*result.problemDetails);
        }
    }
    return joinNonEmpty(details, "\n\n");
}

std::string tailNote(const std::vector<CaseResult>& cases)
{
    double neededS = 0;
    std::vector<std::string> labels;
    for (const auto& result : cases) {
        if (result.status == status::ok && result.latencyMs.mean && !result.latencyMs.p99 && result.steps > 0 &&
            result.steps < stepsForP99 && !result.settings.isProbe()) {
            // A tenth more, since the next run may be a little slower.
            const double fps =
                result.pipeline.rate ? result.pipeline.rate->fps : result.settings.option<double>("fps").value_or(0);
            const double periodS = std::max(*result.latencyMs.mean / 1000, fps > 0 ? 1 / fps : 0);
            neededS = std::max(neededS, 1.1 * stepsForP99 * periodS);
            labels.push_back(result.label);
        }
    }
    if (labels.empty()) {
        return {};
    }
    return "p99 needs " + std::to_string(stepsForP99) + " steps. To get it" +
           (labels.size() == 1 && cases.size() > 1 ? " for " + inQuotes(labels.front()) : "") + ", measure for " +
           formatFixed(std::ceil(neededS), 0) + " s.";
}

} // namespace jetbench
