#include "shared/analysis/findings/metrics.h"

#include "shared/analysis/findings/jetson_module.h"
#include "shared/base/text.h"

#include <fnmatch.h>

#include <cmath>

namespace jetbench {
namespace {

struct Source {
    const char* label;
    const char* unit;
    bool isRate;
    std::vector<const char*> channels; ///< Shell patterns. Of several channels the highest counts.
};

const Source& sourceOf(Metric metric)
{
    using enum Metric;
    static const std::map<Metric, Source> sources{
        {CpuClock, {"CPU clock", " MHz", false, {"cpu[0-9]*.clock"}}},
        {GpuClock, {"GPU clock", " MHz", false, {"gpu.clock"}}},
        {EmcClock, {"Memory clock", " MHz", false, {"emc.clock"}}},
        {CpuLoad, {"CPU load", "%", true, {"cpu.load"}}},
        {BusiestCore, {"Busiest core", "%", true, {"cpu[0-9]*.load"}}},
        {AllCores, {"All cores together", "%", true, {}}},
        {CaseCpu, {"CPU for the case", "%", true, {"case.cpu"}}},
        {OtherCpu, {"CPU for other programs", "%", true, {}}},
        {CaseWait, {"Waiting for a CPU core", "%", true, {"case.cpu_wait"}}},
        {GpuLoad, {"GPU load", "%", false, {"gpu.load"}}},
        {EmcLoad, {"Memory bus load", "%", false, {"emc.load"}}},
        {RamAvailable, {"RAM available", " MiB", false, {"ram.available"}}},
        {RamUse, {"RAM in use", "%", false, {"ram.use"}}},
        {SwapUse, {"Swap in use", "%", false, {"swap.use"}}},
        {CaseRam, {"The case's RAM", " MiB", false, {"case.rss"}}},
        {CaseRamLimit, {"The case's RAM limit", " MiB", false, {"case.ram_limit"}}},
        {CaseLimitUse, {"Used of that limit", "%", false, {}}},
        {GpuMemory, {"GPU memory", " MiB", false, {"gpu.memory"}}},
        {CaseGpuMemory, {"The case's GPU memory", " MiB", false, {"case.gpu_reserved"}}},
        {CaseGpuAllocated, {"The case's GPU tensors", " MiB", false, {"case.gpu_allocated"}}},
        {SwapTraffic, {"Swapping", " MiB/s", true, {"swap.in", "swap.out"}}},
        {Refaults, {"Page cache refaults", "/s", true, {"faults.refault"}}},
        {MajorFaults, {"Major faults", "/s", true, {"faults.major"}}},
        {CaseFaults, {"The case's faults", "/s", true, {"case.faults"}}},
        {DiskWait, {"Waiting for the disk", "%", true, {"pressure.io"}}},
        {Temperature, {"Temperature", " °C", false, {"temp.*"}}},
        {HeatThrottle,
         {"Throttling level",
          "",
          false,
          {"throttle.*-balanced", "throttle.*freq-*", "throttle.*-alert", "throttle.gpu-heat"}}},
        {OverCurrent, {"Over-current events", "/s", true, {}}},
        {UnderVoltage, {"Under-voltage events", "/s", true, {}}},
        {PowerCap, {"Power cap active", "", false, {"throttle.gpu-power", "throttle.gpu-hardware"}}},
        {Power, {"Power", " mW", false, {"power.total", "power.GPU"}}}};
    return sources.at(metric);
}

/// Calls `valueAt(timeS, value)` for each sample.
Series mapped(const Series& series, auto valueAt)
{
    Series result{series.timesS};
    for (std::size_t index = 0; index < series.size(); ++index) {
        result.trace.append(static_cast<float>(valueAt(series.timesS[index], series.trace.values()[index])));
    }
    return result;
}

/// At the times of the first channel. `combine` passes over missing values.
Series combined(const Recording& recording, const std::vector<const char*>& patterns, float (*combine)(float, float))
{
    constexpr double reachS = 1.5;
    std::vector<Series> parts;
    for (const auto& channel : recording.channels) {
        const auto matches = [&](const char* pattern) {
            return fnmatch(pattern, channel.declaration.name.c_str(), 0) == 0;
        };
        if (std::ranges::any_of(patterns, matches)) {
            parts.push_back(recording.series(channel));
        }
    }
    if (parts.size() < 2) {
        return parts.empty() ? Series() : parts.front();
    }
    std::size_t index = 0;
    return mapped(parts.front(), [&](double timeS, float value) {
        for (const auto& part : std::span(parts).subspan(1)) {
            const bool isInStep = index < part.size() && part.timesS[index] == timeS;
            value = combine(value, isInStep ? part.trace.values()[index]
                                            : part.nearest(timeS, reachS).value_or(Point{0, missingValue}).value);
        }
        ++index;
        return value;
    });
}

float highest(float one, float other)
{
    return std::fmax(one, other);
}

float sum(float one, float other)
{
    return std::isnan(one) || std::isnan(other) ? std::fmax(one, other) : one + other;
}

Series changePerSecond(const Series& series)
{
    Point before{0, missingValue};
    return mapped(series, [&](double timeS, float value) {
        const auto last = std::exchange(before, {timeS, value});
        return timeS > last.timeS ? std::abs(value - last.value) / (timeS - last.timeS) : missingValue;
    });
}

Series othersCpu(const Recording& recording)
{
    const MetricSeries own{combined(recording, sourceOf(Metric::CaseCpu).channels, sum), true};
    double beforeS = 0;
    return mapped(combined(recording, sourceOf(Metric::BusiestCore).channels, sum), [&](double timeS, float all) {
        const auto level = own.over(std::array{TimeRange{std::exchange(beforeS, timeS), timeS}});
        return level && !std::isnan(all) ? std::max(all - level->mean, 0.0) : missingValue;
    });
}

Series useOfLimit(const Recording& recording)
{
    const auto limitsMib = combined(recording, sourceOf(Metric::CaseRamLimit).channels, sum);
    return mapped(combined(recording, {"case.ram_charged"}, sum), [&](double timeS, float chargedMib) {
        const auto limit = limitsMib.nearest(timeS, 0);
        return limit && limit->value > 0 ? 100 * chargedMib / limit->value : missingValue;
    });
}

Series percentOf(const Recording& recording, const char* usedChannel, std::optional<std::int64_t> totalMib)
{
    return mapped(combined(recording, {usedChannel}, sum), [&](double, float usedMib) {
        return totalMib > 0 ? 100 * usedMib / static_cast<float>(totalMib.value_or(1)) : missingValue;
    });
}

/// Of the three counters, a Xavier's second counts a sagging supply, and the first does from the Orins on.
const char* underVoltageCounterOf(const Recording& recording)
{
    const auto* module = moduleOf(recording);
    return module != nullptr && contains(module->name, "Xavier") ? "overcurrent.oc2" : "overcurrent.oc1";
}

Series seriesOf(const Recording& recording, Metric metric)
{
    auto series = combined(recording, sourceOf(metric).channels, highest);
    if (series.size() > 0) {
        return series;
    }
    switch (metric) {
    case Metric::OtherCpu: return othersCpu(recording);
    case Metric::OverCurrent: return changePerSecond(combined(recording, {"overcurrent.*"}, sum));
    case Metric::UnderVoltage: return changePerSecond(combined(recording, {underVoltageCounterOf(recording)}, sum));
    case Metric::AllCores: return combined(recording, sourceOf(Metric::BusiestCore).channels, sum);
    case Metric::RamUse: return percentOf(recording, "ram.used", recording.board.ramMib);
    case Metric::SwapUse: return percentOf(recording, "swap.used", recording.board.swapMib);
    case Metric::CaseLimitUse: return useOfLimit(recording);
    // A log of tegrastats has only what is used, of swap and of RAM.
    case Metric::SwapTraffic: return changePerSecond(combined(recording, {"swap.used"}, sum));
    case Metric::RamAvailable:
        return mapped(combined(recording, {"ram.used"}, sum), [total = recording.board.ramMib](double, float usedMib) {
            return total > 0 ? static_cast<float>(total.value_or(0)) - usedMib : missingValue;
        });
    default: return {};
    }
}

} // namespace

std::string labelOf(Metric metric)
{
    return sourceOf(metric).label;
}

std::string figureOf(Metric metric, double value)
{
    const auto number = formatFixed(value, value < 9.95 ? 1 : 0);
    return (number.ends_with(".0") ? number.substr(0, number.size() - 2) : number) + sourceOf(metric).unit;
}

double leastChangeOf(Metric metric)
{
    static const std::map<std::string_view, double> byUnit{{" MHz", 20}, {"%", 10},  {" MiB", 50}, {" MiB/s", 0.5},
                                                           {"/s", 20},   {" °C", 3}, {" mW", 500}, {"", 0.3}};
    return byUnit.at(metric == Metric::OverCurrent || metric == Metric::UnderVoltage ? "" : sourceOf(metric).unit);
}

Ranges Metrics::whereThrottled()
{
    auto ranges = (*this)[Metric::HeatThrottle].whereAboveZero();
    std::ranges::copy((*this)[Metric::OverCurrent].whereAboveZero(), std::back_inserter(ranges));
    return joined(std::move(ranges));
}

const MetricSeries& Metrics::operator[](Metric metric)
{
    const auto [entry, isNew] = m_made.try_emplace(metric);
    if (isNew) {
        // Even the first line of a log has its loads, and it may be the only one.
        const bool isLoggedLoad = m_recording.import && std::string_view(sourceOf(metric).unit) == "%";
        entry->second = {seriesOf(m_recording, metric), sourceOf(metric).isRate && !isLoggedLoad};
    }
    return entry->second;
}

} // namespace jetbench
