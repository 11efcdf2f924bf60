#include "shared/analysis/findings/gpu_overhead.h"

#include "shared/protocol/plan/run_request.h"

namespace jetbench {

GpuOverhead::GpuOverhead(const StepInterval& whole)
{
    const auto& result = *whole.context.result;
    const double stepMs = result.latencyMs.p50.value_or(1);
    if (result.copyMs) {
        copyShare = std::min(*result.copyMs / stepMs, 1.0);
    }
    double kernelsMs = 0;
    for (const auto& kernel : result.profile ? result.profile->kernels : std::vector<ProfileEntry>()) {
        kernelsMs += kernel.name.starts_with("Memcpy") ? 0 : kernel.stepMs;
    }
    isFromKernels = kernelsMs > 0;
    if (const auto loadPercent = whole.mean(Metric::GpuLoad); isFromKernels || loadPercent) {
        const double busyShare = isFromKernels ? kernelsMs / stepMs : loadPercent.value_or(0) / 100;
        launchShare = std::max(1 - busyShare - copyShare.value_or(0), 0.0);
    }
}

std::vector<std::string> GpuOverhead::lines() const
{
    return {copyShare ? "Copying takes " + percentText(*copyShare) + " of a step." : "",
            launchShare ? "The GPU waits for kernel launches for " + percentText(*launchShare) +
                              " of a step, estimated from its " + (isFromKernels ? "kernels' times." : "load.")
                        : ""};
}

const CaseResult* cpuControlOf(const std::vector<CaseResult>& cases, const CaseResult& onGpu)
{
    const auto control = std::ranges::find_if(cases, [&](const CaseResult& other) {
        return other.isComparable() && other.settings.target == cpuFp32 &&
               other.settings.differsOnlyInTarget(onGpu.settings);
    });
    return control == cases.end() ? nullptr : &*control;
}

std::string crossoverOf(const std::vector<CaseResult>& cases, const CaseResult& onGpu)
{
    std::map<int, bool> gpuWinsByBatch;
    for (const auto& other : cases) {
        auto atSameBatch = other.settings;
        atSameBatch.batch = onGpu.settings.batch;
        const bool isOnCurve = other.isComparable() && atSameBatch.target == onGpu.settings.target &&
                               atSameBatch.differsOnlyInTarget(onGpu.settings);
        if (const auto* onCpu = isOnCurve ? cpuControlOf(cases, other) : nullptr) {
            gpuWinsByBatch[other.settings.batch] |= other.latencyMs.p50 < onCpu->latencyMs.p50;
        }
    }
    if (gpuWinsByBatch.size() < 2) {
        return {};
    }
    const auto lastLoss =
        std::ranges::find_if(gpuWinsByBatch.rbegin(), gpuWinsByBatch.rend(), [](auto entry) { return !entry.second; });
    if (lastLoss == gpuWinsByBatch.rend()) {
        return "The GPU is faster at every batch size from " + std::to_string(gpuWinsByBatch.begin()->first) +
               " upwards.";
    }
    if (lastLoss == gpuWinsByBatch.rbegin()) {
        return "The CPU is still faster at batch " + std::to_string(lastLoss->first) + ", the largest measured.";
    }
    return "The GPU becomes faster than the CPU between batch " + std::to_string(lastLoss->first) + " and " +
           std::to_string(lastLoss.base()->first) + '.';
}

} // namespace jetbench
