#include "gui/plots/tracks.h"

#include "shared/base/text.h"

#include <fnmatch.h>

#include <limits>

namespace jetbench {
namespace {

constexpr double sampleReachS = 0.6;

struct Source {
    const char* channelPattern;
    const char* label;
    Ink ink;
};

bool matches(const Source& source, const std::string& channel)
{
    return fnmatch(source.channelPattern, channel.c_str(), 0) == 0;
}

Track latencyTrack(const Recording& recording, const Theme& theme)
{
    Track track{"latency", "Latency", "ms", Track::Scale::Logarithmic};
    for (std::size_t index = 0; index < recording.plan().cases.size(); ++index) {
        LegendEntry entry{.color = theme.caseColor(index)};
        for (const auto& run : recording.runs) {
            if (run.caseIndex == index && run.stepsMs.size() > 0) {
                const TimeRange stepping{run.stepsMs.timesS[0] - (run.stepsMs.trace.values()[0] / 1000.0),
                                         run.range.endS};
                entry.curves.push_back({run.stepsMs, 0, run.firstMeasuredStep(), true});
                entry.curves.push_back({run.stepsMs, run.firstMeasuredStep(), run.stepsMs.size(), false, stepping});
            }
        }
        if (!entry.curves.empty()) {
            entry.label = QString::fromStdString(recording.plan().caseLabel(index));
            track.entries.push_back(std::move(entry));
        }
    }
    if (track.entries.empty() && recording.plan().cases.empty()) {
        track.note = recording.isLive ? "Choose a model and click Run comparison to see every step here."
                                      : "This recording holds sensors only.";
    } else if (track.entries.empty()) {
        track.note =
            recording.isLive ? "Steps appear here as soon as the first case takes one." : "No case took a step.";
    }
    return track;
}

Track sensorTrack(Track track, std::initializer_list<Source> sources, const Recording& recording, const Theme& theme)
{
    QStringList notes;
    QStringList reasons;
    for (const auto& source : sources) {
        LegendEntry entry{source.label, theme.color(source.ink)};
        for (const auto& channel : recording.channels) {
            if (matches(source, channel.declaration.name) && channel.trace.extent(0, channel.trace.size())) {
                entry.curves.push_back({recording.series(channel), 0, channel.trace.size()});
            }
        }
        if (!entry.curves.empty()) {
            track.entries.push_back(std::move(entry));
            continue;
        }
        for (const auto& missing : recording.missing) {
            if (matches(source, missing.channel)) {
                notes.append(QString::fromStdString(missing.problem.text()));
                reasons.append(QString::fromStdString(missing.problem.explanation()));
            }
        }
    }
    notes.removeDuplicates();
    reasons.removeDuplicates();
    track.note = track.entries.empty() ? "Not recorded. " + reasons.join(' ') : notes.join(' ');
    if (track.entries.empty() && notes.isEmpty()) {
        track.note = recording.isLive ? "Waiting for the first samples." : "The board gave no such samples.";
    }
    return track;
}

} // namespace

QString LegendEntry::valueAt(double timeS) const
{
    std::vector<double> values;
    for (const auto& curve : curves) {
        if (curve.isFaint || (curve.validity && !curve.validity->contains(timeS))) {
            continue;
        }
        if (const auto point =
                curve.series.nearest(timeS, curve.validity ? std::numeric_limits<double>::max() : sampleReachS)) {
            values.push_back(point->value);
        }
    }
    if (values.empty()) {
        return {};
    }
    const auto [lowest, highest] = std::ranges::minmax(values);
    const auto low = formatNumber(lowest);
    const auto high = formatNumber(highest);
    return QString::fromStdString(low == high ? low : low + "–" + high);
}

std::vector<Track> tracksOf(const Recording& recording, const Theme& theme)
{
    return {latencyTrack(recording, theme),
            sensorTrack({"memory", "Memory", "MiB"},
                        {{"ram.used", "RAM used", Ink::Memory},
                         {"swap.used", "Swap", Ink::Swap},
                         {"gpu.memory", "GPU used", Ink::Gpu},
                         {"case.rss", "Case RAM", Ink::Case},
                         {"case.gpu_reserved", "Case GPU", Ink::CaseGpu}},
                        recording, theme),
            sensorTrack({"clocks", "Clocks", "MHz"},
                        {{"cpu[0-9]*.clock", "CPU", Ink::Cpu}, {"gpu.clock", "GPU", Ink::Gpu}}, recording, theme),
            sensorTrack({"load", "Load", "%", Track::Scale::Percent},
                        {{"cpu.load", "CPU", Ink::Cpu}, {"gpu.load", "GPU", Ink::Gpu}}, recording, theme)};
}

} // namespace jetbench
