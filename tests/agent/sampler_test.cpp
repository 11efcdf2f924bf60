#include "agent/sensors/case_use.h"
#include "agent/sensors/read_budget.h"
#include "agent/sensors/sampler.h"
#include "shared/stats/agent_cost.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/board_tree.h"

#include <fcntl.h>
#include <semaphore>

namespace jetbench::test {
namespace {

/// Counts its reads, and calls `duringRead` in each.
agent::Sensor standInSensor(const std::string& name, const std::function<void(int count)>& duringRead)
{
    return {{{name, ""}}, std::chrono::milliseconds(20), [duringRead, count = 0](std::span<Reading> readings) mutable {
                duringRead(++count);
                readings[0] = count;
                return true;
            }};
}

struct StandInRun {
    StandInRun() { journal.add(HeaderRecord()); }

    QString path = scratchPath("run.jbench");
    agent::FileDescriptor file = agent::openFile(path.toStdString(), O_WRONLY | O_CREAT);
    agent::StopRequest stop;
    agent::Journal journal{file.get(), stop};
};

class SamplerTest : public QObject {
    Q_OBJECT

private slots:
    void aSensorThatHangsCostsOnlyItsOwnTrace()
    {
        const auto release = std::make_shared<std::binary_semaphore>(0);
        StandInRun run;
        const auto& path = run.path;
        const auto samplesOf = [&](const char* name) {
            const auto recording = load(path);
            const auto values = recording.findChannel(name)->trace.values();
            return std::vector(values.begin(), values.end());
        };
        {
            agent::Sampler sampler({agent::BoardTree(std::nullopt), {}}, run.journal);
            sampler.add(standInSensor("hangs", [release](int count) {
                if (count == 2 || count == 4) {
                    release->acquire();
                }
            }));
            sampler.add(standInSensor("throws", [](int) { throw std::runtime_error("broken"); }));
            sampler.add(standInSensor("healthy", [](int) {}));
            QVERIFY(waitForText(path, "A sensor failed."));
            WAIT_FOR(samplesOf("healthy").size() > 20);
            QCOMPARE(samplesOf("hangs").size(), 2U);
            QVERIFY(std::isnan(samplesOf("hangs").back()));

            release->release();
            WAIT_FOR(samplesOf("hangs").back() == 3);
            const auto healthyCount = samplesOf("healthy").size();
            WAIT_FOR(samplesOf("healthy").size() > healthyCount + 5);
        } // Ends although the sensor hangs again.
        run.journal.finish({});
        release->release();
        QVERIFY(!load(path).damage);
    }

    void everyThreadIsRelievedOfASensorThatHangs_data() { addRowsNamed({"memory", "slow"}); }

    void everyThreadIsRelievedOfASensorThatHangs()
    {
        const auto release = std::make_shared<std::binary_semaphore>(0);
        const auto reads = std::make_shared<std::atomic<int>>(0);
        StandInRun run;
        {
            agent::Sampler sampler({agent::BoardTree(std::nullopt), {}}, run.journal);
            for (auto sensor : {standInSensor("hangs", [release](int) { release->acquire(); }),
                                standInSensor("healthy", [reads](int) { ++*reads; })}) {
                sensor.period = agent::period::normal;
                sensor.keepsRate = QTest::currentDataTag() == std::string_view("memory");
                sampler.add(sensor);
            }
            WAIT_FOR(*reads > 2);
        }
        release->release();
    }

    void aJournalWithoutNewsStillShowsSignsOfLife()
    {
        const StandInRun run;
        QVERIFY(waitForText(run.path, R"("k":"alive")"));
    }

    void theCostliestAreSlowedUntilAllFitAndComeBack()
    {
        using namespace std::chrono_literals;
        using agent::ReadCost;
        const std::vector costs{std::make_shared<ReadCost>(50ms), std::make_shared<ReadCost>(200ms),
                                std::make_shared<ReadCost>(2s)};
        const auto periodsMsAfter = [&](const std::array<int, 3>& readsUs, int rounds) {
            QList<qint64> periodsMs;
            for (int round = 0; round < rounds; ++round) {
                for (std::size_t index = 0; index < costs.size(); ++index) {
                    costs[index]->add(std::chrono::microseconds(readsUs.at(index)));
                }
                ReadCost::fit(costs, 0.005);
            }
            std::ranges::transform(costs, std::back_inserter(periodsMs),
                                   [](const auto& cost) { return cost->period() / 1ms; });
            return periodsMs;
        };
        QCOMPARE(periodsMsAfter({9000, 9000, 900'000}, 1), QList<qint64>({50, 200, 2000})); // First runs do not count.
        QCOMPARE(periodsMsAfter({50, 200, 20'000}, 1), QList<qint64>({50, 200, 8000}));
        QCOMPARE(periodsMsAfter({50, 200, 20'000}, 9), QList<qint64>({50, 200, 8000}));
        QCOMPARE(periodsMsAfter({10, 200, 1000}, 9), QList<qint64>({50, 200, 2000}));
        QCOMPARE(periodsMsAfter({10, 100'000, 100}, 9), QList<qint64>({50, 1600, 2000}));
    }

    void aCostlySensorIsSlowedAndTheRecordingSaysSo()
    {
        StandInRun run;
        const auto& path = run.path;
        agent::Sampler sampler({agent::BoardTree(std::nullopt), {}}, run.journal);
        sampler.add(standInSensor("costly", [](int) {
            const auto until = std::clock() + (CLOCKS_PER_SEC / 500);
            while (std::clock() < until) {
            }
        }));
        QVERIFY(waitForText(path, "agent.slowed.costly"));
        const auto countBefore = load(path).findChannel("costly")->trace.size();
        WAIT_FOR(load(path).findChannel("costly")->trace.size() > countBefore + 8);
        const auto recording = load(path);
        QCOMPARE(recording.meanOf("agent.slowed.costly", {0, recording.durationS}), 160);
        const auto timesS = recording.series(*recording.findChannel("costly")).timesS;
        QVERIFY(timesS[countBefore + 8] - timesS[countBefore + 2] > 5 * 0.12);
        const auto cost = agentCostOf(recording);
        QVERIFY(cost.cpuPercent > 1 && cost.peakRssMib > 1 && std::ranges::count(cost.slowedChannels, "costly") == 1);
    }

    void memoryKeepsItsRateWhereEveryReadIsCostly()
    {
        // Long files stand in for a slow processor. Memory's is the longer one, so it would be slowed first.
        const auto tree = makeBoardTree("nano");
        for (const auto& [file, lines] : {std::pair("/proc/meminfo", 400'000), {"/proc/stat", 100'000}}) {
            writeText(tree + file, QByteArray("Mapped: 1 cpus\n").repeated(lines) + readText(tree + file));
        }
        const auto path = scratchPath("run.jbench");
        const Child agent(
            agentCommand({"run", writePlan(R"("idle_s": 600, "cases": [])"), "-o", path, "--sysroot", tree}));
        QVERIFY(waitForText(path, "agent.slowed.cpu.load"));
        WAIT_FOR(load(path).findChannel("agent.slowed.cpu.load")->trace.size() >= 2);
        QCOMPARE(std::ranges::count(agentCostOf(load(path)).slowedChannels, "ram.used"), 0);
        QVERIFY(agent::caseUseSensor(std::make_shared<agent::CaseProcess>()).keepsRate);
    }

    void allOfTheAgentsProcessesCount()
    {
        const auto path = scratchPath("run.jbench");
        VERIFY_STATUS(runJetbench({"watch", "--board", "local", "--sysroot", makeBoardTree("agx-orin"), "--sudo",
                                   "--duration", "2.5", "-o", path}),
                      0);
        const auto recording = load(path);
        const auto peakOf = [&](const char* name) {
            return std::ranges::max(recording.findChannel(name)->trace.values());
        };
        // The last record knows the main process alone, without its watchdog and its follower.
        QVERIFY(peakOf("agent.rss") > recording.end.value_or(EndRecord()).agentRssMib.value_or(1e9) + 0.5);
        const auto agent = runJetbench({"report", path, "--json"}).json()["agent"];
        VERIFY_NEAR(agent["rss_mib"].toDouble(), peakOf("agent.rss") + peakOf("agent.root.rss"), 0.01);
        QVERIFY(agent["cpu_percent"].toDouble() > recording.meanOf("agent.cpu", {0, recording.durationS}));
        VERIFY_CONTAINS(runJetbench({"report", path}).output, "The agent took ");
    }
};

const bool hasSamplerTest = addSuite<SamplerTest>("sampler");

} // namespace
} // namespace jetbench::test

#include "sampler_test.moc"
