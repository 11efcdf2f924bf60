#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

Finding withoutFastInt8(const char* evidence)
{
    return {.id = "int8-no-gain",
            .confidence = Confidence::Certain,
            .summary = "This GPU has no fast INT8, so TensorRT runs those layers in FP32 or FP16.",
            .evidence = {evidence},
            .remedy = "Use FP16, which is the fastest precision on this GPU: --fp16 for trtexec, or --on gpu-fp16."};
}

std::optional<Finding> findInt8Warning(const StepInterval& whole)
{
    return whole.context.hasMessage(message::noFastInt8)
               ? std::optional(withoutFastInt8("TensorRT printed a warning about it."))
               : std::nullopt;
}

std::optional<Finding> findInt8NoGain(const StepInterval& whole)
{
    constexpr double leastGain = 1.05;
    const auto& context = whole.context;
    const auto& result = *context.result;
    if (auto warning = findInt8Warning(whole); warning || result.settings.target.precision != Precision::Int8) {
        return warning;
    }
    if ((context.module != nullptr && !context.module->hasFastInt8 && result.isComparable()) ||
        contains(context.recording.board.gpu.value_or(""), "Tegra X")) {
        return withoutFastInt8("Only Xavier and later Jetsons have fast INT8.");
    }
    Finding finding{.id = "int8-no-gain", .confidence = Confidence::Certain};
    for (const auto* control : context.controlCases([](Case& settings) { settings.target.precision = {}; })) {
        if (control->settings.target.precision != Precision::Int8 && p50MsOf(*control) < leastGain * p50MsOf(result)) {
            finding.summary = "INT8 is no faster than " + control->label + '.';
            finding.evidence = {stepTimeOf(result), stepTimeOf(*control)};
            finding.remedy =
                "Enable FP16 too, because layers without INT8 kernels otherwise run in FP32: trtexec --int8 --fp16. "
                "Add --dumpProfile to see how much time is spent on reformatting between precisions.";
            finding.costS = costAgainst(whole, *control);
            return finding;
        }
    }
    return std::nullopt;
}

} // namespace

constexpr FindingType int8NoGain{
    .id = "int8-no-gain", .title = "No gain from INT8", .findInCase = findInt8NoGain, .findInSensors = findInt8Warning};

} // namespace jetbench::rules
