#include "shared/analysis/findings/bottleneck.h"
#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

std::optional<Finding> findOpenCvBuild(const StepInterval& whole)
{
    const auto& context = whole.context;
    constexpr auto build = "Neither pip's OpenCV nor JetPack's has CUDA. Build it with -DWITH_CUDA=ON "
                           "-DOPENCV_DNN_CUDA=ON, or run the network with TensorRT.";
    if (context.hasMessage(message::openCvFellBack)) {
        return Finding{.id = cause::openCvBuild,
                       .confidence = Confidence::Certain,
                       .summary = "OpenCV was asked to use the GPU, but it was built without CUDA.",
                       .evidence = {"OpenCV reported this itself."},
                       .remedy = build};
    }
    const bool lacksCuda = context.hasMessage(message::openCvWithoutCuda);
    const bool lacksGstreamer = context.hasMessage(message::openCvWithoutGstreamer) &&
                                (context.recording.board.isJetson || context.recording.import);
    const bool isCpuBound =
        (fillsOneCore(whole) || whole.mean(Metric::CaseCpu) >= 130.0) && whole.mean(Metric::GpuLoad).value_or(0) < 60;
    if ((!lacksCuda && !lacksGstreamer) || (!isCpuBound && !context.recording.import)) {
        return std::nullopt;
    }
    std::vector<std::string> lacks{lacksCuda ? "CUDA" : "", lacksGstreamer ? "GStreamer" : ""};
    std::erase(lacks, "");
    return Finding{
        .id = cause::openCvBuild,
        .confidence = Confidence::Possible,
        .summary = "This OpenCV was built without " + listInWords(lacks) + ", so whatever it does runs on the CPU.",
        .evidence = whole.figures({Metric::CaseCpu, Metric::GpuLoad}),
        .remedy = joinNonEmpty(
            {lacksGstreamer ? "Hardware video decoding needs GStreamer. JetPack's OpenCV has it, but pip's OpenCV does "
                              "not and is loaded first. Remove it: pip uninstall opencv-python opencv-python-headless."
                            : "",
             lacksCuda ? build : ""},
            " ")};
}

} // namespace

constexpr FindingType openCvBuild{.id = cause::openCvBuild,
                                  .title = "OpenCV without acceleration",
                                  .isFatal = true,
                                  .findInCase = findOpenCvBuild,
                                  .findInSensors = findOpenCvBuild};

} // namespace jetbench::rules
