#include "gui/library/marking.h"

#include "gui/files/file_names.h"
#include "gui/link/recording_writer.h"
#include "shared/base/text.h"

#include <cmath>

namespace jetbench {

void addMarker(Recording& recording, const QString& path, const UserMarker& marker)
{
    if (RecordingWriter::isInUse(path)) {
        throw badInput({.what = "Another JetBench is still writing this recording.",
                        .remedy = "Add the marker in that JetBench, or wait until the run ends."});
    }
    if (trimmed(marker.name).empty() || QString::fromStdString(marker.name).size() > UserMarker::longestName) {
        throw badInput({.what = "A marker needs a name of up to 120 characters."});
    }
    if (!(marker.timeS >= 0 && marker.timeS <= recording.durationS)) {
        throw badInput({.what = "A marker must lie within the recording, from 0 to " +
                                formatShort(std::floor(1000 * recording.durationS) / 1000) + " s."});
    }
    if (recording.damage && !recording.interruptionCause) { // It would not be read behind the damage.
        throw badInput({.what = "A marker cannot be added to this recording.",
                        .because = recording.damage->what,
                        .remedy = "If the board still has the rest of the run, collect it first."});
    }
    appendRecord(nativePath(path), marker.record(), "the marker");
    recording.markers.append({{marker.timeS, marker.timeS},
                              std::make_shared<const SpanRecord>(SpanRecord{MarkerRecord::usersTrack, marker.name})});
}

} // namespace jetbench
