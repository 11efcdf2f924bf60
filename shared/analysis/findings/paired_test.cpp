#include "shared/analysis/findings/paired_test.h"

#include "shared/analysis/findings/finding_type.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/plan_text.h"

#include <cmath>

namespace jetbench {
namespace {

constexpr double measuredForSpeedS = 5;
constexpr int repeatsForRecurrence = 2;
constexpr double longestForRecurrenceS = 600;

Case suspectOf(const CaseContext& context, std::string_view cause)
{
    auto suspect = context.result->settings;
    suspect.findsLargestBatch = suspect.isProfiled = false;
    const bool recurs = isTestedByRecurrence(cause);
    suspect.repeats = recurs ? repeatsForRecurrence : 1;
    double durationS = recurs ? longestForRecurrenceS : measuredForSpeedS;
    if (const auto& phases = context.result->phases; suspect.isCommand() && phases.size() > 1) {
        durationS += std::ceil(2 * phases[1].durationMs / 1000); // A command's duration holds its start-up.
    }
    suspect.durationS = std::min(suspect.durationS, durationS);
    return suspect;
}

} // namespace

std::optional<Plan> pairedTest(const CaseContext& context, std::string_view cause,
                               const std::function<void(Case&, Case&)>& change)
{
    if (context.result == nullptr || context.recording.import) {
        return std::nullopt;
    }
    Plan plan{.cases = std::vector(2, suspectOf(context, cause)), .testedCause = std::string(cause)};
    change(plan.cases[0], plan.cases[1]);
    if (!isTestedByRecurrence(cause)) {
        // Means, since uneven steps can leave the median where it was.
        const double gain = findingType(cause).leastGain;
        plan.pairing = {.marginPercent = 100 * (std::max(gain, 1 / gain) - 1),
                        .gatePercent = 100 * ((1 / gain) - 1),
                        .comparesMeans = true};
    }
    try {
        for (auto& benchmark : plan.cases) {
            benchmark.id = benchmark.derivedId();
        }
        plan.validate();
    } catch (const Failure&) {
        return std::nullopt; // The change is none, or not one that this workload allows.
    }
    return plan;
}

std::optional<Plan> testWithLessMemory(const StepInterval& interval, std::string_view cause)
{
    constexpr double hoardedRatio = 1.5;
    const double reservedMib = interval.mean(Metric::CaseGpuMemory).value_or(0);
    const bool hoards =
        cause == cause::memoryPressure && interval.context.recording.board.isJetson &&
        reservedMib > hoardedRatio * interval.level(Metric::CaseGpuAllocated).value_or(Level{.high = reservedMib}).high;
    return pairedTest(interval.context, cause, [&](Case&, Case& changed) {
        if (hoards) {
            changed.options["gpu_memory_mib"] = std::floor(std::min<double>(0.75 * reservedMib, limits::gpuMemoryMib));
        } else {
            changed.batch /= 2;
        }
    });
}

std::optional<Plan> testInMode(const CaseContext& context, std::string_view cause,
                               const std::optional<std::string>& mode)
{
    if (!mode) {
        return std::nullopt;
    }
    return pairedTest(context, cause, [&](Case& suspect, Case& changed) {
        suspect.powerMode = context.result->facts.powerMode;
        changed.powerMode = mode;
    });
}

bool isTestedByRecurrence(std::string_view cause)
{
    return findingType(cause).test == FindingType::Test::Recurrence;
}

void requireKnownTest(const Plan& plan)
{
    std::vector<std::string> ids;
    for (const auto* type : findingTypes()) {
        if (type->test != FindingType::Test::None) {
            ids.emplace_back(type->id);
        }
    }
    if (plan.testedCause && std::ranges::count(ids, *plan.testedCause) == 0) {
        throw badInput({.what = "\"test\" must be " + listInWords(ids, "or") + "."});
    }
}

void requireRootFor(const Plan& test, bool allowsRoot)
{
    const auto changesBoard = [&](const Case& each) { return !each.needsSameBoardAs(test.cases[0]); };
    if (!allowsRoot && std::ranges::any_of(test.cases, changesBoard)) {
        throw badInput({.what = "This test changes the board's clocks or power mode, and then restores them.",
                        .because = "That needs root.",
                        .remedy = "Allow root under Options, or add --sudo."});
    }
}

std::string describeTest(const Plan& test)
{
    std::vector<std::string> labels;
    std::vector<std::string> workloads;
    for (const auto& benchmark : test.cases) {
        labels.push_back(inQuotes(test.caseLabel(labels.size())));
        if (std::ranges::count(workloads, workloadInFull(benchmark)) == 0) {
            workloads.push_back(workloadInFull(benchmark));
        }
    }
    return "Runs " + listInWords(labels) + " alternately, " +
           (test.pairing ? "until the result is clear" : "for " + std::to_string(test.cases[0].repeats) + " rounds") +
           ": " + joinNonEmpty(workloads, "; ");
}

} // namespace jetbench
