#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

std::optional<Finding> findModelReloaded(const StepInterval& whole)
{
    Finding finding{.id = cause::modelReloaded,
                    .confidence = Confidence::Certain,
                    .remedy = "Keep the model loaded with OLLAMA_KEEP_ALIVE=-1. Make sure that no other program asks "
                              "for another model, or for this model with another context size."};
    std::size_t requests = 0;
    std::size_t reloads = 0;
    double loadS = 0;
    for (const auto* run : whole.context.runs()) {
        for (const auto& request : run->requests.values()) {
            ++requests;
            if (request.wasReloaded) {
                ++reloads;
                loadS += request.usage.loadMs.value_or(0) / 1000;
                finding.intervals.push_back(
                    {1e-6 * static_cast<double>(request.sentUs), 1e-6 * static_cast<double>(request.firstTokenUs)});
            }
        }
    }
    if (reloads == 0) {
        return std::nullopt;
    }
    finding.summary = "The server loaded the model again for " + std::to_string(reloads) + " of " +
                      std::to_string(requests) + " requests.";
    finding.evidence = {"Each time, that added " + formatNumber(loadS / static_cast<double>(reloads)) +
                        " s to the time to first token."};
    finding.costS = loadS;
    return finding;
}

} // namespace

constexpr FindingType modelReloaded{
    .id = cause::modelReloaded, .title = "Model reloaded", .findInCase = findModelReloaded};

} // namespace jetbench::rules
