#include "agent/sensors/sampler.h"

#include "agent/sensors/own_use.h"
#include "agent/sensors/sensor_schedule.h"

#include <ranges>
#include <set>

namespace jetbench::agent {

/// Every task holds it, so that one which comes back from a hang after the run finds it closed rather than gone.
class Sampler::Hub final : public SensorHub, public std::enable_shared_from_this<Hub> {
public:
    Hub(SamplerSettings settings, Journal& journal)
        : m_settings(std::move(settings)), m_clock(journal.clock()), m_journal(&journal)
    {
    }

    /// The threads look after each other, since one more for that would wake the board as often as they do.
    void start()
    {
        const auto self = shared_from_this();
        const std::scoped_lock lock(m_schedulesMutex);
        for (auto& schedule : m_schedules) {
            schedule = std::make_unique<SensorSchedule>(m_clock, [self] { self->afterTick(); });
        }
        for (const auto thread : {MemoryThread, OtherThread}) { // So that these two always wake.
            m_schedules.at(thread)->add({std::make_shared<ReadCost>(period::normal), [] {}});
        }
        m_schedules[MemoryThread]->add({std::make_shared<ReadCost>(period::costly), [self] { self->keepInBudget(); }});
    }

    const BoardTree& tree() const override { return m_settings.tree; }
    const BoardRecord& board() const override { return m_settings.board; }
    Period fastPeriod() const override { return Period(std::chrono::seconds(1)) / m_settings.sampleHz; }
    pid_t agentId() const override { return m_settings.agentId; }

    bool has(std::string_view channel) const override
    {
        const std::scoped_lock lock(m_mutex);
        return m_channels.contains(channel);
    }

    Reading recent(std::string_view channel) const override
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_channels.find(channel);
        if (found == m_channels.end()) {
            return std::nullopt;
        }
        const auto& [latest, position] = found->second;
        const auto oldest = std::max<Period>(period::slow, 2 * latest->cost->period());
        return m_clock.nowUs() - latest->timeUs <= oldest.count() ? latest->readings[position] : std::nullopt;
    }

    void add(Sensor sensor) override
    {
        const std::scoped_lock lock(m_mutex);
        if (m_journal == nullptr || m_channels.contains(sensor.channels.front().name)) {
            return;
        }
        const auto cost = m_costs.emplace_back(std::make_shared<ReadCost>(sensor.period, sensor.keepsRate));
        const auto latest =
            m_rows.emplace_back(std::make_shared<Row>(Row{.name = sensor.channels.front().name,
                                                          .cost = cost,
                                                          .group = m_journal->declare(sensor.channels),
                                                          .readings = std::vector<Reading>(sensor.channels.size()),
                                                          .addedUs = m_clock.nowUs(),
                                                          .owesAValue = sensor.silence == Silence::Fault}));
        for (std::size_t position = 0; position < sensor.channels.size(); ++position) {
            m_channels.try_emplace(sensor.channels[position].name, latest, position);
        }
        m_schedules.at(threadOf(sensor))
            ->add({latest->cost,
                   [self = shared_from_this(), latest, read = std::move(sensor.read),
                    readings = latest->readings]() mutable {
                       const auto timeUs = self->m_clock.nowUs();
                       readings.assign(readings.size(), std::nullopt);
                       if (self->attempt([&] { return read(readings); })) {
                           self->take(*latest, timeUs, readings);
                       }
                   },
                   [this, latest, gap = latest->readings] { take(*latest, m_clock.nowUs(), gap); }});
    }

    void reportMissing(std::string channel, Problem problem) override
    {
        const std::scoped_lock lock(m_mutex);
        if (m_journal != nullptr && m_reported.insert(channel).second) {
            m_journal->add(MissingRecord{std::move(channel), std::move(problem)});
        }
    }

    void record(const ProcessesRecord& processes) override
    {
        const std::scoped_lock lock(m_mutex);
        if (m_journal != nullptr) {
            m_journal->add(processes);
        }
    }

    void noteTool(const std::string& name, pid_t id) override
    {
        const std::scoped_lock lock(m_mutex);
        m_tools[name] = id;
    }

    void addOwnUse()
    {
        add(ownUseSensor(m_settings.ownName, [this] {
            auto ids = m_settings.listHelpers ? m_settings.listHelpers() : std::vector<pid_t>();
            const std::scoped_lock lock(m_mutex);
            std::ranges::copy(std::views::values(m_tools), std::back_inserter(ids));
            return ids;
        }));
    }

    void keepLooking(SensorAccess wanted)
    {
#define JETBENCH_ENTRY(find, access) std::pair(&(find), SensorAccess::access),
        static constexpr std::array finders{JETBENCH_SENSORS(JETBENCH_ENTRY)};
#undef JETBENCH_ENTRY
        constexpr std::chrono::seconds searchPeriod{4};
        const std::scoped_lock lock(m_mutex);
        m_budgetPart += 0.4; // The two kinds of sensors share one budget, also where they are in two processes.
        for (const auto& finder : finders) {
            if (finder.second != wanted) {
                continue;
            }
            m_schedules[OtherThread]->add({m_costs.emplace_back(std::make_shared<ReadCost>(searchPeriod)),
                                           [self = shared_from_this(), find = finder.first] {
                                               self->attempt([&] {
                                                   find(*self);
                                                   return true;
                                               });
                                           }});
        }
    }

    void afterTick()
    {
        const std::scoped_lock schedulesLock(m_schedulesMutex);
        if (m_journal == nullptr) {
            return;
        }
        bool isAnyBusy = false;
        for (const auto& schedule : m_schedules) {
            if (schedule->isBusy()) {
                schedule->checkForHang();
                isAnyBusy = true;
            }
        }
        if (!isAnyBusy) {
            m_journal->writeIfDue();
        }
    }

    void keepInBudget()
    {
        const std::scoped_lock lock(m_mutex);
        if (m_journal == nullptr) {
            return;
        }
        ReadCost::fit(m_costs, m_budgetPart * readBudgetAt(m_settings.sampleHz));
        for (const auto& row : m_rows) {
            if (row->cost->isSlowed() && !row->periodGroup) {
                row->periodGroup = m_journal->declare({{std::string(slowedChannelPrefix) + row->name, "ms", 1000}});
            }
            if (row->periodGroup) {
                m_journal->addSamples(*row->periodGroup, m_clock.nowUs(),
                                      std::array{Reading(row->cost->period().count())});
            }
        }
    }

    void close()
    {
        {
            const std::scoped_lock lock(m_schedulesMutex, m_mutex);
            m_journal = nullptr;
        }
        m_schedules = {};
    }

private:
    enum Thread : std::uint8_t { MemoryThread, FastThread, OtherThread, ThreadCount };

    /// Sensors on a bus, and the list of processes, take milliseconds that the others cannot wait for.
    static Thread threadOf(const Sensor& sensor)
    {
        if (sensor.keepsRate) {
            return MemoryThread;
        }
        return sensor.period < period::normal ? FastThread : OtherThread;
    }

    struct Row {
        std::string name; ///< Of its first channel.
        std::shared_ptr<ReadCost> cost;
        int group;
        std::vector<Reading> readings;
        std::int64_t addedUs = 0;
        bool owesAValue = false;
        int emptyReads = 0;
        std::int64_t timeUs = 0;
        std::optional<int> periodGroup; ///< Once it has been slowed.
    };

    bool attempt(const std::function<bool()>& action)
    {
        try {
            return action();
        } catch (const std::exception& error) {
            reportMissing("", {.what = "A sensor failed.", .because = problemOf(error).text()});
            return false;
        }
    }

    void take(Row& row, std::int64_t timeUs, const std::vector<Reading>& readings)
    {
        const std::scoped_lock lock(m_mutex);
        // What a read brings back after a hang is of no known time.
        if (m_journal != nullptr && timeUs >= row.timeUs) {
            row.timeUs = timeUs;
            row.readings = readings;
            m_journal->addSamples(row.group, timeUs, readings);
            reportIfSilent(row);
        }
    }

    /// A rate takes two reads, and some channels wait for another's first value.
    void reportIfSilent(Row& row)
    {
        constexpr int mostEmptyReads = 2;
        constexpr std::int64_t longestSilenceUs = 1'500'000;
        row.owesAValue = row.owesAValue && std::ranges::none_of(row.readings, &Reading::has_value);
        if (row.owesAValue && ++row.emptyReads > mostEmptyReads && row.timeUs - row.addedUs > longestSilenceUs) {
            row.owesAValue = false;
            m_journal->add(MissingRecord{row.name,
                                         {.what = "The sensor " + row.name + " gave no value in its first seconds.",
                                          .because = "It was found, but reading it failed."}});
        }
    }

    SamplerSettings m_settings;
    RunClock m_clock;
    mutable std::mutex m_mutex;
    std::mutex m_schedulesMutex; ///< Keeps them from ending while a thread looks at them. It goes before `m_mutex`.
    Journal* m_journal;          ///< Null once closed. That takes both mutexes.
    std::map<std::string, std::pair<std::shared_ptr<Row>, std::size_t>, std::less<>> m_channels;
    std::vector<std::shared_ptr<Row>> m_rows;
    std::vector<std::shared_ptr<ReadCost>> m_costs;
    double m_budgetPart = 0.2;
    std::map<std::string, pid_t> m_tools;
    std::set<std::string> m_reported;
    std::array<std::unique_ptr<SensorSchedule>, ThreadCount> m_schedules;
};

Sampler::Sampler(SamplerSettings settings, Journal& journal)
    : m_hub(std::make_shared<Hub>(std::move(settings), journal))
{
    m_hub->start();
    m_hub->addOwnUse();
}

Sampler::~Sampler()
{
    m_hub->close();
}

void Sampler::add(Sensor sensor)
{
    m_hub->add(std::move(sensor));
}

void Sampler::findSensors(SensorAccess access)
{
    m_hub->keepLooking(access);
}

} // namespace jetbench::agent
