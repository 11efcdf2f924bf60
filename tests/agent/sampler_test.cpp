#include "agent/sensors/sampler.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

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

class SamplerTest : public QObject {
    Q_OBJECT

private slots:
    void aSensorThatHangsCostsOnlyItsOwnTrace()
    {
        const auto release = std::make_shared<std::binary_semaphore>(0);
        const auto path = scratchPath("run.jbench");
        const auto samplesOf = [&](const char* name) {
            const auto recording = load(path);
            const auto values = recording.findChannel(name)->trace.values();
            return std::vector(values.begin(), values.end());
        };
        const auto file = agent::openFile(path.toStdString(), O_WRONLY | O_CREAT);
        agent::StopRequest stop;
        agent::Journal journal(file.get(), stop);
        journal.add(HeaderRecord());
        {
            agent::Sampler sampler({agent::BoardTree(std::nullopt), {}}, journal);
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
        journal.finish({});
        release->release();
        QVERIFY(!load(path).damage);
    }
};

const bool isAdded = addSuite<SamplerTest>("sampler");

} // namespace
} // namespace jetbench::test

#include "sampler_test.moc"
