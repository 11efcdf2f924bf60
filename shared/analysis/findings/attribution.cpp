#include "shared/analysis/findings/attribution.h"

namespace jetbench {
namespace {

constexpr double sensorLagS = 1;  // Most causes are sampled once a second.
constexpr double processLagS = 2; // And processes every two.
constexpr double shortestSteadyS = 2;

std::vector<const FindingType*> sensorRules()
{
    std::vector<const FindingType*> found;
    std::ranges::copy_if(findingTypes(), std::back_inserter(found), [](const auto* type) { return type->fits; });
    return found;
}

/// Slow segments that have one cause.
class Tally {
public:
    explicit Tally(const StepTimes& stepTimes) : m_stepTimes(&stepTimes) {}

    void add(const Steps& segment)
    {
        const bool goesOn = !m_ranges.empty() && segment.range.startS - m_ranges.back().endS < m_stepTimes->unbrokenS;
        m_latestLostS = (goesOn ? m_latestLostS : 0) + m_stepTimes->lostS(segment);
        (goesOn ? m_ranges.back() : m_ranges.emplace_back(segment.range)).endS = segment.range.endS;
        m_steps.add(segment);
        m_lostS += m_stepTimes->lostS(segment);
        m_worstLostS = std::max(m_worstLostS, m_latestLostS);
    }

    double lengthS() const { return totalS(m_ranges); }
    double lostS() const { return m_lostS; }
    /// In one unbroken interval.
    double worstLostS() const { return m_worstLostS; }

    Finding describe(const CaseContext& context, Finding (*words)(const StepInterval&)) const
    {
        auto finding = words({context, StepInterval::Kind::Slow, m_ranges, m_stepTimes->slowdownOf(m_steps)});
        finding.evidence.insert(finding.evidence.begin(), "Step time: " + formatNumber(m_steps.meanMs()) +
                                                              " ms, normally " + formatNumber(m_stepTimes->normalMs) +
                                                              " ms.");
        finding.intervals = m_ranges;
        finding.costS = m_lostS;
        finding.isOfSlowSteps = true;
        return finding;
    }

private:
    const StepTimes* m_stepTimes;
    Steps m_steps;
    Ranges m_ranges;
    double m_lostS = 0;
    double m_latestLostS = 0;
    double m_worstLostS = 0;
};

/// Whether it is only the edge of an interval that has its cause, which a sensor saw too late or too early.
bool bordersOn(TimeRange range, const Finding& finding)
{
    const auto next = std::ranges::lower_bound(finding.intervals, range.endS - sensorLagS, {}, &TimeRange::endS);
    return next != finding.intervals.end() && next->startS - sensorLagS <= range.startS;
}

std::optional<Finding> steadyFinding(const StepInterval& whole, const FindingType& rule)
{
    if (totalS(whole.ranges) < shortestSteadyS || !rule.fits(whole)) {
        return std::nullopt;
    }
    auto finding = rule.describe(whole);
    finding.intervals = whole.ranges;
    return finding;
}

/// Slow segments without a cause: those that are very slow, and milder ones that last.
std::vector<Steps> worthTelling(const std::vector<Steps>& segments, const StepTimes& stepTimes)
{
    constexpr double lastingS = 15;
    constexpr double lastingSlowdown = 1.4;
    std::vector<Steps> kept;
    for (auto first = segments.begin(); first != segments.end();) {
        auto spell = *first;
        auto last = first + 1;
        for (; last != segments.end() && last->range.startS - spell.range.endS < sensorLagS; ++last) {
            spell.add(*last);
        }
        const bool lasts = spell.range.lengthS() >= lastingS && stepTimes.slowdownOf(spell) >= lastingSlowdown;
        std::copy_if(std::exchange(first, last), last, std::back_inserter(kept), [&](const Steps& segment) {
            const double slowdown = stepTimes.slowdownOf(segment);
            return slowdown >= clearSlowdown || (lasts && slowdown >= stepTimes.leastSlowdown);
        });
    }
    return kept;
}

} // namespace

const FindingType* ruleFor(const StepInterval& interval)
{
    const auto all = findingTypes();
    const auto found = std::ranges::find_if(all, [&](const auto* rule) { return rule->fits && rule->fits(interval); });
    return found == all.end() ? nullptr : *found;
}

std::vector<Finding> attributeSteps(const CaseContext& context, const StepTimes& stepTimes)
{
    std::map<const FindingType*, Tally> tallies;
    std::vector<Steps> causeless;
    double allLostS = 0;
    for (const auto& segment : stepTimes.slow) {
        allLostS += stepTimes.lostS(segment);
        const bool awaitsSensors =
            context.recording.isLive && segment.range.endS > context.recording.durationS - processLagS;
        if (const auto* rule =
                ruleFor({context, StepInterval::Kind::Slow, {segment.range}, stepTimes.slowdownOf(segment)})) {
            tallies.try_emplace(rule, stepTimes).first->second.add(segment);
        } else if (!awaitsSensors) {
            causeless.push_back(segment);
        }
    }

    std::vector<Finding> findings;
    for (const auto* rule : sensorRules()) {
        const auto& tally = tallies.try_emplace(rule, stepTimes).first->second;
        // By chance alone a signal meets a fifth of the slow segments, and each only briefly.
        const bool counts = tally.worstLostS() >= 0.5 || tally.lostS() >= std::max(0.25, 0.3 * allLostS);
        const auto steady = steadyFinding({context, StepInterval::Kind::Steady, stepTimes.measured}, *rule);
        // Where it also slows the normal steps, the slow ones are a small part of its cost.
        const bool isOnlyAPart =
            steady && steady->costS > tally.lostS() && tally.lengthS() < totalS(stepTimes.measured) / 2;
        if (counts && !isOnlyAPart) {
            findings.push_back(tally.describe(context, rule->describe));
        } else if (steady) {
            findings.push_back(*steady);
        }
        if (steady && rule->makesStepsUneven) {
            causeless.clear();
        }
    }

    Tally rest(stepTimes);
    for (const auto& segment : worthTelling(causeless, stepTimes)) {
        const auto hasIt = [&](const Finding& finding) {
            return finding.isOfSlowSteps && bordersOn(segment.range, finding);
        };
        if (std::ranges::none_of(findings, hasIt)) {
            rest.add(segment);
        }
    }
    if (rest.worstLostS() >= 0.75 || rest.lostS() >= std::max(1.0, 0.15 * totalS(stepTimes.measured))) {
        findings.push_back(rest.describe(context, rules::unexplained.describe));
    }
    return findings;
}

std::vector<Finding> attributeSilences(const CaseContext& context, const StepTimes& stepTimes)
{
    constexpr double shortestAloneS = 2;
    auto findings = attributeTime(context, stepTimes.silences);
    for (auto& finding : findings) {
        finding.summary += " Steps were delayed during that time.";
    }
    StepInterval rest{context, StepInterval::Kind::Unmeasured};
    for (const auto range : stepTimes.silences) {
        const StepInterval silence{context, StepInterval::Kind::Unmeasured, {range}};
        // A command that keeps computing has other work to do there, such as validation.
        const bool hasOtherWork =
            context.result->settings.isCommand() && (silence.mean(Metric::CaseCpu) >= 20.0 || silence.usesGpu());
        const auto isOfIt = [&](const Finding& finding) {
            return std::ranges::any_of(finding.intervals, [&](TimeRange part) { return range.contains(part.startS); });
        };
        if (range.lengthS() >= shortestAloneS && !hasOtherWork && std::ranges::none_of(findings, isOfIt)) {
            rest.ranges.push_back(range);
        }
    }
    if (!rest.ranges.empty()) {
        findings.push_back(rules::unexplained.describe(rest));
        findings.back().intervals = rest.ranges;
    }
    for (auto& finding : findings) {
        finding.costS = totalS(finding.intervals);
        finding.isOfSlowSteps = true;
    }
    return findings;
}

std::vector<Finding> attributeTime(const CaseContext& context, const Ranges& ranges)
{
    constexpr double mostSegments = 20'000;
    const double segmentS = std::max(sensorLagS, totalS(ranges) / mostSegments);
    // A line or two may be all that somebody pastes.
    const double leastS = context.recording.import ? std::min(shortestSteadyS, totalS(ranges) / 2) : shortestSteadyS;
    std::map<const FindingType*, Ranges> fitting;
    for (const auto range : ranges) {
        for (int index = 0; range.startS + (index * segmentS) < range.endS; ++index) {
            const TimeRange segment{range.startS + (index * segmentS),
                                    std::min(range.startS + ((index + 1) * segmentS), range.endS)};
            fitting[ruleFor({context, StepInterval::Kind::Unmeasured, {segment}})].push_back(segment);
        }
    }
    std::vector<Finding> findings;
    for (const auto* rule : sensorRules()) {
        if (const auto where = joined(fitting[rule]); !where.empty() && totalS(where) >= leastS) {
            findings.push_back(rule->describe({context, StepInterval::Kind::Unmeasured, where}));
            findings.back().intervals = where;
        }
    }
    return findings;
}

} // namespace jetbench
