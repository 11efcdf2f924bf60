#include "shared/stats/frame_verdict.h"

#include "shared/base/text.h"

namespace jetbench {

std::string rateSentence(const CaseResult& result)
{
    const auto& rate = result.pipeline.rate;
    if (!rate) {
        return {};
    }
    const auto opening = result.label + " runs at " + formatNumber(rate->fps) + " FPS";
    if (rate->count == 0) {
        return opening + ", as reported by the command itself.";
    }
    const double stepMs = result.latencyMs.p50.value_or(0);
    std::string part;
    if (const auto modelMs = result.pipeline.modelMs) {
        part = ", of which the model takes " + formatNumber(*modelMs) + " ms";
    } else if (result.settings.command.stepPattern && result.facts.printsRate != true &&
               !result.settings.options.contains("frame") && result.settings.command.stepPattern != "gstreamer") {
        part = (stepMs <= 1050 / rate->fps ? ", of which its printed step takes " : ", and its printed step takes ") +
               formatNumber(stepMs) + " ms";
    }
    const auto& limit = result.pipeline.limit;
    const auto* stage = limit ? &result.pipeline.stages[*limit] : nullptr;
    return opening + ": a frame every " + formatNumber(1000 / rate->fps) + " ms" + part + '.' +
           (stage != nullptr && !stage->isRemainder ? " Its largest stage is " + inQuotes(stage->path) + '.' : "");
}

std::string deadlineSentence(const CaseResult& result)
{
    const auto fps = result.settings.isCommand() ? result.settings.option<double>("fps") : std::nullopt;
    if (!fps) {
        return {};
    }
    const auto target = formatShort(*fps) + " FPS";
    const auto& rate = result.pipeline.rate;
    if (!rate || !rate->deadline) {
        return "Whether it sustains " + target +
               " is not known. To count frames, JetBench needs a step pattern or NVTX ranges.";
    }
    const auto answer = (rate->deadline->isHeld ? "Yes, it sustains " : "No, it does not sustain ") + target;
    if (!rate->deadline->isHeld && rate->deadline->stalledS > 0) {
        return answer + ": no frame came in its last " + formatNumber(rate->deadline->stalledS) + " s.";
    }
    if (rate->count == 0) {
        return answer + '.';
    }
    return answer + ": " + std::to_string(rate->deadline->missedFrames.size()) + " of " + std::to_string(rate->count) +
           " frames missed the deadline, and the longest gap was " + formatNumber(rate->timeMs.max.value_or(0)) +
           " ms.";
}

std::string modelGainSentence(const Pipeline& pipeline)
{
    if (!pipeline.rate || !pipeline.fpsWithoutModel) {
        return {};
    }
    const double gain = *pipeline.fpsWithoutModel / pipeline.rate->fps;
    const std::string ending =
        pipeline.mayHideGpuTime ? ", unless a later stage waits for the model's work on the GPU." : ".";
    return gain < 1.02 ? "A faster model would not raise the frame rate" + ending
                       : "A model that took no time would give at most " + formatNumber(*pipeline.fpsWithoutModel) +
                             " FPS, " + formatNumber(gain) + "× the present rate" + ending;
}

} // namespace jetbench
