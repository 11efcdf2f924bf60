#include "shared/analysis/studies/studies.h"

#include "shared/analysis/findings/finding_type.h"
#include "shared/analysis/plot_names.h"
#include "shared/analysis/studies/study_run.h"
#include "shared/analysis/studies/test_outcome.h"

namespace jetbench {
namespace {

Conclusion concludeStudy(const Study& study, const Recording& recording, const Results& results)
{
    StudyRun run(recording, results);
    study.answer(run);
    for (const auto& pair : results.pairs) {
        run.add({"In the paired run, " + sentenceOn(pair, results.cases)});
    }
    auto conclusion = run.finish();
    conclusion.question = questionOf(study.id);
    conclusion.plot = study.plot;
    return conclusion;
}

} // namespace

std::span<const Study> studies()
{
    static constexpr std::array<Study, study::all.size()> all{{
        {study::isItNormal,
         "Measures memory bandwidth, compute and storage, and compares them with the module's rating.", ceilingsPlot,
         answerIsItNormal},
        {study::slowTraining, "Trains a model in several fresh processes, and watches start-up, memory and paging.",
         timelinePlot, answerSlowTraining},
        {study::cpuOrGpu, "Times a model on the CPU and the GPU at several batch sizes, and finds where the GPU wins.",
         sweepPlot, answerCpuOrGpu},
        {study::gpuMemory, "Finds the largest batch that fits, and tries a memory limit and TensorRT in FP16.",
         "memory", answerGpuMemory},
        {study::unstableLatency, "Compares free clocks with locked clocks, and times each layer in FP32 and FP16.",
         timelinePlot, answerUnstableLatency},
        {study::gpuUsed, "Runs a model on the GPU, lists its kernels, and compares the GPU's load with the idle load.",
         "load", answerGpuUsed},
    }};
    return all;
}

std::optional<Conclusion> conclusionOf(const Recording& recording, const Results& results)
{
    const auto& plan = recording.plan();
    const auto study = std::ranges::find(studies(), plan.study.value_or(""), &Study::id);
    const auto cause = plan.testedCause.value_or("");
    if (study == studies().end() && (findingType(cause).test == FindingType::Test::None || plan.cases.size() != 2)) {
        return std::nullopt;
    }
    const auto conclusion =
        study != studies().end() ? concludeStudy(*study, recording, results) : concludeTest(cause, recording, results);
    return recording.isLive
               ? Conclusion{.question = conclusion.question, .answer = "The answer comes when the run ends."}
               : conclusion;
}

} // namespace jetbench
