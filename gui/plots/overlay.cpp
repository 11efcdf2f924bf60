#include "gui/plots/overlay.h"

namespace jetbench {
namespace {

/// Colour tells the sides apart, so each thing that is measured gets a track of its own.
struct Split {
    const char* id;
    const char* title;
    const char* sourceId;
    QStringList labels; ///< The first of them that the source has. Latency falls back on all its entries.
};

const std::vector<Split>& splits()
{
    static const std::vector<Split> all{
        {"latency", "Latency", "latency", {"Frame time"}},
        {"memory", "RAM used", "memory", {"RAM used"}},
        {"cpu-clock", "CPU clock", "clocks", {"CPU"}},
        {"gpu-clock", "GPU clock", "clocks", {"GPU"}},
        {"emc-clock", "EMC clock", "clocks", {"EMC"}},
        {"cpu-load", "CPU load", "load", {"CPU"}},
        {"gpu-load", "GPU load", "load", {"GPU"}},
        {"temperature", "Temperature", "temperature", {"Junction", "GPU", "CPU", "Others"}},
        {"power", "Power", "power", {"Total"}}};
    return all;
}

std::optional<TimeRange> intervalOf(const Overlay& overlay, std::size_t side)
{
    const auto& snapshot = *overlay.comparison->sides[side].snapshot;
    const auto& recording = snapshot.recording;
    if (!overlay.match) {
        return TimeRange{recording.subjectStartS(), recording.durationS};
    }
    const auto* result = overlay.comparison->matches.at(*overlay.match).cases[side];
    const auto run = std::ranges::find_if(
        recording.runs, [&](const CaseRun& each) { return &snapshot.results->cases.at(each.caseIndex) == result; });
    return run == recording.runs.end() ? std::nullopt : std::optional(run->range);
}

std::vector<Curve> curvesOf(const Track& source, const Split& split)
{
    for (const auto& label : split.labels) {
        if (const auto found = std::ranges::find(source.entries, label, &LegendEntry::label);
            found != source.entries.end()) {
            return found->curves;
        }
    }
    std::vector<Curve> curves;
    if (source.id == "latency") {
        for (const auto& entry : source.entries) {
            curves.insert(curves.end(), entry.curves.begin(), entry.curves.end());
        }
    }
    return curves;
}

/// What lies in the interval, moved so that this starts at zero.
std::vector<Curve> cutTo(TimeRange interval, std::vector<Curve> curves)
{
    for (auto& curve : curves) {
        curve.offsetS = -interval.startS;
        curve.begin = std::max(curve.begin, curve.series.firstAtOrAfter(interval.startS));
        curve.end = std::min(curve.end, curve.series.firstAtOrAfter(interval.endS + 1e-6));
    }
    std::erase_if(curves, [](const Curve& curve) { return curve.begin >= curve.end; });
    return curves;
}

} // namespace

SnapshotPtr Overlay::frame() const
{
    Recording recording{.header = {.runId = match ? std::to_string(*match) : "whole"}, .isLive = comparison->isLive()};
    for (std::size_t side = 0; side < comparison->sides.size(); ++side) {
        recording.header.runId += comparison->sides[side].snapshot->recording.header.runId;
        recording.durationS = std::max(recording.durationS, intervalOf(*this, side).value_or(TimeRange()).lengthS());
    }
    return std::make_shared<const Snapshot>(Snapshot{recording, std::make_shared<const Results>()});
}

std::vector<Track> Overlay::tracks(const Theme& theme) const
{
    std::vector<Track> overlaid(splits().size());
    for (std::size_t side = 0; side < comparison->sides.size(); ++side) {
        const auto sources = tracksOf(comparison->sides[side].snapshot->recording, theme);
        const auto interval = intervalOf(*this, side);
        for (std::size_t index = 0; index < overlaid.size(); ++index) {
            const auto& split = splits()[index];
            const auto& source = *std::ranges::find(sources, QString(split.sourceId), &Track::id);
            auto& track = overlaid[index];
            track = {split.id, split.title, source.unit, source.scale, std::move(track.entries)};
            if (auto curves = interval ? cutTo(*interval, curvesOf(source, split)) : std::vector<Curve>();
                !curves.empty()) {
                track.entries.push_back(
                    {QString::fromStdString(comparison->sides[side].letter), theme.sideColor(side), std::move(curves)});
            }
        }
    }
    for (auto& track : overlaid) {
        track.isHidden = track.entries.empty() && &track != overlaid.data();
    }
    if (overlaid.front().entries.empty()) {
        overlaid.front().note = comparison->isLive() ? "Step times appear here when the first board starts."
                                                     : "No step was measured in any run.";
    }
    return overlaid;
}

} // namespace jetbench
