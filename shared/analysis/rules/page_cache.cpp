#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

/// On a Jetson, CUDA counts only the free memory, and not the page cache that Linux would give up.
std::optional<Finding> findPageCache(const StepInterval& whole)
{
    const auto& result = *whole.context.result;
    const auto server = result.facts.server.value_or(ServerFacts());
    const auto fit = server.fit.value_or(MemoryFit());
    const bool hasFailed = result.problem.value_or(Problem()).code == failure_code::outOfMemory;
    const bool isPushedOff = server.gpuShare.value_or(1) < 0.99 && !result.settings.options.contains("gpu_layers");
    if (!whole.context.recording.board.isJetson || result.settings.target.device != Device::Gpu || !fit.fits() ||
        fit.freeMib.value_or(fit.neededMib) >= fit.neededMib || (!hasFailed && !isPushedOff)) {
        return std::nullopt;
    }
    return Finding{
        .id = cause::pageCache,
        .confidence = likelyIf(hasFailed || server.gpuShare > 0.0), // A build without CUDA has no layer there either.
        .summary = "The page cache took up memory that the model needed: the model needs about " +
                   std::to_string(fit.neededMib) + " MiB, and only " + std::to_string(fit.freeMib.value_or(0)) +
                   " MiB were free, although " + std::to_string(fit.availableMib) + " MiB were available.",
        .evidence = {hasFailed ? "CUDA could not allocate its memory." : "The server kept layers off the GPU.",
                     "The difference is cached files, which CUDA on a Jetson does not count as free."},
        .remedy = "Drop the page cache, and load the model again: sync; echo 3 | sudo tee /proc/sys/vm/drop_caches"};
}

} // namespace

constexpr FindingType pageCache{
    .id = cause::pageCache, .title = "Page cache took the free memory", .isFatal = true, .findInCase = findPageCache};

} // namespace jetbench::rules
