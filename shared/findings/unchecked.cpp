#include "shared/findings/unchecked.h"

#include "shared/findings/gpu_overhead.h"
#include "shared/plan/comparison.h"

namespace jetbench {
namespace {

class Gaps {
public:
    /// The first reason given for a cause stands.
    void note(bool isLacking, std::string_view id, const char* reason)
    {
        const auto hasIt = [&](const Unchecked& entry) { return std::ranges::count(entry.ids, id) > 0; };
        if (isLacking && std::ranges::none_of(entries, hasIt)) {
            const auto same = std::ranges::find(entries, reason, &Unchecked::reason);
            (same == entries.end() ? entries.emplace_back(Unchecked{{}, reason}) : *same).ids.push_back(id);
        }
    }

    std::vector<Unchecked> entries;
};

void noteSensors(Gaps& gaps, const Recording& recording, Signals& sensed)
{
    using enum Sense;
    const auto& board = recording.board;
    const bool hasClock = sensed.has(CpuClock) || sensed.has(GpuClock);
    const auto* noClock = "no clock is recorded";
    gaps.note(!sensed.has(SwapTraffic) && !sensed.has(MajorFaults), cause::memoryPressure, "paging is not recorded");
    gaps.note(!hasClock, cause::clockScaling, noClock);
    gaps.note(board.isJetson && !hasClock, cause::powerMode, noClock);
    gaps.note(board.isJetson && (!board.powerMode || board.clocks.empty()), cause::powerMode,
              "the mode's limits are not recorded");
    gaps.note(!sensed.has(HeatThrottle) && !sensed.has(Temperature), cause::thermalThrottle,
              "no temperature is recorded");
    gaps.note(!sensed.has(HeatThrottle) && !hasClock, cause::thermalThrottle, noClock);
    gaps.note((board.isJetson || board.gpu) && !sensed.has(OverCurrent) && !sensed.has(PowerCap), cause::overCurrent,
              "its events are not recorded");
    gaps.note(!recording.plan().cases.empty() && !sensed.has(OtherCpu), cause::otherLoad,
              "the case's share of the CPU is not recorded");
}

void noteCase(Gaps& gaps, const Recording& recording, const std::vector<CaseResult>& cases, const CaseResult& result,
              Signals& sensed)
{
    const auto& settings = result.settings;
    const bool mayUseGpu =
        settings.isCommand() ? recording.board.isJetson || recording.board.gpu : settings.target.device == Device::Gpu;
    gaps.note(mayUseGpu && !sensed.has(Sense::GpuLoad), cause::gpuUnused, "the GPU's load is not recorded");
    if (settings.isCommand()) {
        gaps.note(mayUseGpu, cause::cpuOnlyBuild, "a command's libraries are not examined");
        gaps.note((result.steps == 0 || result.facts.timing == averagedTiming) &&
                      recording.findChannel("stage.inference") == nullptr,
                  cause::outsideNetwork, "the command prints no time for each step");
        return;
    }
    gaps.note(mayUseGpu && cpuTwinOf(cases, result) == nullptr && !(result.profile && !result.profile->kernels.empty()),
              cause::tooSmallForGpu, "there is no CPU case to compare with");
    const auto isFp32Twin = [&](const CaseResult& other) {
        return other.isComparable() && other.settings.target == gpuFp32 && other.settings.differsOnlyInTarget(settings);
    };
    gaps.note(settings.target == gpuFp16 && std::ranges::none_of(cases, isFp32Twin), cause::fp16NoGain,
              "there is no FP32 case to compare with");
}

} // namespace

std::vector<Unchecked> uncheckedIn(const Recording& recording, const std::vector<CaseResult>& cases, Signals& sensed)
{
    Gaps gaps;
    noteSensors(gaps, recording, sensed);
    const bool hasSteps =
        std::ranges::any_of(recording.runs, [](const CaseRun& run) { return run.stepsMs.size() > 0; });
    for (const auto id : {cause::slowStart, cause::clockScaling, cause::unexplained}) {
        gaps.note(!hasSteps, id, "there are no step times");
    }
    for (const auto id : {cause::outOfMemory, cause::otherLoad, cause::powerMode, cause::gpuUnused}) {
        gaps.note(cases.empty() && (recording.board.isJetson || (id != cause::powerMode && id != cause::gpuUnused)), id,
                  "there is no case");
    }
    gaps.note(recording.import.has_value(), cause::slowStart, "a log has no phases");
    for (const auto& result : cases) {
        if (result.isComparable() || result.wallS) {
            noteCase(gaps, recording, cases, result, sensed);
        }
    }
    return gaps.entries;
}

} // namespace jetbench
