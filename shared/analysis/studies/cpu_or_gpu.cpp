#include "shared/analysis/findings/gpu_overhead.h"
#include "shared/analysis/studies/study_run.h"
#include "shared/stats/verdict.h"

namespace jetbench {
namespace {

std::string race(const CaseResult& onCpu, const CaseResult& onGpu)
{
    const double ratio = onGpu.latencyMs.p50.value_or(1) / onCpu.latencyMs.p50.value_or(1);
    std::string outcome = "CPU and GPU are about equally fast";
    if (isClearlyFaster(onCpu, onGpu)) {
        outcome = "the CPU is " + formatNumber(ratio) + "× as fast as the GPU";
    } else if (isClearlyFaster(onGpu, onCpu)) {
        outcome = "the GPU is " + formatNumber(1 / ratio) + "× as fast as the CPU";
    }
    return "On " + onGpu.settings.subject() + " at batch " + std::to_string(onGpu.settings.batch) + ", " + outcome +
           " (CPU " + stepText(onCpu) + ", GPU " + stepText(onGpu) + " per step).";
}

/// What can be said of a sweep on the CPU alone.
std::string fixedCostOnTheCpu(const StudyRun& run, const CaseResult& smallest)
{
    const auto* largest = &smallest;
    for (const auto& result : run.results.cases) {
        if (result.isComparable() && result.settings.target == cpuFp32 &&
            result.settings.model == smallest.settings.model && result.settings.batch > largest->settings.batch) {
            largest = &result;
        }
    }
    return "Only the CPU could be measured. There a step of " + smallest.settings.subject() + " takes " +
           stepText(smallest) + " at batch " + std::to_string(smallest.settings.batch) +
           (largest == &smallest
                ? ""
                : " and " + stepText(*largest) + " at batch " + std::to_string(largest->settings.batch)) +
           ". To be faster, a GPU must copy the batch and launch every operator in less time than that.";
}

} // namespace

void answerCpuOrGpu(StudyRun& run)
{
    const bool isTiny = run.subject() == "tiny-mlp";
    const std::string network = isTiny ? "the tiny network" : "the model";
    const auto* onCpu = run.measured(network + " on the CPU", cpuFp32, isModel(run.subject()));
    const auto* onGpu = run.measured(network + " on the GPU", gpuFp32, isModel(run.subject()));
    if (onCpu != nullptr && onGpu != nullptr) {
        run.answer(race(*onCpu, *onGpu));
        run.answer(isClearlyFaster(*onCpu, *onGpu) ? "A step is too little work to pay for its copies and launches."
                                                   : "");
        run.answer(crossoverOf(run.results.cases, *onGpu));
        run.add(GpuOverhead(run.stepsOf(*onGpu)).lines());
        const auto* pinned = run.measured(
            "pinned memory", gpuFp32, [](const Case& each) { return each.option<std::string>("copy") == "pinned"; });
        run.add({pinned != nullptr ? "With pinned memory a step takes " + stepText(*pinned) + '.' : ""});
    } else if (onCpu != nullptr) {
        run.answer(fixedCostOnTheCpu(run, *onCpu));
    }
    if (!isTiny) { // The user's own model has no control case.
        return;
    }
    const auto* controlOnGpu = run.measured("the control on the GPU", gpuFp32, isModel("resnet18"));
    if (const auto* control = run.measured("the control on the CPU", cpuFp32, isModel("resnet18"))) {
        run.add({controlOnGpu != nullptr ? race(*control, *controlOnGpu)
                                         : "The control, resnet18, takes " + stepText(*control) + " on the CPU."});
    }
}

} // namespace jetbench
