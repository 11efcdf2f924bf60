#include "agent/schedulers/race.h"
#include "agent/schedulers/search_space.h"

#include <algorithm>
#include <deque>

namespace jetbench::agent {
namespace {

constexpr double shareForScreening = 0.55; // Of the time limit. The finalists get the rest.
constexpr std::size_t mostFinalists = 6;

/// Meeting the limits comes before the goal.
bool seemsBetter(const Candidate& one, const Candidate& other)
{
    return std::pair(one.breach(), one.trialCost) < std::pair(other.breach(), other.trialCost);
}

/// By more than one short run can be off.
bool isClearlyWorse(const Candidate& one, const Candidate& other, double factor = ratioBeyondNoise)
{
    if (!std::isfinite(one.trialCost) || (1 + one.breach()) > factor * (1 + other.breach())) {
        return true;
    }
    return other.breach() == 0 && one.trialCost > factor * other.trialCost;
}

/// Screens settings with one short run each, along one axis at a time, and then races the best of them.
class Searcher {
public:
    Searcher(TurnRunner& runner, const Search& search)
        : m_runner(runner),
          m_search(search),
          m_screeningEndS(runner.nowS() + (shareForScreening * search.timeLimitS)),
          m_endS(runner.nowS() + search.timeLimitS)
    {
    }

    void screen(const std::vector<Case>& starts, const BoardChoices& board)
    {
        std::vector<std::pair<const SearchSpace*, Candidate*>> families;
        for (const auto& start : starts) {
            const auto& space = m_spaces.emplace_back(start, m_search, board);
            m_settings += space.size();
            auto* first = tryCase(space.caseAt(space.start()));
            if (first == nullptr || !std::isfinite(first->trialCost)) {
                m_settings -= first == nullptr ? 0 : space.size();
            } else {
                families.emplace_back(&space, first);
            }
        }
        std::ranges::stable_sort(families,
                                 [](auto one, auto other) { return seemsBetter(*one.second, *other.second); });

        // The others are first tried at the best settings so far, and dropped if they are hopeless there.
        Candidate* best = nullptr;
        for (auto [space, own] : families) {
            if (best != nullptr && isClearlyWorse(*own, *families.front().second, 8)) {
                continue;
            }
            auto* probe = best != nullptr ? tryCase(space->caseAt(space->nearest(best->entrant.benchmark))) : nullptr;
            own = probe != nullptr && seemsBetter(*probe, *own) ? probe : own;
            if (best == nullptr || !isClearlyWorse(*own, *best, 1.6)) {
                own = climb(*space, own);
                best = best == nullptr || seemsBetter(*own, *best) ? own : best;
            }
        }
    }

    void raceFinalists()
    {
        for (auto rivals = unracedRivals(); !rivals.empty() && !m_runner.isStopped(); rivals = unracedRivals()) {
            const auto races = (rivals.size() + mostFinalists - 2) / (mostFinalists - 1);
            rivals.resize(std::min(rivals.size(), mostFinalists - 1));
            rivals.insert(rivals.begin(), m_leader);
            // The most promising come first, and get more than an equal share.
            const double deadlineS = m_runner.nowS() + ((m_endS - m_runner.nowS()) * (races > 1 ? 0.6 : 1));
            race(m_runner, rivals, m_search, deadlineS, [&](Candidate& leader) {
                for (const auto* finalist : rivals) {
                    record(*finalist);
                }
                setLeader(leader.surelyMeetsLimits() ? leader : safest());
            });
        }
        if (m_leader != nullptr) {
            m_runner.validate(m_leader->entrant.benchmark);
        }
    }

private:
    /// Null if there is no time or no room for it.
    Candidate* tryCase(const Case& benchmark)
    {
        const auto known = std::ranges::find(m_candidates, benchmark.id,
                                             [](const Candidate& each) { return each.entrant.benchmark.id; });
        if (known != m_candidates.end()) {
            return &*known;
        }
        const double endS = m_leader != nullptr ? m_screeningEndS : m_endS;
        if (m_runner.isStopped() || m_lacksPower || m_runner.nowS() >= endS ||
            m_candidates.size() + m_spaces.size() >= limits::cases - limits::pairedCases) {
            return nullptr;
        }
        auto& candidate = m_candidates.emplace_back(tryOut(benchmark), m_search);
        if (m_search.needsPower() && !candidate.entrant.trial.hasEndedBadly() && !candidate.entrant.trial.powerMw) {
            noteLackOfPower(candidate);
        }
        if (std::isfinite(candidate.trialCost)) {
            checkAnswers(candidate);
            record(candidate);
            setLeader(safest());
        }
        return &candidate;
    }

    Entrant tryOut(const Case& benchmark)
    {
        return Entrant::tryOut(m_runner, benchmark, m_search.needsPower() ? turnForPowerS : 0.5, 0);
    }

    /// One disturbed run must not rule a setting out. Disturbances only slow, so the better run counts.
    void tryAgain(Candidate& candidate)
    {
        if (std::exchange(candidate.isTriedAgain, true) || m_runner.isStopped() || m_runner.nowS() >= m_screeningEndS) {
            return;
        }
        if (const auto second = tryOut(candidate.entrant.benchmark).trial; !second.hasEndedBadly()) {
            candidate.trialCost = std::min(candidate.trialCost, candidate.take(second).value_or(INFINITY));
            record(candidate);
            setLeader(safest());
        }
    }

    void noteLackOfPower(Candidate& candidate)
    {
        candidate.trialCost = INFINITY;
        m_lacksPower = m_leader == nullptr && candidate.entrant.benchmark.target.device == Device::Cpu;
        m_runner.add(NoticeRecord{
            {.what = "This search needs the board's power, which is not recorded for every case.",
             .remedy =
                 "Allow root if the power monitor needs it. Or choose another goal, and set no limit on power."}});
    }

    /// The answers depend on the runtime and the precision alone. The first that is evaluated is in FP32.
    void checkAnswers(Candidate& candidate)
    {
        const auto& benchmark = candidate.entrant.benchmark;
        if (!m_search.limits.agreementPercent || !benchmark.setup.data) {
            return;
        }
        const auto relative = std::ranges::find_if(m_candidates, [&](const Candidate& other) {
            const auto& its = other.entrant.benchmark;
            return other.accuracy && its.target == benchmark.target && its.runtime == benchmark.runtime;
        });
        const bool hasReference = std::ranges::any_of(
            m_candidates, [](const Candidate& other) { return other.accuracy && other.accuracy->samples > 0; });
        if (relative != m_candidates.end()) {
            candidate.accuracy = relative->accuracy;
        } else if (hasReference != (benchmark.target.precision == Precision::Fp32)) {
            candidate.accuracy = m_runner.validate(benchmark);
        }
    }

    Candidate* climb(const SearchSpace& space, Candidate* best)
    {
        for (const Candidate* before = nullptr; std::exchange(before, best) != best;) {
            for (std::uint8_t axis = 0; axis < SearchSpace::AxisCount; ++axis) {
                const auto from = space.nearest(best->entrant.benchmark);
                for (const int direction : {1, -1}) {
                    best = walk(space, from, static_cast<SearchSpace::Axis>(axis), direction, best);
                }
            }
        }
        return best;
    }

    /// Along batch or threads, it turns back where things get clearly worse. The other axes have no order.
    Candidate* walk(const SearchSpace& space, SearchSpace::Point point, SearchSpace::Axis axis, int direction,
                    Candidate* best)
    {
        while ((point.at(axis) += direction) < space.lengthOf(axis)) {
            auto* next = tryCase(space.caseAt(point));
            if (next != nullptr && isClearlyWorse(*next, *best) && !isClearlyWorse(*next, *best, 3)) {
                tryAgain(*next);
            }
            if (next == nullptr || (axis <= SearchSpace::Threads &&
                                    (isClearlyWorse(*next, *best) || isClearlyWorse(*next, *m_leader, 1.6)))) {
                break;
            }
            best = std::isfinite(next->trialCost) && seemsBetter(*next, *best) ? next : best;
        }
        return best;
    }

    /// The best of many noisy results is flattered, so all that come near it get a second look. Most promising first.
    std::vector<Candidate*> unracedRivals()
    {
        std::vector<Candidate*> rivals;
        for (auto& each : m_candidates) {
            if (m_leader != nullptr && &each != m_leader && !each.hasRaced && each.breach() < 0.15 &&
                !isClearlyWorse(each, *m_leader)) {
                rivals.push_back(&each);
            }
        }
        std::ranges::sort(rivals, [](const auto* one, const auto* other) { return seemsBetter(*one, *other); });
        // One that may meet the limits needs more steps to prove it, and a race takes two.
        if (rivals.empty() && m_leader != nullptr && !m_leader->hasRaced && m_leader->breach() == 0) {
            for (auto& each : m_candidates) {
                if (&each != m_leader && std::isfinite(each.trialCost) &&
                    (rivals.empty() || seemsBetter(each, *rivals.front()))) {
                    rivals = {&each};
                }
            }
        }
        return rivals;
    }

    /// The cheapest that surely meets the limits, or else the nearest.
    Candidate& safest()
    {
        return *std::ranges::min_element(m_candidates, {}, [&](const Candidate& each) {
            return std::tuple(!std::isfinite(each.trialCost), worstBreach(m_search.limits, each.badEnds()),
                              each.breach(), each.trialCost);
        });
    }

    void record(const Candidate& candidate)
    {
        m_runner.add(CandidateRecord{m_runner.indexOf(candidate.entrant.benchmark), candidate.badEnds()});
    }

    void setLeader(Candidate& leader)
    {
        m_leader = &leader;
        m_runner.add(LeaderRecord{m_runner.indexOf(leader.entrant.benchmark), m_settings});
    }

    TurnRunner& m_runner;
    const Search& m_search;
    double m_screeningEndS;
    double m_endS;
    std::deque<SearchSpace> m_spaces;
    std::int64_t m_settings = 0;
    std::deque<Candidate> m_candidates;
    Candidate* m_leader = nullptr;
    bool m_lacksPower = false;
};

} // namespace

void runSearch(TurnRunner& runner, const std::vector<Case>& starts, const Search& search, const BoardChoices& board)
{
    Searcher searcher(runner, search);
    searcher.screen(starts, board);
    searcher.raceFinalists();
}

} // namespace jetbench::agent
