#include "shared/analysis/rules/rule.h"

namespace jetbench::rules {
namespace {

std::optional<Finding> findTooManyThreads(const StepInterval& whole)
{
    using enum Metric;
    constexpr double leastOwnWaitPercent = 40; // Of one core.
    const double waitPercent = whole.mean(CaseWait).value_or(0);
    if (whole.kind != StepInterval::Kind::Steady || waitPercent < leastOwnWaitPercent) {
        return std::nullopt;
    }
    const auto threads = whole.context.result->facts.threads;
    const auto cores = whole.context.recording.board.cpuCount;
    const double share = waitPercent / (waitPercent + whole.mean(CaseCpu).value_or(100));
    Finding finding{.id = "too-many-threads",
                    .summary = "The case's threads waited for a CPU core " + percentText(share) +
                               " of their time, although little else was running.",
                    .evidence = whole.figures({CaseWait, CaseCpu, OtherCpu}),
                    .remedy = "Use no more threads than the case has cores: --threads N, or OMP_NUM_THREADS=N. If it "
                              "has fewer cores than the board, look for taskset or a container's --cpus."};
    if (threads && cores) {
        finding.evidence.push_back("The case has " + std::to_string(*threads) + " threads, and the board has " +
                                   std::to_string(*cores) + " cores.");
    }
    return finding;
}

} // namespace

constexpr FindingType tooManyThreads{.id = "too-many-threads",
                                     .title = "Too many threads",
                                     .followsFrom = {cause::otherLoad, cause::memoryPressure},
                                     .findInCase = findTooManyThreads};

} // namespace jetbench::rules
