#include "shared/analysis/studies/study_run.h"

namespace jetbench {
namespace {

void tellOfKernels(StudyRun& run, const CaseResult& onGpu)
{
    constexpr std::size_t longestName = 80;
    if (!onGpu.profile || onGpu.profile->kernels.empty()) {
        const auto problem = onGpu.profile ? onGpu.profile->problem : std::nullopt;
        run.leaveOpen("the kernels' names", problem.value_or(Problem{"The profile pass did not run."}).text());
        return;
    }
    const auto& kernels = onGpu.profile->kernels;
    const auto longest = std::ranges::max(kernels, {}, &ProfileEntry::stepMs);
    run.add({"Different kernels in a step: " + std::to_string(kernels.size()) + ". The longest, at " +
             formatNumber(longest.stepMs) + " ms, is " + longest.name.substr(0, longestName) + '.'});
}

void tellOfLoad(StudyRun& run, const CaseResult& result)
{
    constexpr double leastActivityPercent = 5;
    const auto steps = run.stepsOf(result);
    const auto loadPercent = steps.mean(Metric::GpuLoad);
    const auto idlePercent = run.idle(Metric::GpuLoad);
    if (!loadPercent || !idlePercent) {
        return;
    }
    auto text = "During the " + result.settings.target.label() + " case the GPU's load is " +
                figureOf(Metric::GpuLoad, *loadPercent) + ", against " + figureOf(Metric::GpuLoad, *idlePercent) +
                " at idle.";
    if (result.settings.target == cpuFp32 && *loadPercent >= leastActivityPercent) {
        const auto others = steps.otherProcesses();
        const auto user = std::ranges::find_if(others, [](const ProcessUse& process) { return process.gpuKib > 0; });
        text += " That load does not come from the case, but from " +
                (user == others.end() ? "another program, such as the desktop."
                                      : "another program, such as " + inQuotes(user->name) + '.');
    }
    run.add({text});
}

} // namespace

void answerGpuUsed(StudyRun& run)
{
    const auto* planned = run.planned(gpuFp32);
    const auto* onCpu = run.measured("the CPU for comparison", cpuFp32);
    if (planned != nullptr && planned->status == status::unavailable) {
        run.answer("No. " + planned->problem.value_or(Problem()).text());
    } else if (const auto* onGpu = run.measured("the case on the GPU", gpuFp32)) {
        const auto* unused = run.results.findings.find(cause::gpuUnused);
        run.answer(unused != nullptr ? "It seems not. " + unused->summary
                                     : "Yes. " + onGpu->settings.subject() + " ran on it with finite results, at " +
                                           stepText(*onGpu) + " per step.");
        tellOfLoad(run, *onGpu);
        tellOfKernels(run, *onGpu);
        if (!run.idle(Metric::GpuLoad)) {
            run.leaveOpen("the GPU's load", "It is not recorded.");
        }
    }
    if (onCpu != nullptr) {
        run.add({"On the CPU a step takes " + stepText(*onCpu) + '.'});
        tellOfLoad(run, *onCpu);
    }
}

} // namespace jetbench
