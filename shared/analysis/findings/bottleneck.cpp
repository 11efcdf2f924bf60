#include "shared/analysis/findings/bottleneck.h"

#include "shared/base/text.h"

namespace jetbench {
namespace {

constexpr double fullPercent = 85;

Bottleneck limitedBy(std::string_view id, std::vector<std::string> evidence)
{
    static const std::map<std::string_view, const char*> summaries{
        {"gpu",
         "The GPU is the limit. To go faster, give it less work: a smaller model or input, FP16 or INT8, or TensorRT."},
        {"cpu-core", "One CPU core is the limit. A faster GPU or more cores would not help this thread."},
        {"cpu", "The CPU is the limit, and the work uses several cores."},
        {"memory-bandwidth", "Memory bandwidth is the limit: the time is spent on moving data."},
        {"memory", "Memory is the limit: there is too little of it."},
        {"launches", "Kernel launches are the limit: the GPU waits for the CPU to start its kernels."},
        {"waiting", "No processor is fully loaded. The work waits for a camera, a disk, the network or a timer."}};
    std::erase(evidence, "");
    return {id, summaries.at(id), std::move(evidence)};
}

std::optional<Bottleneck> byFinding(const StepInterval& whole, const std::vector<Finding>& found)
{
    using namespace cause;
    for (const auto& [causeId, id] : {std::pair(outOfMemory, "memory"),
                                      {memoryPressure, "memory"},
                                      {enqueueBound, "launches"},
                                      {tooSmallForGpu, "launches"},
                                      {copyBound, "memory-bandwidth"},
                                      {memoryClock, "memory-bandwidth"},
                                      {memoryBandwidth, "memory-bandwidth"}}) {
        const auto finding = std::ranges::find(found, causeId, &Finding::id);
        if (finding != found.end() && finding->confidence != Confidence::Possible &&
            (causeId != memoryPressure || totalS(finding->intervals) >= totalS(whole.ranges) / 2)) {
            return limitedBy(id, {finding->summary});
        }
    }
    return std::nullopt;
}

/// For a log without sensors.
std::optional<Bottleneck> byTimes(const StepInterval& whole, const std::vector<Finding>& found)
{
    const auto* result = whole.context.result;
    if (result != nullptr && result->computeMs && result->latencyMs.p50 && !result->settings.isCommand() &&
        result->settings.target.device != Device::Cpu) {
        auto bottleneck = limitedBy("gpu", {"The device computes for " + formatNumber(*result->computeMs) +
                                            " ms of a step's " + formatNumber(*result->latencyMs.p50) + " ms."});
        bottleneck.summary = result->settings.target.device == Device::Dla
                                 ? "The DLA is the limit, with any layers that it leaves to the GPU."
                                 : bottleneck.summary;
        return bottleneck;
    }
    for (const auto& finding : found) {
        if (finding.id == cause::gpuUnused || finding.id == cause::cpuOnlyBuild ||
            (finding.id == cause::outsideNetwork && whole.context.recording.import)) {
            return limitedBy(finding.id == cause::outsideNetwork ? "cpu-core" : "cpu", {finding.summary});
        }
    }
    return std::nullopt;
}

std::optional<std::string_view> byLoads(const StepInterval& whole)
{
    using enum Metric;
    const auto* result = whole.context.result;
    const bool isModel = result != nullptr && !result->settings.isCommand();
    const auto gpuPercent = whole.usesGpu() ? whole.mean(GpuLoad) : std::nullopt;
    const auto cpuPercent = result != nullptr ? whole.mean(CaseCpu) : whole.mean(AllCores);
    if (!cpuPercent && !gpuPercent) {
        return std::nullopt;
    }
    // The load is of the present clock, which the governor raises well before it is full.
    if (whole.mean(EmcLoad) >= 70.0 && whole.mean(EmcClock).value_or(1600) >= 1300 && whole.isBusy()) {
        return "memory-bandwidth";
    }
    if (gpuPercent >= 75.0) {
        return "gpu";
    }
    if (isModel && whole.usesGpu() && !result->settings.options.contains("fps")) {
        return gpuPercent ? std::optional(gpuPercent >= 50.0 ? "gpu" : "launches") : std::nullopt;
    }
    if (fillsAllCores(whole)) {
        return "cpu";
    }
    if (fillsOneCore(whole)) {
        return "cpu-core";
    }
    if (gpuPercent >= 60.0) {
        return "gpu";
    }
    return cpuPercent >= (result != nullptr ? 130.0 : 250.0) && (isModel || whole.mean(BusiestCore) >= 60.0)
               ? "cpu"
               : "waiting";
}

} // namespace

bool fillsAllCores(const StepInterval& whole)
{
    using enum Metric;
    return whole.mean(CpuLoad) >= fullPercent &&
           (whole.context.result == nullptr || whole.mean(CaseCpu) >= 130.0 || whole.mean(CaseWait) >= 25.0);
}

bool fillsOneCore(const StepInterval& whole)
{
    using enum Metric;
    if (whole.context.result != nullptr) {
        const double percent = whole.mean(CaseCpu).value_or(0);
        return percent >= 70 && percent < 130;
    }
    // A thread that moves between cores shows as a hundred percent, spread over several.
    const double allPercent = whole.mean(AllCores).value_or(0);
    const double busiestPercent = whole.mean(BusiestCore).value_or(0);
    return (busiestPercent >= fullPercent && allPercent < 250) ||
           (busiestPercent >= 50 && allPercent >= 97 && allPercent <= 115);
}

std::optional<Bottleneck> bottleneckOf(const StepInterval& whole, const std::vector<Finding>& found)
{
    using enum Metric;
    if (auto bottleneck = byFinding(whole, found)) {
        return bottleneck;
    }
    const auto id = byLoads(whole);
    if (!id) {
        return byTimes(whole, found);
    }
    const bool hasCase = whole.context.result != nullptr;
    const StepInterval averaged{whole.context, StepInterval::Kind::Unmeasured, whole.ranges};
    auto bottleneck = limitedBy(*id, averaged.figures({GpuLoad, hasCase ? CaseCpu : BusiestCore, CpuLoad, EmcLoad}));
    if (hasCase && *id == "cpu-core" && !whole.context.result->settings.isCommand() && !whole.usesGpu()) {
        bottleneck.summary = whole.context.result->settings.threads == 1
                                 ? "One CPU core is the limit, since the case has one thread."
                                 : "The CPU is the limit, and the case gets about one core.";
    }
    if (hasCase && *id == "waiting" && whole.context.result->tokens) {
        bottleneck.summary =
            "No processor is fully loaded. The server waits for something, or does its work in another process.";
    }
    if (hasCase && *id == "waiting" && whole.mean(CpuLoad) >= fullPercent) {
        bottleneck.summary = "The CPU is fully loaded, but mostly by other programs.";
    }
    if (!hasCase && !whole.isBusy()) {
        bottleneck.summary = "No processor is busy. The board is idle, or its work is waiting for something.";
    }
    return bottleneck;
}

} // namespace jetbench
