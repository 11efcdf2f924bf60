#pragma once

#include "agent/journal/journal.h"
#include "agent/sensors/sensor.h"

namespace jetbench::agent {

/// Finds the board's sensors and reads each at its own pace into the journal, for as long as it lives.
class Sampler final : public SensorHub {
public:
    Sampler(const BoardTree& tree, const BoardRecord& board, Journal& journal, std::vector<Sensor> extraSensors);
    ~Sampler() override;

    const BoardTree& tree() const override { return m_tree; }
    const BoardRecord& board() const override { return m_board; }
    void add(Sensor sensor) override;
    void reportMissing(std::string channel, Problem problem) override;

private:
    struct Entry {
        Sensor sensor;
        int group;
        std::int64_t dueUs = 0;
    };

    void sampleUntilStopped(const std::stop_token& stop);

    const BoardTree& m_tree;
    const BoardRecord& m_board;
    Journal& m_journal;
    std::vector<Entry> m_entries;
    std::jthread m_thread;
};

} // namespace jetbench::agent
