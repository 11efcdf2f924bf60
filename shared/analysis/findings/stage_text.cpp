#include "shared/analysis/findings/stage_text.h"

#include "shared/base/text.h"
#include "shared/stats/frame_verdict.h"

#include <algorithm>

namespace jetbench {

std::string subjectOf(const StageResult& stage)
{
    return stage.isRemainder ? "Time in no stage" : "The stage " + inQuotes(stage.path);
}

std::string remedyFor(const StageResult& stage, const CaseResult& result)
{
    static const std::vector<std::pair<std::string_view, const char*>> byWords{
        {"nms post", "Raise the confidence threshold or keep fewer classes, so that fewer boxes reach NMS."},
        {"pre resize scale convert", "Feed smaller frames, or resize them on the GPU or in the camera's pipeline."},
        {"decod read captur camera grab", "If this stage waits for a camera, the camera's frame rate is the limit. "
                                          "Otherwise decode in hardware, or on a separate thread."},
        {"draw show display plot render", "Draw on a thread of its own, or only every few frames."},
        {"encod write save", "Encode in hardware, or write on a separate thread."}};
    if (stage.isModel) {
        return "Make the model faster: TensorRT, FP16 or a smaller input. jetbench tune finds its best settings.";
    }
    const bool isProfiled = result.pipeline.profile.samples > 0;
    if (stage.isRemainder && stage.thread.starts_with("GStreamer")) {
        return "GStreamer's tracer does not time sources and sinks. Check the source's frame rate, and try sync=false "
               "on the sink.";
    }
    if (stage.isRemainder) {
        return isProfiled ? "The hotspots show where that time is spent. Move that work to a separate thread."
                          : "Mark that code with NVTX ranges, or add --profile to see a Python program's lines.";
    }
    for (const auto& [words, remedy] : byWords) {
        if (std::ranges::any_of(split(words, " "), [&](auto word) { return contains(lowerCase(stage.name), word); })) {
            return remedy;
        }
    }
    return "Make this stage faster, or run it on a separate thread, in parallel with the other stages.";
}

std::optional<Finding> describeLimitingStage(const StepInterval& whole)
{
    constexpr std::size_t leastFrames = 10;
    constexpr std::size_t mostOthers = 3;
    const auto& result = *whole.context.result;
    const auto& pipeline = result.pipeline;
    if (!pipeline.limit || !pipeline.rate || pipeline.rate->count < leastFrames) {
        return std::nullopt;
    }
    const auto& limit = pipeline.stages[*pipeline.limit];
    const auto timeOf = [](const StageResult& stage) {
        return formatNumber(stage.perFrameMs.value_or(0)) + " ms, " + percentText(stage.sharePercent / 100);
    };
    const auto& hotspot = pipeline.hotspotOfLimit;
    Finding finding{.summary =
                        joinNonEmpty({subjectOf(limit) + " limits the rate: it takes " + timeOf(limit) + " of a frame.",
                                      hotspot ? percentText(hotspot->sharePercent / 100) + " of that is in " +
                                                    hotspot->function + ", at " + hotspot->place() + '.'
                                              : "",
                                      modelGainSentence(pipeline)},
                                     " "),
                    .remedy = remedyFor(limit, result),
                    .costS = totalS(whole.ranges) * std::min(limit.sharePercent / 100, 1.0)};

    auto others = pipeline.stages;
    std::erase_if(others, [&](const StageResult& each) {
        return each.parent != limit.parent || each.isWaiting || each.sharePercent < 0.5 ||
               (each.name == limit.name && each.thread == limit.thread);
    });
    std::ranges::stable_sort(others, std::greater(), &StageResult::sharePercent);
    for (const auto& other : std::span(others).first(std::min(others.size(), mostOthers))) {
        finding.evidence.push_back(subjectOf(other) + ": " + timeOf(other) +
                                   (other.thread == limit.thread ? "." : ", on another thread."));
    }
    if (whole.context.recording.board.gpu && limit.timing == stage_timing::cpu) {
        finding.evidence.emplace_back("NVTX ranges measure CPU time. A stage that waits for the GPU also includes the "
                                      "GPU time of earlier kernel launches.");
    }
    return finding;
}

} // namespace jetbench
