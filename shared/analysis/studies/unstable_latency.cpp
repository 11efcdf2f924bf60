#include "shared/analysis/studies/study_run.h"
#include "shared/stats/profile_table.h"

namespace jetbench {
namespace {

std::string spreadOf(const CaseResult& result)
{
    const auto& latency = result.latencyMs;
    return formatNumber(latency.min.value_or(0)) + " to " + formatNumber(latency.max.value_or(0)) + " ms" +
           (latency.p95 ? " (p95 " + formatNumber(*latency.p95) + ')' : "");
}

std::string causeOfSpread(const StudyRun& run, const CaseResult& result)
{
    const auto index = static_cast<std::size_t>(&result - run.results.cases.data());
    for (const auto& finding : run.results.findings.ranked) {
        if (finding.isOfSlowSteps || finding.id == cause::clockScaling) {
            if (std::ranges::count(finding.cases, index) > 0) {
                return finding.summary;
            }
        }
    }
    return result.facts.areClocksLocked == true ? "The clocks were locked already, and no interval was slow for long."
                                                : "No interval was slow for long.";
}

void tellOfClocks(StudyRun& run)
{
    const auto asTheyAre = [&run](const Case& each) {
        return each.model == run.subject() && each.clocks != Clocks::Locked;
    };
    const auto* onGpu = run.measured("latency on the GPU", gpuFp32, asTheyAre);
    const auto* locked =
        run.measured("locked clocks", gpuFp32, [](const Case& each) { return each.clocks == Clocks::Locked; });
    if (const auto* result = onGpu != nullptr ? onGpu : run.measured("latency on the CPU", cpuFp32, asTheyAre)) {
        run.answer("On the " + result->settings.target.label() + " a step of " + result->settings.subject() +
                   " takes " + spreadOf(*result) +
                   (locked != nullptr
                        ? " with the clocks as they are, and " + spreadOf(*locked) + " with locked clocks."
                        : "."));
        run.answer(causeOfSpread(run, *result));
        run.add(
            {joinNonEmpty(run.stepsOf(*result).figures({Metric::GpuClock, Metric::CpuClock, Metric::EmcClock}), " ")});
    }
}

void tellOfPrecision(StudyRun& run)
{
    const auto* half = run.measured("FP16", gpuFp16);
    const auto* full = half != nullptr ? run.measured("FP32", gpuFp32, isModel(half->settings.model)) : nullptr;
    if (full == nullptr) {
        return;
    }
    const auto* noGain = run.results.findings.find(cause::fp16NoGain);
    run.answer(half->settings.subject() + " takes " + stepText(*half) + " in FP16 and " + stepText(*full) + " in FP32" +
               (noGain != nullptr ? ", so FP16 gains nothing on it." : ", so FP16 does gain here."));
    if (profiledCases({*half, *full}).size() < 2) {
        run.leaveOpen("the layers' times", "The profiler reported no layers.");
        return;
    }
    constexpr std::size_t mostNamed = 3;
    const auto rows = profileRows({half, full}, &ProfileRecord::operators);
    for (const auto& [name, entries] : std::span(rows).first(std::min(rows.size(), mostNamed))) {
        const auto text = [](const auto& entry) { return entry ? formatNumber(entry->stepMs) + " ms" : "absent"; };
        run.add({name + ": " + text(entries[0]) + " in FP16, " + text(entries[1]) + " in FP32."});
    }
}

} // namespace

void answerUnstableLatency(StudyRun& run)
{
    tellOfClocks(run);
    tellOfPrecision(run);
}

} // namespace jetbench
