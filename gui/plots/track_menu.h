#pragma once

#include "gui/plots/track_source.h"

class QMenu;

namespace jetbench {

/// Replaces its content by an entry to show or hide each track and channel, and the choices about the scales.
void fillTrackMenu(QMenu& menu, const TrackSource& source, TrackArrangement& arrangement);

} // namespace jetbench
