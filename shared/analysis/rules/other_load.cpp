#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

// In percent of one core.
constexpr double leastRisePercent = 40;
constexpr double leastSteadyPercent = 30;
constexpr double leastWaitPercent = 15;
constexpr double leastProcessPercent = 25;

bool hasBusyProcess(const StepInterval& interval)
{
    const auto processes = interval.otherProcesses();
    return !processes.empty() && processes.front().cpuPercent >= leastProcessPercent;
}

/// The kernel's work to free memory is part of a lack of memory, and nobody can end it.
bool isFreeingMemory(const StepInterval& interval)
{
    const auto processes = interval.otherProcesses();
    return !processes.empty() && processes.front().cpuPercent >= leastProcessPercent / 2 &&
           (processes.front().name.starts_with("kswapd") || processes.front().name.starts_with("kcompactd"));
}

bool sharesTheCpu(const StepInterval& interval)
{
    using enum Metric;
    if (isFreeingMemory(interval)) {
        return false;
    }
    if (interval.isSlow()) {
        // Load that no process owns and that keeps no thread waiting is a virtual machine's host.
        const auto usual = interval.context.usual(OtherCpu);
        return usual && interval.mean(OtherCpu) >= usual->high + leastRisePercent &&
               (interval.shows(CaseWait, leastWaitPercent) || hasBusyProcess(interval));
    }
    // A neighbour on a core that the case does not need costs it nothing.
    return interval.shows(OtherCpu, leastSteadyPercent) &&
           (interval.context.metrics.has(CaseWait) ? interval.shows(CaseWait, leastWaitPercent)
                                                   : interval.shows(CpuLoad, 95) && hasBusyProcess(interval));
}

std::vector<OtherProcess> gpuUsers(const StepInterval& interval)
{
    auto processes = interval.otherProcesses();
    std::erase_if(processes,
                  [](const ProcessUse& process) { return !(process.gpuKib > 0) || process.cpuPercent < 3.0; });
    return processes;
}

/// The share of the GPU that was taken before the case began, at the case's clock.
double idleGpuShare(const StepInterval& interval)
{
    const double clockMhz = interval.mean(Metric::GpuClock).value_or(0);
    const double idleMhz = interval.context.idle(Metric::GpuClock).value_or(Level{clockMhz}).mean;
    return interval.context.idle(Metric::GpuLoad).value_or(Level()).mean / 100 *
           (idleMhz < clockMhz ? idleMhz / clockMhz : 1);
}

bool sharesTheGpu(const StepInterval& interval)
{
    using enum Metric;
    if (!interval.isSlow()) {
        // A command that adds nothing to the GPU's load is not waiting for it.
        const auto* result = interval.context.result;
        const double leastPercent = std::min((100 * idleGpuShare(interval)) + 2, 85.0);
        const bool addsLoad =
            result == nullptr || !result->settings.isCommand() || interval.mean(GpuLoad) >= leastPercent;
        return interval.kind == StepInterval::Kind::Steady && interval.usesGpu() && idleGpuShare(interval) >= 0.15 &&
               addsLoad;
    }
    const auto riseOf = [&](Metric metric) {
        const auto usual = interval.context.usual(metric);
        return usual ? interval.mean(metric).value_or(usual->mean) - usual->mean : 0;
    };
    // The GPU did at least as much, and fewer steps came of it.
    return interval.usesGpu() && interval.ratio(GpuLoad) >= 0.95 && interval.ratio(GpuClock).value_or(1) >= 0.95 &&
           (riseOf(GpuMemory) - riseOf(CaseGpuMemory) >= 50 || (riseOf(GpuLoad) >= 10 && !gpuUsers(interval).empty()));
}

bool fitsOtherLoad(const StepInterval& interval)
{
    return interval.context.result != nullptr && (sharesTheCpu(interval) || sharesTheGpu(interval));
}

Finding onTheGpu(const StepInterval& interval)
{
    const auto users = gpuUsers(interval);
    const auto name = users.empty() ? "another process" : users.front().label();
    Finding finding{.id = cause::otherLoad,
                    .summary = interval.during(name + " was using the GPU too"),
                    .evidence = interval.figures({Metric::GpuLoad, Metric::GpuMemory, Metric::GpuClock}),
                    .remedy = "Stop " + name + ", and run again."};
    if (users.empty()) {
        finding.remedy += interval.context.recording.board.isJetson
                              ? " Allow root, and JetBench can show which process it is."
                              : " nvidia-smi lists it.";
    }
    if (!interval.isSlow()) {
        finding.evidence.push_back(
            "GPU load before the first case: " +
            figureOf(Metric::GpuLoad, interval.context.idle(Metric::GpuLoad).value_or(Level()).mean) + '.');
        finding.costS = totalS(interval.ranges) * idleGpuShare(interval);
    }
    return finding;
}

Finding describeOtherLoad(const StepInterval& interval)
{
    using enum Metric;
    if (!sharesTheCpu(interval) && sharesTheGpu(interval)) {
        return onTheGpu(interval);
    }
    const auto processes = interval.otherProcesses();
    const bool isNamed = !processes.empty() && processes.front().cpuPercent >= leastProcessPercent / 2;
    const auto name = isNamed ? processes.front().label() : "short-lived processes";
    Finding finding{
        .id = cause::otherLoad,
        .summary = interval.during(name + " took CPU time from the case"),
        .evidence = interval.figures({OtherCpu, CaseCpu, CaseWait}),
        .remedy = isNamed ? "Stop " + name + ", or use taskset to run it and the case on separate cores."
                          : "Look for a build, a script or a service that keeps starting processes, and stop it."};
    finding.evidence.emplace_back("100% is one core.");
    if (const double waitPercent = interval.mean(CaseWait).value_or(0); waitPercent > 0) {
        finding.costS = totalS(interval.ranges) * waitPercent / (waitPercent + interval.mean(CaseCpu).value_or(100));
    }
    return finding;
}

/// Also for cases that are too short for the rule above, or that are held up only now and then.
std::optional<Finding> findWaitForOthers(const StepInterval& whole)
{
    using enum Metric;
    const auto& latency = whole.context.result->latencyMs;
    const double waitPercent = whole.mean(CaseWait).value_or(0);
    const bool hasLongTail = latency.p99 >= 2 * latency.p50.value_or(0) && waitPercent >= 3 && hasBusyProcess(whole);
    if (whole.kind != StepInterval::Kind::Steady || isFreeingMemory(whole) ||
        !(whole.mean(OtherCpu) >= leastSteadyPercent) || (waitPercent < 2 * leastWaitPercent && !hasLongTail)) {
        return std::nullopt;
    }
    auto finding = describeOtherLoad(whole);
    finding.confidence = likelyIf(waitPercent >= leastWaitPercent);
    if (hasLongTail) {
        finding.evidence.insert(finding.evidence.begin(), "One step in a hundred takes " +
                                                              formatNumber(latency.p99.value_or(0)) +
                                                              " ms or more, while the median is " +
                                                              formatNumber(latency.p50.value_or(0)) + " ms.");
    }
    return finding;
}

} // namespace

constexpr FindingType otherLoad{
    .id = cause::otherLoad,
    .title = "Other load",
    .makesStepsUneven = true,
    .fits = fitsOtherLoad,
    .describe = describeOtherLoad,
    .findInCase = findWaitForOthers,
    .whyUnchecked = [](const Coverage& has) {
        return firstReason({{has.cases.empty(), noCase},
                            {!has.metrics.has(Metric::OtherCpu), "the case's share of the CPU is not recorded"}});
    }};

} // namespace jetbench::rules
