#include "shared/analysis/rules/rule.h"
#include "shared/protocol/plan/language_model.h"

namespace jetbench::rules {
namespace {

std::optional<Finding> findPartialOffload(const StepInterval& whole)
{
    constexpr double wholeShare = 0.99;
    const auto& result = *whole.context.result;
    const auto server = result.facts.server.value_or(ServerFacts());
    const double share = server.gpuShare.value_or(0);
    if (share <= 0 || share >= wholeShare) {
        return std::nullopt;
    }
    const bool isChosen = result.settings.options.contains("gpu_layers");
    Finding finding{
        .id = cause::partialOffload,
        .confidence = Confidence::Certain,
        .summary = "Only " +
                   (server.gpuLayers && server.allLayers
                        ? std::to_string(*server.gpuLayers) + " of " + std::to_string(*server.allLayers) + " layers are"
                        : percentText(share) + " of the model is") +
                   " on the GPU. Every token also waits for the rest of the model, which runs on the CPU.",
        .evidence = {result.latencyMs.p50 ? stepTimeOf(result) : "",
                     server.fit && !isChosen ? fitSentence(*server.fit) : ""},
        .remedy = isChosen ? "Put all layers on the GPU."
                           : "The server found too little free memory for the whole model. " +
                                 std::string(useLessModelMemory)};
    if (whole.context.recording.board.isJetson) {
        finding.remedy += " A Jetson's CPU and GPU share the same RAM, so keeping a layer on the CPU saves no memory.";
    }
    if (isChosen) {
        finding.test =
            pairedTest(whole.context, finding.id, [](Case&, Case& changed) { changed.options.erase("gpu_layers"); });
    }
    return finding;
}

} // namespace

constexpr FindingType partialOffload{.id = cause::partialOffload,
                                     .title = "Only some layers on the GPU",
                                     .isFatal = true,
                                     .test = FindingType::Test::Speed,
                                     .findInCase = findPartialOffload};

} // namespace jetbench::rules
