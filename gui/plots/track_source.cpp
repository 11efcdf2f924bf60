#include "gui/plots/track_source.h"

#include "gui/state/track_arrangement.h"
#include "shared/base/text.h"

#include <QCollator>

namespace jetbench {
namespace {

void applyScales(std::vector<Track>& tracks, TrackScales scales)
{
    for (auto& track : tracks) {
        if (track.isLatency() && scales.isLatencyLinear) {
            track.scale = Track::Scale::FromZero;
        }
        if (scales.fitsSensorsToData) {
            track.limits.clear();
        }
    }
}

/// Hides them, and returns the row that names them.
Track foldEmptySensors(std::vector<Track>& tracks)
{
    Track folded{.title = "Not recorded"};
    std::vector<std::string> titles;
    QStringList reasons;
    for (auto& track : tracks) {
        if (!track.isHidden && track.entries.empty() && !track.isLatency()) {
            track.isHidden = true;
            titles.push_back(track.title.toLower().toStdString());
            reasons.append(track.title + ": " + track.note);
        }
    }
    folded.isHidden = titles.empty();
    folded.note = QString::fromStdString(capitalised(listInWords(titles))) + ". Point here to see why.";
    folded.details = reasons.join('\n');
    return folded;
}

Failure noSuchTrack(const QString& id, const std::vector<Track>& standard, const QStringList& channels)
{
    std::vector<std::string> ids;
    for (const auto& track : standard) {
        if (!track.entries.empty()) {
            ids.push_back(track.id.toStdString());
        }
    }
    if (!channels.isEmpty()) {
        ids.push_back("a channel such as " + channels.first().toStdString());
    }
    return badInput({.what = "There is no data for a track named " + inQuotes(id.toStdString()) + ".",
                     .remedy = ids.empty() ? "" : "Choose from " + listInWords(ids, "or") + "."});
}

} // namespace

std::vector<Track> TrackSource::standard(const Theme& theme) const
{
    return overlay.comparison ? overlay.tracks(theme) : tracksOf(snapshot->recording, theme);
}

QStringList TrackSource::channels() const
{
    QStringList names;
    for (const auto& channel : snapshot->recording.channels) {
        if (channel.trace.extent(0, channel.trace.size())) {
            names.append(QString::fromStdString(channel.declaration.name));
        }
    }
    QCollator byNumber(QLocale::English); // cpu2 before cpu10.
    byNumber.setNumericMode(true);
    std::ranges::sort(names, byNumber);
    return names;
}

std::vector<Track> TrackSource::chosen(const QStringList& ids, TrackScales scales, const Theme& theme) const
{
    const auto all = standard(theme);
    std::vector<Track> tracks;
    std::ranges::copy_if(all, std::back_inserter(tracks),
                         [&](const Track& track) { return ids.isEmpty() && track.hasPlot(); });
    for (const auto& id : ids) {
        const auto found = std::ranges::find(all, id, &Track::id);
        const auto track = found != all.end() ? *found : channelTrack(snapshot->recording, id, theme).value_or(Track());
        if (track.entries.empty()) {
            throw noSuchTrack(id, all, channels());
        }
        tracks.emplace_back(track).isHidden = false;
    }
    applyScales(tracks, scales);
    return tracks;
}

std::vector<Track> TrackSource::arranged(const TrackArrangement& arrangement, const Theme& theme) const
{
    auto tracks = standard(theme);
    for (const auto& id : arrangement.added()) {
        if (const auto found = std::ranges::find(tracks, id, &Track::id); found != tracks.end()) {
            found->isHidden = found->isHidden && found->entries.empty();
        } else if (auto track = channelTrack(snapshot->recording, id, theme)) {
            tracks.push_back(std::move(*track));
        }
    }
    std::ranges::stable_sort(tracks, {}, [&](const Track& track) { return arrangement.placeOf(track.id); });
    for (auto& track : tracks) {
        track.isHidden = track.isHidden || arrangement.isHidden(track.id);
        track.isCollapsed = arrangement.isCollapsed(track.id);
        track.heightFactor = arrangement.heightFactorOf(track.id);
    }
    applyScales(tracks, arrangement.scales());
    tracks.push_back(foldEmptySensors(tracks));
    return tracks;
}

} // namespace jetbench
