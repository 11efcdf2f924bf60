#include "shared/conclusions/studies.h"

#include "shared/conclusions/study_run.h"
#include "shared/conclusions/test_outcome.h"
#include "shared/report/plot_names.h"

namespace jetbench {
namespace {

Conclusion concludeStudy(const Study& study, const Recording& recording, const Results& results)
{
    StudyRun run(recording, results);
    study.answer(run);
    auto conclusion = run.finish();
    conclusion.question = questionOf(study.id);
    conclusion.plot = study.plot;
    return conclusion;
}

} // namespace

std::span<const Study> studies()
{
    static constexpr std::array<Study, study::all.size()> all{{
        {study::slowTraining, "Trains a small CNN several times, and follows start-up, memory and paging.",
         timelinePlot, answerSlowTraining},
        {study::cpuOrGpu, "Sweeps the batch of a tiny network on both, with ResNet-18 as the control.", sweepPlot,
         answerCpuOrGpu},
        {study::gpuMemory, "Finds ResNet-50's largest batch, and tries a memory cap and TensorRT FP16.", "memory",
         answerGpuMemory},
        {study::unstableLatency, "Holds free clocks against pinned ones, and times each layer in both precisions.",
         timelinePlot, answerUnstableLatency},
        {study::gpuUsed, "Runs real kernels, names them, and holds the GPU's load against idle.", "load",
         answerGpuUsed},
    }};
    return all;
}

std::optional<Conclusion> conclusionOf(const Recording& recording, const Results& results)
{
    const auto& plan = recording.plan();
    const auto study = std::ranges::find(studies(), plan.study.value_or(""), &Study::id);
    const auto* cause = std::ranges::find(cause::testable, plan.testedCause.value_or(""));
    if (study == studies().end() && (cause == cause::testable.end() || plan.cases.size() != 2)) {
        return std::nullopt;
    }
    const auto conclusion =
        study != studies().end() ? concludeStudy(*study, recording, results) : concludeTest(*cause, recording, results);
    return recording.isLive
               ? Conclusion{.question = conclusion.question, .answer = "The answer comes when the run ends."}
               : conclusion;
}

} // namespace jetbench
