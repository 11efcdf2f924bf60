#include "shared/recording/import/trtexec_log.h"

#include "shared/base/text.h"

namespace jetbench {
namespace {

Problem whyNoResult(const std::vector<TrtexecRun>& runs, std::string_view text)
{
    for (const auto& run : runs) {
        if (run.failure) {
            return *run.failure;
        }
    }
    if (!runs.empty() && runs.front().wasBuildOnly) {
        return {.what = "trtexec only built an engine, and timed nothing.",
                .remedy = "Run it without --skipInference or --buildOnly."};
    }
    if (contains(text, "=== Help ===")) {
        return {.what = "It is trtexec's help text."};
    }
    return {.what = "It contains no timings.",
            .because =
                contains(text, "insufficient")
                    ? "Its warnings about memory are not errors: TensorRT skips that tactic and continues the build."
                    : "",
            .remedy = "trtexec prints its timings at the very end."};
}

} // namespace

bool isFromTrtexec(std::string_view text)
{
    return std::ranges::any_of(std::array{"&&&& ", "[I] ", "[TRT]", "Average over ", "Average on ", "GPU Compute",
                                          "Latency: min = ", "\"latencyMs\"", "\"averageMs\""},
                               [&](const char* sign) { return contains(text, sign); });
}

LoggedRuns trtexecLogOf(const std::string& name, const std::vector<TrtexecRun>& runs, std::string_view text)
{
    if (std::ranges::none_of(runs, &TrtexecRun::hasResults)) {
        throw badInput(whyNoResult(runs, text));
    }
    LoggedRuns log{"trtexec"};
    for (const auto& run : runs) {
        if (run.hasResults() || run.failure) {
            log.board.gpu = log.board.gpu ? log.board.gpu : run.deviceName;
            log.add({.model = loggedModelName(run.model.value_or(name)),
                     .runtime = {"tensorrt"},
                     .target = run.target,
                     .batch = run.facts.batch.value_or(1)},
                    run);
        }
    }
    return log;
}

} // namespace jetbench
