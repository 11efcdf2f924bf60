#pragma once

#include "gui/plots/overlay.h"
#include "gui/state/track_scales.h"

namespace jetbench {

class TrackArrangement;

/// The tracks that a timeline can show: those of a recording, or of an overlay.
struct TrackSource {
    SnapshotPtr snapshot; ///< An overlay's frame.
    Overlay overlay;

    /// The standard ones, empty and hidden ones too.
    std::vector<Track> standard(const Theme& theme) const;
    /// Those that can have a track of their own, by name.
    QStringList channels() const;

    /// For a figure: these, or the usual ones that have data. Throws a bad-input Failure for an id without data.
    std::vector<Track> chosen(const QStringList& ids, TrackScales scales, const Theme& theme) const;
    /// For the window. Sensors that were not recorded share one last row.
    std::vector<Track> arranged(const TrackArrangement& arrangement, const Theme& theme) const;
};

} // namespace jetbench
