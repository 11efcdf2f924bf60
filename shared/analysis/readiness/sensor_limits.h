#pragma once

#include "shared/recording/channel_types.h"
#include "shared/recording/recording.h"

namespace jetbench {

/// A level that the timeline draws a sensor against.
struct SensorLimit {
    enum class Kind : std::uint8_t { Total, Cap, Rating, TripPoint };

    Kind kind = Kind::Total;
    std::string subject; ///< "RAM", "GPU".
    double value = 0;    ///< In the track's unit.
    ColorRole color = ColorRole::Other;
};

/// Those that are known for the track "memory", "clocks" or "temperature".
std::vector<SensorLimit> limitsOn(std::string_view track, const Recording& recording);

} // namespace jetbench
