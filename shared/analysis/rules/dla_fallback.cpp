#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

constexpr auto replaceTheLayers =
    "Replace those layers, or cut the network before them. trtexec --verbose lists them. Use INT8, in which the DLA is "
    "fastest. For the lowest latency, leave out --useDLACore: the DLA saves power, not time.";

/// From a program other than trtexec, which gives no count.
std::optional<Finding> findDlaWarning(const StepInterval& whole)
{
    if (!whole.context.hasMessage(message::dlaFallback)) {
        return std::nullopt;
    }
    return Finding{.id = cause::dlaFallback,
                   .summary = "Layers fell back from the DLA to the GPU.",
                   .evidence = {"TensorRT printed a warning about it."},
                   .remedy = replaceTheLayers};
}

std::optional<Finding> findDlaFallback(const StepInterval& whole)
{
    constexpr int mostHarmless = 2; // Nearly every network ends in a layer or two that the DLA lacks.
    const auto& result = *whole.context.result;
    const int onGpu = result.facts.layersFallenBack.value_or(0);
    if (result.settings.target.device != Device::Dla || onGpu == 0) {
        return result.settings.isCommand() ? findDlaWarning(whole) : std::nullopt;
    }
    const auto onDla = result.facts.layersOnTarget;
    return Finding{
        .id = cause::dlaFallback,
        .confidence = onGpu > mostHarmless || onDla == 0 ? Confidence::Certain : Confidence::Possible,
        .summary = std::to_string(onGpu) + (onGpu > 1 ? " layers" : " layer") + " fell back from the DLA to the GPU.",
        .evidence =
            {onDla ? "Parts on the DLA: " + std::to_string(*onDla) + '.' : "",
             result.latencyMs.p50 ? stepTimeOf(result) : "",
             "Each switch between the DLA and the GPU converts the tensors, and makes one device wait for the other."},
        .remedy = replaceTheLayers};
}

} // namespace

constexpr FindingType dlaFallback{.id = cause::dlaFallback,
                                  .title = "Layers fell back from the DLA",
                                  .isFatal = true,
                                  .findInCase = findDlaFallback,
                                  .findInSensors = findDlaWarning};

} // namespace jetbench::rules
