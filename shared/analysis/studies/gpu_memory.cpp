#include "shared/analysis/studies/study_run.h"

namespace jetbench {
namespace {

std::string mibText(double mib)
{
    return formatFixed(mib, 0) + " MiB";
}

/// On a Jetson this holds the CUDA context and the libraries too, which no allocator counts.
std::string footprintOf(StudyRun& run, const CaseResult& result)
{
    const auto idleMib = run.idle(Metric::RamAvailable);
    const auto during = run.stepsOf(result).level(Metric::RamAvailable);
    const bool sharesRam = run.recording.board.isJetson && result.settings.target.device != Device::Cpu;
    if (sharesRam && idleMib && during && *idleMib > during->low) {
        return ", and the case " + mibText(*idleMib - during->low) + " of the board's RAM.";
    }
    return result.peakRssMib ? ", and the case " + mibText(*result.peakRssMib) + " of RAM." : ".";
}

void tellOfTheCap(StudyRun& run)
{
    const auto hasCap = [](const Case& each) { return each.options.contains("gpu_memory_mib"); };
    const auto* capped = run.planned(gpuFp32, hasCap);
    const auto cap = capped == nullptr
                         ? ""
                         : "Under a cap of " + mibText(capped->settings.option<double>("gpu_memory_mib").value_or(0));
    if (capped != nullptr && capped->problem.value_or(Problem()).code == failure_code::outOfMemory) {
        run.add({cap + " it does not fit at batch " + std::to_string(capped->settings.batch) + '.'});
    } else if (const auto* result = run.measured("the memory cap", gpuFp32, hasCap)) {
        run.add({cap + " a step at batch " + std::to_string(result->settings.batch) + " takes " + stepText(*result) +
                 footprintOf(run, *result)});
    }
}

} // namespace

void answerGpuMemory(StudyRun& run)
{
    const auto& board = run.recording.board;
    if (const auto* largest = run.measured("the largest batch", gpuFp32, &Case::findsLargestBatch)) {
        run.answer((largest->peakGpuMib ? "The GPU got " + mibText(*largest->peakGpuMib) + ": " : "") +
                   largest->settings.subject() + " fits up to batch " + std::to_string(largest->settings.batch) + '.');
    }
    if (const auto availableMib = run.idle(Metric::RamAvailable)) {
        run.answer(mibText(*availableMib) + " of the board's " +
                   mibText(static_cast<double>(board.ramMib.value_or(0))) + " of RAM were available at idle.");
        run.answer(board.isJetson ? "The GPU can use only that RAM. It cannot use swap." : "");
        run.answer(!board.isJetson && board.gpu ? "The graphics card also has its own memory." : "");
    }
    if (!run.recording.runs.empty()) {
        run.add({memoryHolders(run.recording, run.recording.runs.front().range.startS - 2)});
    }
    tellOfTheCap(run);
    if (const auto* engine = run.measured("the TensorRT engine", gpuFp16)) {
        run.add({"As a TensorRT FP16 engine a step takes " + stepText(*engine) + footprintOf(run, *engine)});
    }
    if (const auto* onCpu = run.measured("the CPU", cpuFp32)) {
        run.add({"On the CPU a step of " + onCpu->settings.subject() + " takes " + stepText(*onCpu) +
                 footprintOf(run, *onCpu)});
    }
}

} // namespace jetbench
