#include "shared/analysis/findings/start_up.h"
#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

constexpr double leastStartS = 10;

std::string remedyFor(const CaseContext& context, const std::string& phaseName, bool wasCold)
{
    const auto& settings = context.result->settings;
    if (wasCold) {
        return "This was a cold start. A second start is faster, because the files are then cached in memory. An NVMe "
               "or USB disk is faster than an SD card.";
    }
    if (settings.isLanguageModel()) {
        return "This delay occurs each time the model is loaded, so keep its server running.";
    }
    if (phaseName == phase::firstStep && settings.options.contains("autotune")) {
        return "Autotune tries every algorithm in the first step. Leave it off for short runs.";
    }
    if ((phaseName == phase::firstStep || phaseName == "device-init") && settings.target.device != Device::Cpu) {
        return "CUDA and cuDNN load their kernels once per process, so keep one process running. A wheel that was not "
               "built for this GPU must also compile the kernels first.";
    }
    return settings.isCommand() ? "This delay occurs once per process, so keep one process running. If the program "
                                  "builds a TensorRT engine when it starts, save the engine and load it instead. "
                                  "Otherwise, python -X importtime shows slow imports."
                                : "This delay occurs once per process, so keep one process running, and do less work "
                                  "before the first step.";
}

constexpr auto saveTheEngine = "Build the engine once and load it from its file: model-engine-file in DeepStream's "
                               "configuration, trt_engine_cache_enable in ONNX Runtime, or trtexec --saveEngine.";

/// A log has no phases, but it has its first call, and it may tell of a build.
std::optional<Finding> findSlowStartInLog(const StepInterval& whole)
{
    constexpr double leastRatio = 5;
    constexpr double leastFirstMs = 200;
    const auto& context = whole.context;
    const bool buildsEngine = context.hasMessage(message::engineBuild);
    const auto runs = context.result != nullptr && context.result->settings.isCommand() ? context.runs()
                                                                                        : std::vector<const CaseRun*>();
    if (!runs.empty() && runs.front()->stepsMs.size() > 1) {
        const double firstMs = runs.front()->stepsMs.trace.values().front();
        const double usualMs = context.result->latencyMs.p50.value_or(firstMs);
        if (firstMs >= std::max(leastRatio * usualMs, leastFirstMs) && context.result->facts.timing != averagedTiming) {
            return Finding{
                .id = cause::slowStart,
                .confidence = likelyIf(firstMs >= 1000 || buildsEngine),
                .summary = "The first call took " + formatNumber(firstMs) + " ms, and the others take " +
                           formatNumber(usualMs) + " ms.",
                .evidence =
                    {buildsEngine
                         ? "The log shows that a TensorRT engine was built."
                         : "A first call loads CUDA's kernels, tunes convolutions, or builds a TensorRT engine."},
                .remedy = buildsEngine ? saveTheEngine
                                       : "Run the model once on a dummy input when the program starts, and leave that "
                                         "call out of the timing.",
                .intervals = {{0, firstMs / 1000}}};
        }
    }
    if (!runs.empty() && runs.front()->stepsMs.size() == 1 && context.result->facts.timing != averagedTiming &&
        p50MsOf(*context.result) >= leastFirstMs / 2) {
        return Finding{
            .id = cause::slowStart,
            .confidence = Confidence::Possible,
            .summary =
                "The log has one cold call of " + formatNumber(p50MsOf(*context.result)) +
                " ms. That is not enough to judge the speed, because a first call also loads kernels and weights.",
            .remedy = "Time many calls after a warm-up."};
    }
    if (!buildsEngine) {
        return std::nullopt;
    }
    return Finding{.id = cause::slowStart,
                   .confidence = Confidence::Possible,
                   .summary = "The program builds a TensorRT engine when it starts, which takes minutes on a Jetson.",
                   .remedy = saveTheEngine};
}

std::optional<Finding> findSlowStart(const StepInterval& whole)
{
    const auto& context = whole.context;
    if (context.recording.import) {
        return findSlowStartInLog(whole);
    }
    Finding finding{.id = cause::slowStart, .confidence = Confidence::Certain};
    StartUp slowest;
    for (const auto* run : context.runs()) {
        if (run->repeat > 0 && !run->turns.empty()) {
            continue; // It has loaded beside others, and waited for them.
        }
        if (const StartUp start(*run); start.lengthS() >= leastStartS) {
            finding.intervals.push_back(start.range);
            finding.costS = finding.costS.value_or(0) + start.lengthS();
            slowest = start.lengthS() > slowest.lengthS() ? start : slowest;
        }
    }
    if (finding.intervals.empty()) {
        return std::nullopt;
    }
    const auto& longest = *std::ranges::max_element(slowest.phases, {}, &PhaseCost::durationMs);
    finding.summary =
        "Start-up took " + formatNumber(slowest.lengthS()) + " s" +
        (context.result->settings.isCommand() ? ", up to the first step that the command printed."
                                              : ", " + formatNumber(longest.durationMs / 1000) + " s of it in the " +
                                                    lowerCase(phaseLabel(longest.name)) + '.');
    finding.evidence = slowest.lines();
    // An SD card reads some tens of MiB a second.
    const bool wasCold = static_cast<double>(longest.diskReadBytes.value_or(0)) / longest.durationMs > 5'000;
    finding.remedy = remedyFor(context, longest.name, wasCold);
    if (context.hasMessage(message::engineBuild)) {
        finding.evidence.emplace_back("The command said that it was building a TensorRT engine.");
        finding.remedy = saveTheEngine;
    }
    if (const StepInterval starting{context, StepInterval::Kind::Unmeasured, {slowest.range}};
        memoryPressure.fits(starting)) {
        const auto pressure = memoryPressure.describe(starting);
        finding.evidence.emplace_back("Memory was low during that time.");
        finding.evidence.insert(finding.evidence.end(), pressure.evidence.begin(), pressure.evidence.end());
        finding.remedy = pressure.remedy;
    }
    return finding;
}

} // namespace

constexpr FindingType slowStart{
    .id = cause::slowStart,
    .title = "Slow start",
    .findInCase = findSlowStart,
    .findInSensors = findSlowStartInLog,
    .whyUnchecked = [](const Coverage& has) {
        return firstReason(
            {{!has.hasSteps(), noSteps}, {has.recording.import.has_value(), "a log does not record start-up phases"}});
    }};

} // namespace jetbench::rules
