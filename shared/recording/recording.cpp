#include "shared/recording/recording.h"

#include "shared/base/text.h"

#include <cmath>
#include <numeric>

namespace jetbench {

std::size_t CaseRun::firstMeasuredStep() const
{
    const auto measured = std::ranges::find(phases, phase::measured, &PhaseSpan::name);
    return measured == phases.end() ? stepsMs.size() : measured->firstStep;
}

const Channel* Recording::findChannel(std::string_view name) const
{
    const auto found =
        std::ranges::find_if(channels, [name](const auto& channel) { return channel.declaration.name == name; });
    return found == channels.end() ? nullptr : &*found;
}

std::optional<double> Recording::meanOf(std::string_view channel, TimeRange range, std::size_t leastSamples) const
{
    const auto* found = findChannel(channel);
    if (found == nullptr) {
        return std::nullopt;
    }
    const auto samples = series(*found);
    double sum = 0;
    std::size_t count = 0;
    for (auto index = samples.firstAtOrAfter(range.startS);
         index < samples.size() && samples.timesS[index] <= range.endS; ++index) {
        if (const float value = samples.trace.values()[index]; !std::isnan(value)) {
            sum += value;
            ++count;
        }
    }
    return count >= leastSamples ? std::optional(sum / static_cast<double>(count)) : std::nullopt;
}

std::span<const ProcessUse> Recording::processesAt(double timeS) const
{
    const auto samples = processSamples.values();
    if (samples.empty()) {
        return {};
    }
    return std::ranges::lower_bound(samples.first(samples.size() - 1), timeS, {}, &ProcessSample::timeS)
        ->record->processes;
}

bool Recording::hasFrames(const CaseRun& run) const
{
    constexpr std::size_t leastSteps = 3;
    constexpr double mostOverlap = 50;
    const auto first = run.firstMeasuredStep();
    const auto count = run.stepGapsMs.size();
    if (import || run.facts.timing == averagedTiming || count < first + leastSteps) {
        return false;
    }
    const double meanGapMs =
        1000 * (run.stepsMs.timesS[count - 1] - run.stepsMs.timesS[first]) / static_cast<double>(count - first - 1);
    return mostOverlap * meanGapMs > run.stepsMs.trace.extent(first, count).value_or(Extent()).min;
}

std::string Recording::boardLabel() const
{
    return board.model.value_or(workstation.boardName.value_or("Unknown board"));
}

std::string Recording::dateLabel() const
{
    auto date = workstation.date.value_or("").substr(0, std::string_view("2026-12-25T17:07").size());
    std::ranges::replace(date, 'T', ' ');
    return date;
}

std::string Recording::provenance() const
{
    std::vector<std::string> runtimes{pytorch ? "PyTorch " + pytorch->version : ""};
    for (const auto& run : runs) {
        if (const auto name = run.facts.runtime.value_or(""); std::ranges::count(runtimes, name) == 0) {
            runtimes.push_back(name);
        }
    }
    const bool setsMode =
        std::ranges::any_of(plan().cases, [](const Case& benchmark) { return benchmark.powerMode.has_value(); });
    return joinNonEmpty({label.name.empty() ? "" : workloadTitle(), boardLabel(),
                         board.isJetson ? "" : board.gpu.value_or(""), board.l4t ? "L4T " + *board.l4t : "",
                         board.powerMode && !setsMode ? board.powerMode->name : "", joinNonEmpty(runtimes, " · "),
                         header.container ? "in " + *header.container : "",
                         header.sysroot ? "sensors read from " + *header.sysroot : "", dateLabel()},
                        " · ");
}

double Recording::subjectStartS() const
{
    const auto build = std::ranges::find(stages, "build", [](const StageSpan& span) { return span.record.stage; });
    return build == stages.end() || build + 1 == stages.end() ? 0 : build->range.endS;
}

std::string Recording::activity() const
{
    const bool isInStage = !stages.empty() && (runs.empty() || stages.back().range.startS > runs.back().range.startS);
    if (isInStage) {
        return stages.back().record.text;
    }
    if (runs.empty()) {
        return "Starting";
    }
    const auto& run = runs.back();
    if (!pairings.empty()) {
        const auto& paired = pairings.back();
        const auto ratio = paired.pairing.cases.size() == 2 && !plan().search ? paired.ratio(0, 1) : Ratio();
        return (plan().search ? "Paired run of the best settings, round " : "Paired run, round ") +
               std::to_string(paired.rounds.size() + 1) + (ratio.isBounded() ? ": " + ratio.text() : "");
    }
    if (plan().search || plan().isPaired()) {
        return "Trying " + plan().caseLabel(run.caseIndex);
    }
    const int runCount = std::accumulate(plan().cases.begin(), plan().cases.end(), 0,
                                         [](int sum, const Case& benchmark) { return sum + benchmark.repeats; });
    return plan().caseLabel(run.caseIndex) + " (" + std::to_string(runs.size()) + " of " + std::to_string(runCount) +
           "): " + (run.phases.empty() ? "Starting" : phaseLabel(run.phases.back().name));
}

std::string phaseLabel(std::string_view name)
{
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 21> labels{{
        {"export", "ONNX export"},
        {"engine", "Building the engine"},
        {"search", "Batch search"},
        {"outputs", "Comparing outputs"},
        {"accuracy", "Evaluating the data"},
        {"fetch", "Downloading"},
        {"profile", "Profiling"},
        {"roofline", "Roofline"},
        {"start-up", "Start-up"},
        {"running", "Running"},
        {idleStage, "Idle"},
        {"control", "Setting the board"},
        {"prepare", "Preparing"},
        {"build", "Building the runner"},
        {phase::processStart, "Process start"},
        {phase::libraryLoad, "Library load"},
        {"device-init", "Device start"},
        {"model-load", "Model load"},
        {phase::firstStep, "First step"},
        {"warm-up", "Warm-up"},
        {phase::measured, "Measuring"},
    }};
    const auto* found = std::ranges::find(labels, name, [](const auto& entry) { return entry.first; });
    return std::string(found == labels.end() ? name : found->second);
}

} // namespace jetbench
