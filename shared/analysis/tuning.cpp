#include "shared/analysis/tuning.h"

#include "shared/base/text.h"
#include "shared/protocol/plan/run_command.h"

#include <algorithm>
#include <ranges>

namespace jetbench {
namespace {

/// Lower is better.
double secondCostOf(const Tuning& tuning, const CaseResult& result)
{
    const auto figure = tuning.secondFigureOf(result);
    if (!figure) {
        return INFINITY;
    }
    return tuning.search.goal == goal::energy ? *figure : 1 / *figure;
}

double costByGoal(const Tuning& tuning, const CaseResult& result)
{
    return tuning.search.goal == goal::latency ? result.comparedStepMs() : secondCostOf(tuning, result);
}

std::string figuresByGoal(const Tuning& tuning, const CaseResult& result)
{
    const auto second = tuning.secondFigureOf(result);
    auto latency = formatNumber(result.comparedStepMs()) + " ms per " + result.stepNoun();
    if (!second || tuning.search.goal == goal::latency) {
        return latency;
    }
    return formatNumber(*second) +
           (tuning.search.goal == goal::energy ? " mJ per " + result.sampleNoun() : ' ' + result.sampleNoun() + "s/s") +
           " at " + latency;
}

std::vector<std::size_t> frontierOf(const Tuning& tuning, const std::vector<CaseResult>& cases)
{
    const auto measured = std::views::keys(tuning.badEnds);
    std::vector<std::size_t> byLatency(measured.begin(), measured.end());
    std::ranges::sort(byLatency, {}, [&](std::size_t index) {
        return std::pair(cases[index].latencyMs.p50, secondCostOf(tuning, cases[index]));
    });
    std::vector<std::size_t> frontier;
    double leastCost = INFINITY;
    for (const auto index : byLatency) {
        const double cost = secondCostOf(tuning, cases[index]);
        if (cost < leastCost || index == tuning.best) {
            frontier.push_back(index);
        }
        leastCost = std::min(leastCost, cost);
    }
    return frontier;
}

std::string breachText(const LimitType& type, const Tuning& tuning, std::size_t caseIndex)
{
    const auto figure = tuning.badEnds.at(caseIndex).*type.value;
    if (!figure) {
        return "its " + std::string(type.label) + " is not known" + (type.isUpper ? "" : " without data");
    }
    return "its " + std::string(type.label) + (type.isUpper ? " may reach " : " may be as low as ") +
           formatNumber(*figure) + type.unit;
}

Tuning::LimitCost costOfLimit(const LimitType& type, const Tuning& tuning, const std::vector<CaseResult>& cases,
                              std::size_t best)
{
    Tuning::LimitCost cost{&type};
    auto others = tuning.search.limits;
    (others.*type.value).reset();
    for (const auto& [index, badEnds] : tuning.badEnds) {
        const double gain = costByGoal(tuning, cases[best]) / costByGoal(tuning, cases[index]);
        if (!tuning.meetsLimits(index) && worstBreach(others, badEnds) == 0 && gain > cost.gain) {
            cost.caseIndex = index;
            cost.gain = gain;
        }
    }
    cost.text = "The limit on " + std::string(type.label) + " costs ";
    if (const auto index = cost.caseIndex) {
        cost.text += "about " + formatFixed(100 * (cost.gain - 1), 0) + "%: " + inQuotes(cases[*index].label) +
                     " gives " + figuresByGoal(tuning, cases[*index]) + ", but " + breachText(type, tuning, *index) +
                     '.';
    } else {
        cost.text += "nothing: no measured setting that it rules out is better.";
    }
    return cost;
}

std::vector<std::string> commandsFor(const CaseResult& result, const Recording& recording)
{
    const auto& best = result.settings;
    std::vector<std::string> commands;
    for (const auto& mode : recording.board.powerModes) {
        if (best.powerMode && mode.name == result.facts.powerMode) {
            commands.push_back("sudo nvpmodel -m " + std::to_string(mode.id));
        }
    }
    if (best.clocks == Clocks::Locked) {
        commands.emplace_back("sudo jetson_clocks");
    }
    commands.push_back(runCommandFor(best, recording.workstation.boardName.value_or("BOARD"), recording.header.python,
                                     recording.header.container));
    return commands;
}

std::string verdictOfSearch(const Tuning& tuning, const Recording& recording, const std::vector<CaseResult>& cases,
                            const std::vector<Pair>& pairs)
{
    if (!tuning.best && !tuning.nearest) {
        return recording.isLive ? "Waiting for the first measured setting." : "No setting could be measured.";
    }
    const bool isCutShort = recording.isLive || !recording.end || recording.end->wasStopped;
    const auto tally = " Settings measured: " + std::to_string(tuning.badEnds.size()) + " of " +
                       std::to_string(std::max(tuning.settings, std::ssize(tuning.badEnds))) + '.';
    const auto leader = tuning.best.value_or(tuning.nearest.value_or(0));
    const auto figures = inQuotes(cases[leader].label) + ", with " + figuresByGoal(tuning, cases[leader]);
    if (tuning.nearest) {
        std::vector<std::string> breaches;
        for (const auto& type : limitTypes) {
            if (type.breach(tuning.search.limits, tuning.badEnds.at(leader)) > 0) {
                breaches.push_back(breachText(type, tuning, leader));
            }
        }
        return std::string(isCutShort ? "So far nothing" : "Nothing") + " meets the limits. The closest is " + figures +
               ", but " + listInWords(breaches) + '.' + tally;
    }
    auto rivals = pairs;
    std::erase_if(rivals, [&](const Pair& pair) {
        return !tuning.badEnds.contains(pair.caseIndex) || !tuning.meetsLimits(pair.caseIndex);
    });
    const auto rival = std::ranges::min_element(rivals, {}, [](const Pair& pair) { return pair.ratio.estimate; });
    const auto lead = rival == rivals.end()
                          ? ""
                          : " In a paired run, the second best " + inQuotes(cases[rival->caseIndex].label) +
                                (tuning.search.goal == goal::energy ? " differs in energy per sample by "
                                                                    : " differs in time per sample by ") +
                                rival->ratio.text() + '.';
    return (isCutShort ? "The best so far is " : "The best is ") + figures + '.' + lead + tally;
}

} // namespace

std::optional<double> Tuning::secondFigureOf(const CaseResult& result) const
{
    if (search.goal != goal::energy) {
        return result.samplesPerS;
    }
    return result.energy ? std::optional(result.energy->perSampleMj) : std::nullopt;
}

std::optional<Tuning> tuningOf(const Recording& recording, const std::vector<CaseResult>& cases,
                               const std::vector<Pair>& pairs)
{
    const auto& search = recording.plan().search;
    if (!search) {
        return std::nullopt;
    }
    Tuning tuning{.search = *search, .badEnds = recording.candidates};
    std::erase_if(tuning.badEnds, [&](const auto& entry) { return !cases.at(entry.first).isComparable(); });
    if (const auto& leader = recording.leader; leader && tuning.badEnds.contains(leader->caseIndex)) {
        (tuning.meetsLimits(leader->caseIndex) ? tuning.best : tuning.nearest) = leader->caseIndex;
        tuning.settings = leader->settings;
    }
    tuning.frontier = frontierOf(tuning, cases);
    if (const auto best = tuning.best) {
        tuning.commands = commandsFor(cases[*best], recording);
        for (const auto& type : limitTypes) {
            if (search->limits.*type.value) {
                tuning.limitCosts.push_back(costOfLimit(type, tuning, cases, *best));
            }
        }
    }
    tuning.verdict = verdictOfSearch(tuning, recording, cases, pairs);
    return tuning;
}

} // namespace jetbench
