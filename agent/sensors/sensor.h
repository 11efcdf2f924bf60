#pragma once

#include "agent/board/board_tree.h"
#include "agent/sensors/sensor_file.h"
#include "shared/records/records.h"

#include <chrono>
#include <functional>
#include <span>

namespace jetbench::agent {

/// Every period is a multiple of the shortest, so that sensors share their wake-ups.
namespace period {
inline constexpr std::chrono::milliseconds fast{50};
inline constexpr std::chrono::milliseconds normal{200};
} // namespace period

/// Channels that are read together.
struct Sensor {
    std::vector<ChannelDeclaration> channels;
    std::chrono::milliseconds period = period::normal;
    /// Fills in what it can, one reading a channel; the rest stays missing. False means that there is no news.
    std::function<bool(std::span<Reading>)> read;
};

/// What a sensor's file needs to look at the board and to offer what it finds.
class SensorHub {
public:
    virtual ~SensorHub() = default;

    virtual const BoardTree& tree() const = 0;
    virtual const BoardRecord& board() const = 0;
    virtual void add(Sensor sensor) = 0;
    virtual void reportMissing(std::string channel, Problem problem) = 0;
};

// One file each. To add a sensor, write such a function and list it in sampler.cpp.
void findCpuClocks(SensorHub& hub);
void findCpuLoad(SensorHub& hub);
void findJetsonGpu(SensorHub& hub);
void findMemory(SensorHub& hub);
void findNvidiaSmi(SensorHub& hub);

} // namespace jetbench::agent
