#include "agent/schedulers/rounds.h"
#include "agent/schedulers/scheduler.h"

#include <algorithm>
#include <numeric>

namespace jetbench::agent {
namespace {

/// A command with a step pattern is never judged by its whole time.
std::optional<double> msPerSample(const Case& benchmark, const TurnResult& result, bool isMean)
{
    const bool lacksSteps = benchmark.command.stepPattern && result.block.stepsMs.empty();
    const auto stepMs = result.hasEndedBadly() || lacksSteps ? std::nullopt : stepMsOf(result.block, isMean);
    return stepMs ? std::optional(*stepMs / result.block.batch) : std::nullopt;
}

/// Shows what each case needs, and fills the page cache. With memory to spare, the runners stay for the first round.
std::vector<Entrant> tryEach(TurnRunner& runner, const std::vector<Case>& cases, double mostS)
{
    std::vector<Entrant> entrants;
    const auto closeAll = [&] {
        for (const auto& entrant : entrants) {
            runner.close(entrant.benchmark);
        }
    };
    bool staysLoaded =
        std::ranges::all_of(cases, [&](const Case& each) { return each.needsSameBoardAs(cases.front()); });
    std::int64_t loadedKib = 0;
    for (const auto& benchmark : cases) {
        if (runner.isStopped()) {
            return {};
        }
        auto entrant = Entrant::tryOut(runner, benchmark, 0.1, mostS, staysLoaded);
        if (entrant.trial.end.value_or(CaseEndRecord()).status == status::dropped) {
            closeAll();
            staysLoaded = false;
            entrant = Entrant::tryOut(runner, benchmark, 0.1, mostS);
        }
        loadedKib += entrant.trial.neededKib();
        if (msPerSample(benchmark, entrant.trial, false)) {
            entrants.push_back(std::move(entrant));
        } else if (!entrant.trial.hasEndedBadly()) {
            runner.add(
                NoticeRecord{{.what = benchmark.subject() + " gave no time to compare.",
                              .because = benchmark.command.stepPattern
                                             ? "No line of its output matched the step pattern."
                                             : "It has no step pattern, and did not end within the time limit."}});
        }
        if (5 * loadedKib > runner.availableMemoryKib()) { // The next case may need much more than these.
            closeAll();
            staysLoaded = false;
        }
    }
    return entrants;
}

void runRounds(TurnRunner& runner, const std::vector<Entrant>& entrants, const Pairing& pairing, double deadlineS)
{
    std::vector<std::int64_t> steps(entrants.size());
    // More concurrent requests also mean more prompts to read, which no step shows.
    const bool differInBatch = std::ranges::any_of(
        entrants, [&](const Entrant& each) { return each.benchmark.batch != entrants[0].benchmark.batch; });
    const auto costOf = [&](std::size_t side, const TurnResult& result) {
        steps[side] += result.block.steps;
        const auto perS = differInBatch && !result.hasEndedBadly() ? result.block.samplesPerS : std::nullopt;
        return perS ? 1000 / *perS : msPerSample(entrants[side].benchmark, result, pairing.comparesMeans);
    };
    Rounds rounds(runner, entrants, {pairing, costOf});
    const auto isDecided = [&](std::size_t side) {
        const auto ratio = rounds.results().ratio(0, side);
        const bool hasEnough = std::ssize(rounds.results().rounds) >= entrants[side].benchmark.repeats &&
                               (steps[side] == 0 || std::min(steps[0], steps[side]) >= pairing.leastSteps);
        return side > 0 && hasEnough && ratio.changeBeyond(pairing.marginPercent) != Change::Inconclusive &&
               (!pairing.gatePercent || ratio.isClearOf(*pairing.gatePercent));
    };

    std::vector<std::size_t> sides(entrants.size());
    std::iota(sides.begin(), sides.end(), 0);
    for (const auto& entrant : entrants) {
        deadlineS += entrant.trial.preparingS;
    }
    if (!pairing.timeLimitS) { // A small board can take a minute to load one model.
        deadlineS = std::max(deadlineS, runner.nowS() + (10.5 * rounds.expectedS(sides)));
    }
    for (int round = 0; round < limits::rounds && sides.size() > 1 && sides.front() == 0 && !runner.isStopped() &&
                        runner.nowS() + rounds.expectedS(sides) <= deadlineS;
         ++round) {
        rounds.run(sides, deadlineS);
        std::erase_if(sides, isDecided);
    }
    if (sides.size() > 1 && !runner.isStopped()) {
        runner.add(TimeUpRecord{sides});
    }
}

} // namespace

void runPaired(TurnRunner& runner, const std::vector<Case>& cases, Pairing pairing)
{
    // Tokens can come in bursts, whose median says nothing.
    pairing.comparesMeans = pairing.comparesMeans || std::ranges::any_of(cases, &Case::isLanguageModel);
    const double limitS = pairing.timeLimitS.value_or(Pairing::usualTimeLimitS);
    const double deadlineS = runner.nowS() + limitS;
    const auto entrants =
        tryEach(runner, cases, pairing.timeLimitS.value_or(INFINITY) / static_cast<double>(cases.size()));
    if (entrants.size() > 1) {
        runRounds(runner, entrants, pairing, deadlineS);
    }
    for (const auto& entrant : entrants) {
        runner.close(entrant.benchmark);
    }
}

} // namespace jetbench::agent
