#include "shared/findings/rules.h"

namespace jetbench::rules {
namespace {

// In percent of one core.
constexpr double leastRisePercent = 40;
constexpr double leastSteadyPercent = 30;
constexpr double leastWaitPercent = 15;
constexpr double leastProcessPercent = 25;

bool hasBusyProcess(const Stretch& stretch)
{
    const auto processes = stretch.otherProcesses();
    return !processes.empty() && processes.front().cpuPercent >= leastProcessPercent;
}

/// The kernel's work to free memory is part of a lack of memory, and nobody can end it.
bool isFreeingMemory(const Stretch& stretch)
{
    const auto processes = stretch.otherProcesses();
    return !processes.empty() && processes.front().cpuPercent >= leastProcessPercent / 2 &&
           (processes.front().name.starts_with("kswapd") || processes.front().name.starts_with("kcompactd"));
}

bool sharesTheCpu(const Stretch& stretch)
{
    using enum Sense;
    if (isFreeingMemory(stretch)) {
        return false;
    }
    if (stretch.isSlow()) {
        // Load that no process owns and that keeps no thread waiting is a virtual machine's host.
        const auto usual = stretch.scene.usual(OtherCpu);
        return usual && stretch.mean(OtherCpu) >= usual->high + leastRisePercent &&
               (stretch.shows(CaseWait, leastWaitPercent) || hasBusyProcess(stretch));
    }
    // A neighbour on a core that the case does not need costs it nothing.
    return stretch.shows(OtherCpu, leastSteadyPercent) &&
           (stretch.scene.sensed.has(CaseWait) ? stretch.shows(CaseWait, leastWaitPercent)
                                               : stretch.shows(CpuLoad, 95) && hasBusyProcess(stretch));
}

std::vector<ProcessUse> gpuUsers(const Stretch& stretch)
{
    auto processes = stretch.otherProcesses();
    std::erase_if(processes,
                  [](const ProcessUse& process) { return !(process.gpuKib > 0) || process.cpuPercent < 3.0; });
    return processes;
}

/// The share of the GPU that was taken before the case began, at the case's clock.
double idleGpuShare(const Stretch& stretch)
{
    const double clockMhz = stretch.mean(Sense::GpuClock).value_or(0);
    const double idleMhz = stretch.scene.idle(Sense::GpuClock).value_or(Level{clockMhz}).mean;
    return stretch.scene.idle(Sense::GpuLoad).value_or(Level()).mean / 100 *
           (idleMhz < clockMhz ? idleMhz / clockMhz : 1);
}

bool sharesTheGpu(const Stretch& stretch)
{
    using enum Sense;
    if (!stretch.isSlow()) {
        return stretch.kind == Stretch::Kind::Steady && stretch.usesGpu() && idleGpuShare(stretch) >= 0.15;
    }
    const auto riseOf = [&](Sense sense) {
        const auto usual = stretch.scene.usual(sense);
        return usual ? stretch.mean(sense).value_or(usual->mean) - usual->mean : 0;
    };
    // The GPU did at least as much, and fewer steps came of it.
    return stretch.usesGpu() && stretch.ratio(GpuLoad) >= 0.95 && stretch.ratio(GpuClock).value_or(1) >= 0.95 &&
           (riseOf(GpuMemory) - riseOf(CaseGpuMemory) >= 50 || (riseOf(GpuLoad) >= 10 && !gpuUsers(stretch).empty()));
}

bool fits(const Stretch& stretch)
{
    return stretch.scene.result != nullptr && (sharesTheCpu(stretch) || sharesTheGpu(stretch));
}

Finding onTheGpu(const Stretch& stretch)
{
    const auto users = gpuUsers(stretch);
    const auto name = users.empty() ? "another process" : inQuotes(users.front().name);
    Finding finding{.id = cause::otherLoad,
                    .summary = stretch.during(name + " was using the GPU too"),
                    .evidence = stretch.figures({Sense::GpuLoad, Sense::GpuMemory, Sense::GpuClock}),
                    .remedy = "End " + name + ", and run again."};
    if (users.empty()) {
        finding.remedy += stretch.scene.recording.board.isJetson ? " With root allowed, JetBench can name it."
                                                                 : " nvidia-smi lists it.";
    }
    if (!stretch.isSlow()) {
        finding.evidence.push_back("GPU load before the first case: " +
                                   figureOf(Sense::GpuLoad, stretch.scene.idle(Sense::GpuLoad).value_or(Level()).mean) +
                                   '.');
        finding.costS = totalS(stretch.ranges) * idleGpuShare(stretch);
    }
    return finding;
}

Finding describe(const Stretch& stretch)
{
    using enum Sense;
    if (!sharesTheCpu(stretch) && sharesTheGpu(stretch)) {
        return onTheGpu(stretch);
    }
    const auto processes = stretch.otherProcesses();
    const bool isNamed = !processes.empty() && processes.front().cpuPercent >= leastProcessPercent / 2;
    const auto name = isNamed ? inQuotes(processes.front().name) : "short-lived processes";
    Finding finding{.id = cause::otherLoad,
                    .summary = stretch.during(name + " took CPU time from the case"),
                    .evidence = stretch.figures({OtherCpu, CaseCpu, CaseWait}),
                    .remedy = "End " + name + ", or give it and the case separate cores with taskset."};
    finding.evidence.emplace_back("100% is one core.");
    if (const double waitPercent = stretch.mean(CaseWait).value_or(0); waitPercent > 0) {
        finding.costS = totalS(stretch.ranges) * waitPercent / (waitPercent + stretch.mean(CaseCpu).value_or(100));
    }
    return finding;
}

} // namespace

const SensorRule otherLoad{fits, describe};

} // namespace jetbench::rules
