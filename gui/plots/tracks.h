#pragma once

#include "gui/plots/stage_lanes.h"
#include "gui/plots/theme.h"
#include "shared/analysis/readiness/sensor_limits.h"
#include "shared/recording/recording.h"

#include <QStringList>

namespace jetbench {

inline constexpr auto latencyTrackId = "latency";

struct Curve {
    Series series;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool isFaint = false;
    /// Where the curve answers for the crosshair, if not just near its samples.
    std::optional<TimeRange> validity;
    double offsetS = 0; ///< Added to its times when it is drawn.
};

/// Curves that share a name and a colour, such as the clocks of all cores.
struct LegendEntry {
    QString label;
    QColor color;
    std::vector<Curve> curves;

    /// "1190", "729–1190", or empty where nothing was measured at that time.
    QString valueAt(double timeS) const;
};

/// What one track of the timeline shows.
struct Track {
    /// In `Rows`, each entry is a row that is shaded by its value.
    enum class Scale : std::uint8_t { FromZero, Percent, Fitted, Logarithmic, Rows };

    QString id;
    QString title;
    QString unit;
    Scale scale = Scale::FromZero;
    std::vector<LegendEntry> entries;
    bool isHidden = false; ///< Some tracks are worth their room only on request, or when something happens on them.
    QString note;          ///< Why the track, or part of it, is empty.
    QString details;       ///< For the tooltip alone.
    bool isCollapsed = false;
    double heightFactor = 1;
    std::shared_ptr<const StageLanes> lanes; ///< In place of curves.
    std::optional<double> deadlineFps;
    std::vector<SensorLimit> limits;

    bool isLatency() const { return id == latencyTrackId; }
    bool hasPlot() const { return !isHidden && !isCollapsed && !entries.empty(); }
    /// The note, the limits, and what its words mean.
    QString explanation() const;
};

/// Always the same tracks in the same order, whatever the recording holds.
std::vector<Track> tracksOf(const Recording& recording, const Theme& theme);

/// Of one channel by itself, whose name is its id. Nothing if the recording has no value of it.
std::optional<Track> channelTrack(const Recording& recording, const QString& name, const Theme& theme);

/// "Cap", "Trip point".
QString nameOf(SensorLimit::Kind kind);

} // namespace jetbench
