#include "shared/analysis/compare/gate.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"

#include <random>

namespace jetbench::test {
namespace {

using enum Gate::Outcome;

SnapshotPtr repeatsOf(const std::vector<double>& mediansMs, const std::string& model = "resnet18")
{
    return snapshotOf(generatedRepeats(mediansMs, {.model = model, .targets = {cpuFp32}}).read());
}

/// Five repeats of 400 steps whose quartiles are 10% apart. Every fiftieth step takes `tailFactor` times as long.
GeneratedRecording scatteredRepeats(double medianMs, unsigned seed, double tailFactor = 1)
{
    std::mt19937 random(seed);
    GeneratedRecording recording(RunRequest{.model = "resnet18", .targets = {cpuFp32}, .repeats = 5}.plan());
    for (int repeat = 0; repeat < 5; ++repeat) {
        std::vector<double> stepsMs;
        stepsMs.reserve(400);
        for (int step = 0; step < 400; ++step) {
            stepsMs.push_back(medianMs * std::lognormal_distribution(0.0, std::log(1.1) / 1.349)(random) *
                              (step % 50 == 0 ? tailFactor : 1));
        }
        recording.run(0, stepsMs);
    }
    return recording;
}

Gate gateBetween(const SnapshotPtr& before, const SnapshotPtr& after, const GateLimits& limits = {5})
{
    return gateOn(*compareRecordings({before, after}), limits);
}

class GateTest : public QObject {
    Q_OBJECT

private slots:
    void itLooksAtTheWholeInterval()
    {
        const auto steady = repeatsOf({10, 10, 10});
        QCOMPARE(gateBetween(steady, repeatsOf({12, 12, 12})).outcome, Slower);
        QCOMPARE(gateBetween(steady, repeatsOf({12, 12, 12}), {25}).outcome, Passed);
        QCOMPARE(gateBetween(steady, repeatsOf({5, 5, 5}), {0}).outcome, Passed);
        QCOMPARE(gateBetween(steady, repeatsOf({5, 5})).outcome, Refused);
    }

    void scatteredStepsHideNoSlowdown()
    {
        for (unsigned seed = 0; seed < 20; seed += 2) {
            const auto before = snapshotOf(scatteredRepeats(10, seed).end().read());
            QCOMPARE(gateBetween(before, snapshotOf(scatteredRepeats(11.5, seed + 1).end().read())).outcome, Slower);
            const auto equal = gateBetween(before, snapshotOf(scatteredRepeats(10, seed + 1).end().read()));
            QVERIFY(equal.outcome == Passed && equal.isDecided);
        }
    }

    void anUndecidedOneSaysSoAndCanFail()
    {
        QStringList words{"compare",
                          generatedRepeats({10, 10, 10}).save(),
                          generatedRepeats({10, 12, 14}).save(),
                          "--fail-if-slower",
                          "5",
                          "--json"};
        const auto lenient = runJetbench(words);
        VERIFY_STATUS(lenient, 0);
        VERIFY_CONTAINS(lenient.errors, "UNDECIDED");
        QVERIFY(lenient.json()["gate"]["outcome"] == "passed" && lenient.json()["gate"]["decided"] == false);
        const auto strict = runJetbench(words << "--fail-if-inconclusive");
        VERIFY_STATUS(strict, 5);
        QCOMPARE(strict.json()["gate"]["outcome"], "inconclusive");
    }

    void aModelMayHaveANewName()
    {
        QCOMPARE(gateBetween(repeatsOf({10, 10, 10}, "v1.onnx"), repeatsOf({12, 12, 12}, "v2.onnx")).outcome, Slower);
        QCOMPARE(gateBetween(repeatsOf({10, 10, 10}, "v1.onnx"), repeatsOf({10, 10, 10}, "v2.onnx")).outcome, Passed);
    }

    void itBoundsTheTailTheMemoryAndTheEnergy()
    {
        const auto with = [](double tailFactor, std::int64_t rssKib, int powerMw) {
            auto recording = scatteredRepeats(10, 1, tailFactor)
                                 .channel("power.total", "mW", std::vector<Reading>(200, powerMw))
                                 .end()
                                 .read();
            for (auto& run : recording.runs) {
                run.end = {.status = "ok", .peakRssKib = rssKib};
            }
            return snapshotOf(recording);
        };
        const auto before = with(1, 1000, 5000);
        const GateLimits limits{5, 20, 5, 5};
        QCOMPARE(gateBetween(before, before, limits).outcome, Passed);
        for (const auto& [after, figure] : {std::pair(with(1.8, 1000, 5000), "limit allows: its p99"),
                                            {with(1, 1060, 5000), "limit: its peak memory"},
                                            {with(1, 1000, 6000), "limit: its energy"}}) {
            const auto gate = gateBetween(before, after, limits);
            VERIFY_CONTAINS(gate.text(), figure);
            QCOMPARE(gate.outcome, Slower);
            QCOMPARE(toQString(gate.text()).count("passes:"), 3);
        }
        QCOMPARE(gateBetween(repeatsOf({1, 1, 1}), repeatsOf({1, 1, 1}), {.energyPercent = 5}).outcome, Refused);
    }

    void itPassesNothingThatItCouldNotJudge()
    {
        const auto good = repeatsOf({10, 10, 10});
        const auto plan = good->recording.plan();
        const auto lastFails = GeneratedRecording(plan).run(0, {10}).run(0, {10}).run(0, {10}, status::failed).end();
        const auto unavailable = snapshotOf(GeneratedRecording(plan).run(0, {}, status::unavailable).end().read());
        const auto sensors = snapshotOf(GeneratedRecording(watchPlan(1)).end().read());
        QCOMPARE(gateBetween(good, snapshotOf(lastFails.read())).outcome, Missing);
        QCOMPARE(gateBetween(good, unavailable).outcome, Missing);
        QCOMPARE(gateBetween(good, sensors).outcome, Missing);
        QCOMPARE(gateBetween(good, repeatsOf({1, 1, 1}, "tiny-mlp")).outcome, Missing);
        QCOMPARE(gateBetween(unavailable, good).outcome, Refused);
        QCOMPARE(gateBetween(sensors, sensors).outcome, Refused);
    }
};

const bool hasGateTest = addSuite<GateTest>("gate");

} // namespace
} // namespace jetbench::test

#include "gate_test.moc"
