#include "gui/plots/tracks.h"

#include "shared/base/text.h"
#include "shared/report/glossary.h"

#include <cmath>
#include <map>
#include <set>

namespace jetbench {
namespace {

/// How far from a sample the crosshair still shows it: a little more than the time between two.
double reachS(const Series& series)
{
    const double spanS = series.timesS.values().back() - series.timesS[0];
    return std::max(0.6, 1.5 * spanS / static_cast<double>(std::max<std::size_t>(series.size() - 1, 1)));
}

void addCurvesOfRun(const Recording& recording, const CaseRun& run, LegendEntry& steps, LegendEntry& frames)
{
    if (recording.hasFrames(run)) {
        frames.curves.push_back(
            {{run.stepsMs.timesS, run.stepGapsMs}, run.firstMeasuredStep() + 1, run.stepGapsMs.size()});
    }
    const TimeRange stepping{run.stepsMs.timesS[0] - (run.stepsMs.trace.values()[0] / 1000.0), run.range.endS};
    steps.curves.push_back({run.stepsMs, 0, run.firstMeasuredStep(), true});
    steps.curves.push_back({run.stepsMs, run.firstMeasuredStep(), run.stepsMs.size(), false, stepping});
}

QString whyNoSteps(const Recording& recording)
{
    const auto& cases = recording.plan().cases;
    if (cases.empty() && recording.isLive) {
        return "During a run, the time of every step appears here.";
    }
    if (cases.empty()) {
        return recording.import ? "A sensor log has no step times." : "This recording holds sensors only.";
    }
    if (cases.front().isCommand() && !cases.front().command.stepPattern) {
        return "To see frame times, add NVTX ranges to the program, or give a step pattern for its output.";
    }
    if (recording.import) {
        return "The log has a summary, but not the time of each step.";
    }
    return recording.isLive ? "Step times appear here when the first case starts." : "No step was measured.";
}

Track latencyTrack(const Recording& recording, const Theme& theme)
{
    Track track{latencyTrackId, "Latency", "ms", Track::Scale::Logarithmic};
    LegendEntry frames{"Frame time", theme.color(ColorRole::Cpu)};
    for (std::size_t index = 0; index < recording.plan().cases.size(); ++index) {
        LegendEntry entry{.color = theme.caseColor(index)};
        for (const auto& run : recording.runs) {
            if (run.caseIndex == index && run.stepsMs.size() > 0) {
                addCurvesOfRun(recording, run, entry, frames);
            }
        }
        if (!entry.curves.empty()) {
            entry.label = QString::fromStdString(recording.plan().caseLabel(index));
            track.entries.push_back(std::move(entry));
            const auto& benchmark = recording.plan().cases[index];
            track.deadlineFps = benchmark.isCommand() ? benchmark.option<double>("fps") : track.deadlineFps;
        }
    }
    if (!frames.curves.empty()) {
        track.entries[0].label = recording.plan().cases.size() == 1 ? "Step" : track.entries[0].label;
        track.entries.push_back(std::move(frames));
    }
    track.note = track.entries.empty() ? whyNoSteps(recording) : QString();
    return track;
}

bool hasValues(const Channel& channel)
{
    return channel.trace.extent(0, channel.trace.size()).has_value();
}

/// Colours go by what a sensor is about, and several on a track can be about the same.
void giveEachItsOwnColor(std::vector<LegendEntry>& entries, const Theme& theme)
{
    std::size_t spare = 0;
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        while (std::ranges::count(entries.begin(), entry, entry->color, &LegendEntry::color) > 0) {
            entry->color = theme.caseColor(spare++);
        }
    }
}

Track sensorTrack(Track track, const Recording& recording, const Theme& theme)
{
    std::set<const Channel*> taken; // By the first source that matches.
    QStringList notes;
    QStringList reasons;
    for (const auto& source : channelTypesOn(track.id.toStdString(), recording)) {
        LegendEntry entry{QString::fromStdString(source.label), theme.color(source.color)};
        for (const auto& channel : recording.channels) {
            if (source.matches(channel.declaration.name) && hasValues(channel) && taken.insert(&channel).second) {
                entry.curves.push_back({recording.series(channel), 0, channel.trace.size()});
            }
        }
        if (!entry.curves.empty()) {
            track.entries.push_back(std::move(entry));
            continue;
        }
        for (const auto& missing : recording.missing) {
            if (source.matches(missing.channel)) {
                notes.append(QString::fromStdString(missing.problem.text()));
                reasons.append(QString::fromStdString(missing.problem.explanation()));
            }
        }
    }
    notes.removeDuplicates();
    reasons.removeDuplicates();
    track.note = (track.entries.empty() ? reasons : notes).join(' ');
    if (track.entries.empty() && notes.isEmpty()) {
        track.note = "The recording has no such samples.";
        track.isHidden = recording.isLive || (recording.import && recording.channels.empty());
    }
    giveEachItsOwnColor(track.entries, theme);
    track.limits = limitsOn(track.id.toStdString(), recording);
    return track;
}

/// A row for each core that has the channel `cpuN.quantity`.
Track coreTrack(Track track, const std::string& quantity, const Recording& recording, const Theme& theme)
{
    std::map<int, const Channel*> byCore;
    for (const auto& channel : recording.channels) {
        const auto& name = channel.declaration.name;
        const auto core = leadingNumber<int>(textAfter(name, "cpu", ".").value_or(""));
        if (core && name == "cpu" + std::to_string(*core) + '.' + quantity && hasValues(channel)) {
            byCore[*core] = &channel;
        }
    }
    for (const auto& [core, channel] : byCore) {
        track.entries.push_back(
            {QString::number(core), theme.accent, {{recording.series(*channel), 0, channel->trace.size()}}});
    }
    track.scale = Track::Scale::Rows;
    track.isHidden = true;
    return track;
}

/// A log has only the channels of Ultralytics' three stages.
Track stageTrack(const Recording& recording, const Theme& theme)
{
    Track track{"stages", "Stages"};
    track.lanes = std::make_shared<const StageLanes>(recording, theme);
    for (const auto& [name, color] : track.lanes->legend()) {
        track.entries.push_back({name, color});
    }
    track = track.entries.empty() ? sensorTrack({"stages", "Stages", "ms"}, recording, theme) : track;
    track.isHidden = track.entries.empty();
    return track;
}

/// Keeps the entries that `isNotable`. If there are none, it keeps all and hides the track.
Track onlyIf(bool (*isNotable)(Extent), Track track)
{
    const auto isDull = [&](const LegendEntry& entry) {
        return std::ranges::none_of(entry.curves, [&](const Curve& curve) {
            return isNotable(curve.series.trace.extent(curve.begin, curve.end).value_or(Extent()));
        });
    };
    track.isHidden = std::ranges::all_of(track.entries, isDull);
    if (!track.isHidden) {
        std::erase_if(track.entries, isDull);
    }
    return track;
}

} // namespace

QString LegendEntry::valueAt(double timeS) const
{
    std::vector<double> values;
    for (const auto& curve : curves) {
        const double ownTimeS = timeS - curve.offsetS;
        const bool isPastItsEnd =
            !curve.validity && curve.end < curve.series.size() && ownTimeS > curve.series.timesS[curve.end];
        if (curve.isFaint || isPastItsEnd || (curve.validity && !curve.validity->contains(ownTimeS))) {
            continue;
        }
        if (const auto point = curve.series.nearest(ownTimeS, curve.validity ? std::numeric_limits<double>::max()
                                                                             : reachS(curve.series))) {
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

QString Track::explanation() const
{
    auto words = title;
    for (const auto& entry : entries) {
        words += " , " + entry.label;
    }
    std::vector lines{(details.isEmpty() ? note : details).toStdString()};
    for (const auto& limit : limits) {
        lines.push_back(nameOf(limit.kind).toStdString() + ", " + limit.subject + ": " +
                        formatShort(std::round(limit.value * 10) / 10) + ' ' + unit.toStdString());
    }
    lines.push_back(explainTermsIn(words.toStdString()));
    return QString::fromStdString(joinNonEmpty(lines, "\n"));
}

std::vector<Track> tracksOf(const Recording& recording, const Theme& theme)
{
    using Scale = Track::Scale;
    const auto track = [&](Track empty) { return sensorTrack(std::move(empty), recording, theme); };
    return {
        latencyTrack(recording, theme),
        stageTrack(recording, theme),
        track({"memory", "Memory", "MiB"}),
        onlyIf([](Extent extent) { return extent.max >= 200; }, track({"paging", "Paging", "per s"})),
        onlyIf([](Extent extent) { return extent.max >= 0.5; }, track({"swapping", "Swapping", "MiB/s"})),
        track({"clocks", "Clocks", "MHz"}),
        coreTrack({"core-clocks", "Clock per core", "MHz"}, "clock", recording, theme),
        track({"load", "Load", "%", Scale::Percent}),
        coreTrack({"core-load", "Load per core", "%"}, "load", recording, theme),
        onlyIf([](Extent) { return true; }, track({"threads", "Threads", "% of a core", Scale::Percent})),
        track({"temperature", "Temperature", "°C", Scale::Fitted}),
        onlyIf([](Extent extent) { return extent.max > 0; }, track({"throttling", "Throttling", "level, or events"})),
        onlyIf([](Extent extent) { return extent.max - extent.min >= 5; }, track({"fan", "Fan", "%", Scale::Percent})),
        track({"power", "Power", "mW"})};
}

std::optional<Track> channelTrack(const Recording& recording, const QString& name, const Theme& theme)
{
    const auto* channel = recording.findChannel(name.toStdString());
    if (channel == nullptr || !hasValues(*channel)) {
        return std::nullopt;
    }
    const auto unit = QString::fromStdString(channel->declaration.unit);
    Track track{name, name, unit == "C" ? "°C" : unit, unit == "C" ? Track::Scale::Fitted : Track::Scale::FromZero};
    track.entries = {{{}, theme.color(ColorRole::Cpu), {{recording.series(*channel), 0, channel->trace.size()}}}};
    return track;
}

QString nameOf(SensorLimit::Kind kind)
{
    static constexpr std::array names{"Total", "Cap", "Rating", "Trip point"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace jetbench
