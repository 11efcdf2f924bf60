#include "shared/analysis/findings/paired_test.h"
#include "shared/analysis/rules/rule.h"
#include "shared/protocol/plan/language_model.h"

namespace jetbench::rules {
namespace {

constexpr double lastMomentsS = 2;

/// A slow board takes seconds to free the memory of a process that it has killed, and the case lasts until then.
std::optional<Level> ramBeforeTheEnd(const CaseContext& context, const CaseRun& run)
{
    constexpr double longestFreeingS = 5;
    return context.metrics[Metric::RamAvailable].over(Ranges{{run.range.endS - longestFreeingS, run.range.endS}});
}

bool ranOutOfMemory(const CaseContext& context, const CaseRun& run)
{
    constexpr double scarceMib = 200;
    const auto end = run.end.value_or(CaseEndRecord());
    const auto problem = end.problem.value_or(Problem());
    if (end.status != status::failed || problem.code == failure_code::outOfMemory || end.oomKills > 0) {
        return end.status == status::failed;
    }
    // A kill that the kernel did not count: an old kernel's, or a daemon's such as earlyoom. People kill too.
    const auto available = ramBeforeTheEnd(context, run);
    return problem.code == failure_code::killed && available && available->low < scarceMib;
}

/// When RAM was last full before a large part of it came free at once, as it does when the kernel kills a process.
std::optional<double> momentOfKill(const Series& ramPercent)
{
    constexpr std::size_t samplesToFree = 3;
    const auto values = ramPercent.trace.values();
    for (auto index = values.size(); index-- > 1;) {
        if (values[index - 1] >= 96 &&
            values[std::min(index - 1 + samplesToFree, values.size() - 1)] <= values[index - 1] - 30) {
            return ramPercent.timesS[index - 1];
        }
    }
    return std::nullopt;
}

std::optional<Finding> findOutOfMemoryInLog(const StepInterval& whole)
{
    const auto& context = whole.context;
    Finding finding{.id = cause::outOfMemory,
                    .evidence = whole.figures({Metric::RamUse, Metric::SwapUse}),
                    .remedy = useLessMemory};
    constexpr auto askTheKernel = "To confirm it, check the kernel log: sudo dmesg | grep -i 'killed process'";
    if (context.hasMessage(message::outOfMemory)) {
        finding.confidence = Confidence::Certain;
        finding.summary = "The log says that memory ran out.";
    } else if (context.hasMessage(message::killed)) {
        finding.summary = "The shell says \"Killed\", which nearly always means that the kernel killed the program "
                          "because memory ran out.";
        finding.evidence.emplace_back(askTheKernel);
    } else if (const auto timeS = momentOfKill(context.metrics[Metric::RamUse].series)) {
        finding.summary = "RAM was full at " + formatNumber(*timeS) +
                          " s, and then much of it was freed at once. The kernel has probably killed a program.";
        finding.evidence = {askTheKernel};
        finding.intervals = {
            {std::max(*timeS - lastMomentsS, 0.0), std::min(*timeS + lastMomentsS, context.recording.durationS)}};
    } else {
        return std::nullopt;
    }
    return finding;
}

std::optional<Finding> findOutOfMemory(const StepInterval& whole)
{
    const auto& context = whole.context;
    const auto runs = context.runs();
    if (runs.empty() || !ranOutOfMemory(context, *runs.back())) {
        return context.recording.import ? findOutOfMemoryInLog(whole) : std::nullopt;
    }
    const auto& run = *runs.back();
    const auto end = run.end.value_or(CaseEndRecord());
    const auto problem = end.problem.value_or(Problem());
    const StepInterval last{context,
                            StepInterval::Kind::Unmeasured,
                            {{std::max(run.range.startS, run.range.endS - lastMomentsS), run.range.endS}}};
    Finding finding{.id = cause::outOfMemory,
                    .confidence = Confidence::Certain,
                    .summary = "The case ran out of memory",
                    .evidence = {problem.code == failure_code::outOfMemory ? problem.because : ""},
                    .remedy = useLessMemory,
                    .intervals = last.ranges,
                    .test = testWithLessMemory(last, cause::outOfMemory)};
    if (end.oomKills > 0) {
        finding.evidence.emplace_back("The kernel's out-of-memory killer ended a process.");
    }
    if (end.peakRssKib) {
        finding.evidence.push_back("The case had grown to " + std::to_string(*end.peakRssKib / 1024) + " MiB of RAM.");
    }
    const auto available = ramBeforeTheEnd(context, run);
    if (available) {
        finding.evidence.push_back("RAM available at the end: " + figureOf(Metric::RamAvailable, available->low) + '.');
    }
    finding.evidence.push_back(memoryHolders(context.recording, last.ranges[0].startS));
    const auto limitMib = last.mean(Metric::CaseRamLimit);
    if (const auto capMib = context.result->settings.option<double>("gpu_memory_mib"); capMib && !(end.oomKills > 0)) {
        finding.summary += " under its GPU cap of " + formatFixed(*capMib, 0) + " MiB";
        finding.remedy = "Raise the cap, or use a smaller batch.";
    } else if (limitMib && available && available->low > 0.1 * *limitMib && end.oomKills > 0) {
        finding.summary += " at its own limit of " + figureOf(Metric::CaseRamLimit, *limitMib);
        finding.remedy =
            "Raise the limit of the container or service (docker run --memory, MemoryMax), or use a smaller batch.";
    } else if (const auto& server = context.result->facts.server) {
        finding.evidence.push_back(server->fit ? fitSentence(*server->fit) : "");
        finding.remedy = useLessModelMemory;
    } else if (context.recording.board.isJetson) {
        finding.remedy +=
            " The CPU and the GPU share the same RAM, and the GPU cannot use swap. FP16 and TensorRT need less memory.";
    }
    finding.summary += run.phases.empty() ? "." : ", " + formatNumber(run.range.lengthS()) + " s after it began.";
    return finding;
}

} // namespace

constexpr FindingType outOfMemory{
    .id = cause::outOfMemory,
    .title = "Out of memory",
    .isFatal = true,
    .test = FindingType::Test::Recurrence,
    .followsFrom = {cause::pageCache},
    .findInCase = findOutOfMemory,
    .findInSensors = findOutOfMemoryInLog,
    .whyUnchecked = [](const Coverage& has) { return firstReason({{has.cases.empty(), noCase}}); }};

} // namespace jetbench::rules
