#pragma once

#include "agent/journal/journal.h"
#include "agent/sensors/sensor.h"
#include "shared/protocol/agent_channels.h"

namespace jetbench::agent {

enum class SensorAccess : std::uint8_t { Open, Guarded };

struct SamplerSettings {
    BoardTree tree;
    BoardRecord board;
    int sampleHz = Plan().sampleHz;
    pid_t agentId = 0;
    std::string ownName = agentChannelName;          ///< Begins the channels of this process's own cost.
    std::function<std::vector<pid_t>()> listHelpers; ///< Other processes whose cost belongs there.
};

/// Finds the board's sensors and reads each at its own rate into the journal, for as long as it lives. Where the
/// reads cost too much, it slows the costliest.
class Sampler {
public:
    Sampler(SamplerSettings settings, Journal& journal);
    ~Sampler();
    Sampler(const Sampler&) = delete;
    Sampler& operator=(const Sampler&) = delete;

    void add(Sensor sensor);
    /// Where there is a root process, the guarded ones are its alone.
    void findSensors(SensorAccess access);

private:
    class Hub;
    std::shared_ptr<Hub> m_hub;
};

} // namespace jetbench::agent
