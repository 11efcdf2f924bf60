#include "agent/sensors/sampler.h"

namespace jetbench::agent {

Sampler::Sampler(const BoardTree& tree, const BoardRecord& board, Journal& journal, std::vector<Sensor> extraSensors)
    : m_tree(tree), m_board(board), m_journal(journal)
{
    for (const auto find : {findMemory, findCpuLoad, findCpuClocks, findJetsonGpu, findNvidiaSmi}) {
        try {
            find(*this);
        } catch (const std::exception& error) {
            m_journal.add(LogRecord{problemOf(error).text()});
        }
    }
    for (auto& sensor : extraSensors) {
        add(std::move(sensor));
    }
    m_thread = std::jthread([this](const std::stop_token& stop) { sampleUntilStopped(stop); });
}

Sampler::~Sampler() = default;

void Sampler::add(Sensor sensor)
{
    const int group = m_journal.declare(sensor.channels);
    m_entries.push_back({std::move(sensor), group});
}

void Sampler::reportMissing(std::string channel, Problem problem)
{
    m_journal.add(MissingRecord{std::move(channel), std::move(problem)});
}

void Sampler::sampleUntilStopped(const std::stop_token& stop)
{
    using std::chrono::microseconds;
    const auto& clock = m_journal.clock();
    std::vector<Reading> readings;
    while (!stop.stop_requested()) {
        std::int64_t nextDueUs = clock.nowUs() + microseconds(period::normal).count();
        for (auto& entry : m_entries) {
            if (const auto nowUs = clock.nowUs(); nowUs >= entry.dueUs) {
                readings.assign(entry.sensor.channels.size(), std::nullopt);
                if (entry.sensor.read(readings)) {
                    m_journal.addSamples(entry.group, nowUs, readings);
                }
                // On the period's grid, so that ticks neither drift nor bunch up after a delay.
                const auto periodUs = microseconds(entry.sensor.period).count();
                entry.dueUs = ((nowUs / periodUs) + 1) * periodUs;
            }
            nextDueUs = std::min(nextDueUs, entry.dueUs);
        }
        std::this_thread::sleep_for(microseconds(nextDueUs - clock.nowUs()));
    }
}

} // namespace jetbench::agent
