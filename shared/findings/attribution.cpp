#include "shared/findings/attribution.h"

namespace jetbench {
namespace {

constexpr double sensorLagS = 1;  // Most causes are sampled once a second.
constexpr double processLagS = 2; // And processes every two.
constexpr double shortestSteadyS = 2;

/// Slow pieces that have one cause.
class Tally {
public:
    explicit Tally(const Pace& pace) : m_pace(&pace) {}

    void add(const Steps& piece)
    {
        const bool goesOn = !m_ranges.empty() && piece.range.startS - m_ranges.back().endS < m_pace->unbrokenS;
        m_latestLostS = (goesOn ? m_latestLostS : 0) + m_pace->lostS(piece);
        (goesOn ? m_ranges.back() : m_ranges.emplace_back(piece.range)).endS = piece.range.endS;
        m_steps.add(piece);
        m_lostS += m_pace->lostS(piece);
        m_worstLostS = std::max(m_worstLostS, m_latestLostS);
    }

    double lengthS() const { return totalS(m_ranges); }
    double lostS() const { return m_lostS; }
    /// In one unbroken stretch.
    double worstLostS() const { return m_worstLostS; }

    Finding describe(const Scene& scene, Finding (*words)(const Stretch&)) const
    {
        auto finding = words({scene, Stretch::Kind::Slow, m_ranges, m_pace->slowdownOf(m_steps)});
        finding.evidence.insert(finding.evidence.begin(), "A step: " + formatNumber(m_steps.meanMs()) +
                                                              " ms, normally " + formatNumber(m_pace->normalMs) +
                                                              " ms.");
        finding.stretches = m_ranges;
        finding.costS = m_lostS;
        finding.isOfSlowSteps = true;
        return finding;
    }

private:
    const Pace* m_pace;
    Steps m_steps;
    Ranges m_ranges;
    double m_lostS = 0;
    double m_latestLostS = 0;
    double m_worstLostS = 0;
};

/// Whether it is only the edge of a stretch that has its cause, which a sensor saw too late or too early.
bool bordersOn(TimeRange range, const Finding& finding)
{
    const auto next = std::ranges::lower_bound(finding.stretches, range.endS - sensorLagS, {}, &TimeRange::endS);
    return next != finding.stretches.end() && next->startS - sensorLagS <= range.startS;
}

std::optional<Finding> steadyFinding(const Stretch& whole, const rules::SensorRule& rule)
{
    if (totalS(whole.ranges) < shortestSteadyS || !rule.fits(whole)) {
        return std::nullopt;
    }
    auto finding = rule.describe(whole);
    finding.stretches = whole.ranges;
    return finding;
}

/// Slow pieces without a cause: those that are very slow, and milder ones that last.
std::vector<Steps> worthTelling(const std::vector<Steps>& pieces, const Pace& pace)
{
    constexpr double lastingS = 15;
    constexpr double lastingSlowdown = 1.4;
    std::vector<Steps> kept;
    for (auto first = pieces.begin(); first != pieces.end();) {
        auto spell = *first;
        auto last = first + 1;
        for (; last != pieces.end() && last->range.startS - spell.range.endS < sensorLagS; ++last) {
            spell.add(*last);
        }
        const bool lasts = spell.range.lengthS() >= lastingS && pace.slowdownOf(spell) >= lastingSlowdown;
        std::copy_if(std::exchange(first, last), last, std::back_inserter(kept), [&](const Steps& piece) {
            const double slowdown = pace.slowdownOf(piece);
            return slowdown >= clearSlowdown || (lasts && slowdown >= pace.leastSlowdown);
        });
    }
    return kept;
}

} // namespace

const rules::SensorRule* ruleFor(const Stretch& stretch)
{
    const auto* found = std::ranges::find_if(sensorRules, [&](const auto* rule) { return rule->fits(stretch); });
    return found == sensorRules.end() ? nullptr : *found;
}

std::vector<Finding> attributeSteps(const Scene& scene, const Pace& pace)
{
    std::map<const rules::SensorRule*, Tally> tallies;
    std::vector<Steps> causeless;
    double allLostS = 0;
    for (const auto& piece : pace.slow) {
        allLostS += pace.lostS(piece);
        const bool awaitsSensors = scene.recording.isLive && piece.range.endS > scene.recording.durationS - processLagS;
        if (const auto* rule = ruleFor({scene, Stretch::Kind::Slow, {piece.range}, pace.slowdownOf(piece)})) {
            tallies.try_emplace(rule, pace).first->second.add(piece);
        } else if (!awaitsSensors) {
            causeless.push_back(piece);
        }
    }

    std::vector<Finding> findings;
    for (const auto* rule : sensorRules) {
        const auto& tally = tallies.try_emplace(rule, pace).first->second;
        // By chance alone a signal meets a fifth of the slow pieces, and each only briefly.
        const bool counts = tally.worstLostS() >= 0.5 || tally.lostS() >= std::max(0.25, 0.3 * allLostS);
        const auto steady = steadyFinding({scene, Stretch::Kind::Steady, pace.measured}, *rule);
        // Where it also slows the normal steps, the slow ones are a small part of its cost.
        const bool isOnlyAPart = steady && steady->costS > tally.lostS() && tally.lengthS() < totalS(pace.measured) / 2;
        if (counts && !isOnlyAPart) {
            findings.push_back(tally.describe(scene, rule->describe));
        } else if (steady) {
            findings.push_back(*steady);
        }
        if (steady && (rule == &rules::memoryPressure || rule == &rules::otherLoad)) {
            causeless.clear(); // These make steps uneven for as long as they last.
        }
    }

    Tally rest(pace);
    for (const auto& piece : worthTelling(causeless, pace)) {
        const auto hasIt = [&](const Finding& finding) {
            return finding.isOfSlowSteps && bordersOn(piece.range, finding);
        };
        if (std::ranges::none_of(findings, hasIt)) {
            rest.add(piece);
        }
    }
    if (rest.worstLostS() >= 0.75 || rest.lostS() >= std::max(1.0, 0.15 * totalS(pace.measured))) {
        findings.push_back(rest.describe(scene, rules::unexplained));
    }
    return findings;
}

std::vector<Finding> attributeSilences(const Scene& scene, const Pace& pace)
{
    constexpr double shortestAloneS = 2;
    auto findings = attributeTime(scene, pace.silences);
    for (auto& finding : findings) {
        finding.summary += " Steps were held up meanwhile.";
    }
    Stretch rest{scene, Stretch::Kind::Unmeasured};
    for (const auto range : pace.silences) {
        const Stretch silence{scene, Stretch::Kind::Unmeasured, {range}};
        // A command that keeps computing has other work to do there, such as validation.
        const bool hasOtherWork =
            scene.result->settings.isCommand() && (silence.mean(Sense::CaseCpu) >= 20.0 || silence.usesGpu());
        const auto isOfIt = [&](const Finding& finding) {
            return std::ranges::any_of(finding.stretches, [&](TimeRange part) { return range.contains(part.startS); });
        };
        if (range.lengthS() >= shortestAloneS && !hasOtherWork && std::ranges::none_of(findings, isOfIt)) {
            rest.ranges.push_back(range);
        }
    }
    if (!rest.ranges.empty()) {
        findings.push_back(rules::unexplained(rest));
        findings.back().stretches = rest.ranges;
    }
    for (auto& finding : findings) {
        finding.costS = totalS(finding.stretches);
        finding.isOfSlowSteps = true;
    }
    return findings;
}

std::vector<Finding> attributeTime(const Scene& scene, const Ranges& ranges)
{
    constexpr double mostPieces = 20'000;
    const double pieceS = std::max(sensorLagS, totalS(ranges) / mostPieces);
    std::map<const rules::SensorRule*, Ranges> fitting;
    for (const auto range : ranges) {
        for (int index = 0; range.startS + (index * pieceS) < range.endS; ++index) {
            const TimeRange piece{range.startS + (index * pieceS),
                                  std::min(range.startS + ((index + 1) * pieceS), range.endS)};
            fitting[ruleFor({scene, Stretch::Kind::Unmeasured, {piece}})].push_back(piece);
        }
    }
    std::vector<Finding> findings;
    for (const auto* rule : sensorRules) {
        if (const auto where = joined(fitting[rule]); totalS(where) >= shortestSteadyS) {
            findings.push_back(rule->describe({scene, Stretch::Kind::Unmeasured, where}));
            findings.back().stretches = where;
        }
    }
    return findings;
}

} // namespace jetbench
