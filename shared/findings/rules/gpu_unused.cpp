#include "shared/findings/paired_test.h"
#include "shared/findings/rules.h"
#include "shared/plan/comparison.h"

namespace jetbench::rules {

std::optional<Finding> gpuUnused(const Stretch& whole)
{
    constexpr double leastWorkS = 2;
    constexpr double shortestVisibleStepMs = 5; // The load sensor misses the kernels of a smaller network.

    const auto& scene = whole.scene;
    const auto& result = *scene.result;
    const bool isCommand = result.settings.isCommand();
    const bool shouldShow = isCommand || (whole.usesGpu() && result.latencyMs.p50 >= shortestVisibleStepMs);
    const auto loadPercent = shouldShow ? whole.mean(Sense::GpuLoad) : std::nullopt;
    const double idlePercent = scene.idle(Sense::GpuLoad).value_or(Level()).mean;
    // Steps that are few and far between raise the load by little.
    const double steppingShare =
        static_cast<double>(result.steps) * result.latencyMs.mean.value_or(0) / 1000 / totalS(whole.ranges);
    const double leastRisePercent = steppingShare > 0 ? std::clamp(25 * steppingShare, 0.3, 2.0) : 0.3;
    // Beside a busy neighbour there is no telling whose load it is.
    if (!loadPercent || *loadPercent >= std::min(idlePercent, 10.0) + leastRisePercent ||
        totalS(whole.ranges) < leastWorkS || whole.mean(Sense::CaseCpu) < 50.0 ||
        (result.profile && !result.profile->kernels.empty())) {
        return std::nullopt;
    }
    Finding finding{.id = cause::gpuUnused,
                    .summary = "The GPU stayed idle while the case computed on the CPU.",
                    .evidence = {"GPU load: " + figureOf(Sense::GpuLoad, *loadPercent) + ", and " +
                                     figureOf(Sense::GpuLoad, idlePercent) + " at idle.",
                                 whole.figures({Sense::CaseCpu}).at(0)},
                    .remedy = "Move the model and its inputs to the GPU, and see that nothing moves them back. "
                              "jetbench check shows whether this board's PyTorch can use it."};
    if (!isCommand) {
        finding.test = pairedTest(scene, finding.id, [](Case& suspect, Case& changed) {
            suspect.isProfiled = true;
            changed.target = cpuFp32;
            changed.tuning = changed.tuning.withoutGpuSettings();
        });
    }
    return finding;
}

} // namespace jetbench::rules
