#include "shared/analysis/results.h"
#include "shared/protocol/plan/run_request.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"

namespace jetbench::test {
namespace {

Plan cpuAndGpu(int repeats = 1, int batch = 1)
{
    return RunRequest{.model = "resnet18", .targets = {cpuFp32, gpuFp32}, .batches = {batch}, .repeats = repeats}
        .plan();
}

class StatisticsTest : public QObject {
    Q_OBJECT

private slots:
    void percentilesInterpolateAndLeaveOutWarmUp()
    {
        const auto result = analyse(GeneratedRecording(cpuAndGpu(1, 4)).run(0, rampMs(1, 400, 400)).read()).cases[0];
        QCOMPARE(result.steps, 400U);
        QCOMPARE(result.firstStepMs, 500.0);
        QCOMPARE(result.latencyMs.min, 1.0);
        QCOMPARE(result.latencyMs.max, 400.0);
        VERIFY_NEAR(result.latencyMs.p50.value_or(0), 200.5, 1e-4);
        VERIFY_NEAR(result.latencyMs.p95.value_or(0), 380.05, 1e-4);
        VERIFY_NEAR(result.latencyMs.p99.value_or(0), 396.01, 1e-4);
        VERIFY_NEAR(result.samplesPerS.value_or(0), 4000 / 200.5, 1e-4);
        QCOMPARE(result.peakRssMib, 300.0);
    }

    void tailsNeedEnoughSteps()
    {
        const auto summary = [](std::size_t count) {
            std::vector<float> stepsMs(count, 1);
            return summariseLatency(stepsMs);
        };
        QVERIFY(!summary(0).p50 && summary(1).p50);
        QVERIFY(!summary(59).p95 && summary(60).p95);
        QVERIFY(!summary(299).p99 && summary(300).p99);
    }

    void theDensityPeaksWhereTheStepsAre()
    {
        std::vector<float> stepsMs(300, 10);
        stepsMs.resize(400, 40);
        VERIFY_NEAR(std::ranges::max(latencyDensity(stepsMs), {}, &DensityPoint::height).latencyMs, 10, 0.2);
    }

    void aClearWinnerIsNamed()
    {
        const auto results = analyse(generatedComparison().read());
        QCOMPARE(results.verdict,
                 "GPU FP16 is fastest at 10.0 ms per step: 2.00× as fast as GPU and 10.0× as fast as CPU.");
        QCOMPARE(results.cases[1].speedupOverCpu, 5.0);
    }

    void aSmallDifferenceTakesRepeatsThatDoNotOverlap()
    {
        const auto verdict = [](const std::vector<double>& cpuMs, const std::vector<double>& gpuMs) {
            GeneratedRecording recording(cpuAndGpu(static_cast<int>(cpuMs.size())));
            for (std::size_t repeat = 0; repeat < cpuMs.size(); ++repeat) {
                recording.run(0, {cpuMs[repeat]}).run(1, {gpuMs[repeat]});
            }
            return analyse(recording.end().read()).verdict;
        };
        VERIFY_CONTAINS(verdict({11}, {10}), "inconclusive without a paired run");
        VERIFY_CONTAINS(verdict({11, 11, 9}, {10, 10, 10}), "their repeats overlap");
        VERIFY_CONTAINS(verdict({11, 11, 11}, {10, 10, 10}), "GPU is fastest");
    }

    void aFailedCaseIsNotCompared()
    {
        const auto results =
            analyse(GeneratedRecording(cpuAndGpu()).run(0, {10}).run(1, {1}, status::failed).end().read());
        QCOMPARE(results.verdict, "CPU takes 10.0 ms per step. GPU failed.");
        QVERIFY(!results.cases[1].speedupOverCpu);
    }

    void aStoppedRunKeepsWhatWasMeasured()
    {
        const auto results = analyse(GeneratedRecording(cpuAndGpu()).run(0, {10}, status::cancelled).end().read());
        QCOMPARE(results.cases[0].latencyMs.p50, 10.0);
        QCOMPARE(results.cases[1].status, status::cancelled);
        QVERIFY(!results.cases[1].peakRssMib);
    }

    void aMeanLeavesOutMissingSamples()
    {
        const auto ram = summariseChannels(generatedComparison().read()).at(0);
        QCOMPARE(ram.count, 3U);
        QCOMPARE(ram.min, 1000.0);
        QCOMPARE(ram.mean, 2000.0);
    }
};

const bool hasStatisticsTest = addSuite<StatisticsTest>("statistics");

} // namespace
} // namespace jetbench::test

#include "statistics_test.moc"
