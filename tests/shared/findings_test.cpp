#include "shared/analysis/findings/inspection.h"
#include "shared/analysis/findings/metric_series.h"
#include "shared/analysis/findings/paired_test.h"
#include "shared/analysis/findings/step_times.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/plan_json.h"
#include "shared/protocol/plan/run_request.h"
#include "shared/recording/recording_reader.h"
#include "shared/stats/paired_ratio.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"

// The rules themselves meet their causes and negative tests in tests/findings/.
namespace jetbench::test {
namespace {

/// Steps of 10 ms from 0.7 s on, with slower ones from 2.7 s on.
GeneratedRecording withSlowSteps(int count, double slowMs)
{
    std::vector<double> stepsMs(400, 10);
    stepsMs.insert(stepsMs.begin() + 200, count, slowMs);
    return GeneratedRecording(RunRequest{.model = "resnet18", .targets = {cpuFp32}}.plan()).run(0, stepsMs).end();
}

Finding firstFindingOf(const QString& context)
{
    return analyse(load(generatedExample(context))).findings.ranked.at(0);
}

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    /// A real recording: a leak that swaps until the kernel kills it.
    void theKernelsWorkForMemoryIsNoOtherLoad()
    {
        const auto findings = analyse(load(fixturePath("findings/killed-on-emulated-arm.jbench"))).findings.ranked;
        QCOMPARE(findings.size(), 2U);
        QCOMPARE(findings[0].id, cause::outOfMemory);
        QCOMPARE(findings[1].id, cause::memoryPressure);
        VERIFY_CONTAINS(joinNonEmpty(findings[0].evidence, " "), "RAM available at the end: 3.3 MiB");
    }

    void aRateSpeaksForTheTimeBeforeItAndMissingIsNotZero()
    {
        const auto recording = GeneratedRecording({}).channel("x", "", {0, 10, std::nullopt, 30}).read();
        const MetricSeries rate{recording.series(recording.channels.at(0)), true};
        const auto meanOf = [](const MetricSeries& each, TimeRange range) {
            return each.over(Ranges{range}).value_or(Level{-1}).mean;
        };
        QCOMPARE(meanOf(rate, {0.01, 0.02}), 10);
        QCOMPARE(meanOf(rate, {0.25, 0.35}), -1);
        QCOMPARE(meanOf(rate, {0, 0.6}), 20);
        QCOMPARE(meanOf({rate.series, false}, {0.01, 0.02}), 0);
    }

    void aLongSignalsLevelComesFromAllOfIt()
    {
        MetricSeries ramp;
        for (int index = 0; index <= 100'000; ++index) {
            ramp.series.timesS.append(index);
            ramp.series.trace.append(static_cast<float>(index) / 1000);
        }
        const auto level = ramp.over(std::array{TimeRange{0, 100'000}}).value_or(Level());
        VERIFY_NEAR(level.mean, 50, 0.001);
        VERIFY_NEAR(level.low, 20, 0.1);
        VERIFY_NEAR(level.median, 50, 0.1);
        VERIFY_NEAR(level.high, 80, 0.1);
    }

    void theNormalPaceHoldsWhenSlowStepsTakeMostOfTheTime()
    {
        const auto recording = withSlowSteps(100, 500).read();
        Metrics metrics(recording);
        const StepTimes stepTimes(recording, 0, metrics);
        VERIFY_NEAR(stepTimes.normalMs, 10, 0.01);
        VERIFY_NEAR(stepTimes.slow.front().range.startS, 2.7, 0.21);
        VERIFY_NEAR(stepTimes.slow.back().range.endS, 52.7, 0.01);
    }

    void aStallCostsWhatItTookAndABriefOneIsOnlyShaded()
    {
        const auto stall = analyse(withSlowSteps(1, 2010).read()).findings;
        QCOMPARE(stall.ranked.at(0).id, cause::unexplained);
        VERIFY_NEAR(stall.ranked.at(0).costS.value_or(0), 2, 0.01);
        QVERIFY(stall.isHealthy == false);

        const auto brief = analyse(withSlowSteps(1, 400).read()).findings;
        QVERIFY(brief.ranked.empty() && brief.isHealthy == true);
        QCOMPARE(brief.slowIntervals.size(), 1U);
    }

    void aHealthyRunNamesWhatWasNotChecked()
    {
        const auto findings = analyse(withSlowSteps(0, 0).read()).findings;
        VERIFY_CONTAINS(findings.summary, "The run is healthy");
        QCOMPARE(findings.unchecked.at(0).text(), "Memory pressure: paging is not recorded.");
        QCOMPARE(findings.unchecked.at(2).text(), "Thermal throttling: no temperature is recorded.");
    }

    void aFailedOrEmptyRunIsNotCalledHealthy()
    {
        const auto plan = RunRequest{.model = "resnet18", .targets = {cpuFp32}}.plan();
        QVERIFY(
            !analyse(GeneratedRecording(plan).run(0, rampMs(10, 10, 500), status::failed).read()).findings.isHealthy);
        QVERIFY(!analyse(GeneratedRecording(plan).run(0, {}, status::unavailable).read()).findings.isHealthy);
    }

    void aRecordingThatBreaksOffIsNotCalledHealthy()
    {
        auto recording = withSlowSteps(0, 0).read();
        recording.end.reset();
        VERIFY_CONTAINS(analyse(recording).findings.summary, "ends unexpectedly");
    }

    void theCostliestComesFirst()
    {
        const auto rankedWith = [](double stallMs) {
            auto fp16Ms = rampMs(20, 20, 200); // It loses 2 s against FP32.
            const auto plan = RunRequest{.model = "resnet18", .targets = {cpuFp32, gpuFp32, gpuFp16}}.plan();
            auto cpuMs = rampMs(100, 100, 50);
            cpuMs[20] = stallMs;
            return analyse(GeneratedRecording(plan).run(0, cpuMs).run(1, rampMs(10, 10, 400)).run(2, fp16Ms).read())
                .findings.ranked;
        };
        QCOMPARE(rankedWith(1500).at(0).id, cause::fp16NoGain);
        QCOMPARE(rankedWith(3500).at(0).id, cause::unexplained);
    }

    void aLiveRecordingNamesTheCauseWhileItLastsAndNeverAnother()
    {
        RecordingReader reader;
        double firstSeenS = 0;
        int lineCount = 0;
        for (const auto& line : readText(generatedExample("heat_throttles")).split('\n')) {
            reader.readLine(line.toStdString());
            auto recording = reader.recording();
            recording.isLive = true;
            for (const auto& finding :
                 ++lineCount % 10 == 0 ? analyse(recording).findings.ranked : std::vector<Finding>()) {
                QCOMPARE(finding.id, cause::thermalThrottle);
                firstSeenS = firstSeenS > 0 ? firstSeenS : recording.durationS;
            }
        }
        const auto findings = analyse(reader.recording()).findings;
        QVERIFY(findings.ranked.at(0).intervalToShow(0).contains(firstSeenS));
        VERIFY_NEAR(findings.throttledIntervals.at(0).startS, findings.slowIntervals.at(0).startS, 1);
    }

    void aPickedIntervalIsHeldAgainstTheNormalSteps()
    {
        const auto recording = load(generatedExample("heat_throttles"));
        const auto results = analyse(recording);
        const auto slow = results.findings.slowIntervals.at(0);
        const auto inside = inspect(recording, results, {slow.startS + 1, slow.endS - 1});
        QCOMPARE(inside.likelyCause.value_or(Finding()).id, cause::thermalThrottle);
        QStringList differing;
        for (const auto& row : inside.rows) {
            differing.append(row.differs ? toQString(row.sensor) : "");
        }
        differing.removeAll("");
        QCOMPARE(differing, (QStringList{"GPU clock", "Temperature", "Throttling level"}));
        QCOMPARE(inside.rows.at(0).here, "614 MHz");

        const auto before = inspect(recording, results, {5, 7});
        VERIFY_CONTAINS(before.summary, "That is not slow.");
        QVERIFY(!before.likelyCause && !before.rows.at(0).differs);
        VERIFY_CONTAINS(inspect(recording, results, {2.2, 3.2}).summary,
                        "outside the measured steps: library load, model load.");
    }

    void aClickMeansTheSlowestStepNearIt()
    {
        const auto recording = withSlowSteps(1, 30).read();
        const auto results = analyse(recording);
        const auto spike = spikeAround(recording, results.findings, {2.6, 2.9});
        VERIFY_NEAR(spike.startS, 2.7, 1e-4);
        VERIFY_CONTAINS(inspect(recording, results, spike).summary, "one step of 30.0 ms");
    }

    void eachFindingOffersItsOwnPair_data()
    {
        QTest::addColumn<QString>("pair");
        QTest::newRow("clocks_wander") << R"("GPU, free clocks" and "GPU, locked clocks")";
        QTest::newRow("mode_caps_the_gpu") << R"("GPU, mode MODE_50W" and "GPU, mode MAXN")";
        QTest::newRow("heat_throttles") << R"("GPU, mode MAXN" and "GPU, mode 5W")";
        QTest::newRow("a_xavier_heats_up_and_stays_throttled") << R"("GPU, mode MAXN" and "GPU, mode MODE_30W_ALL")";
        QTest::newRow("tiny_network_loses_on_the_gpu") << R"("GPU, batch 32" and "GPU, batch 512")";
        QTest::newRow("training_thrashes") << R"("GPU, batch 64" and "GPU, batch 32")";
        QTest::newRow("the_allocator_hoards") << R"("GPU" and "GPU, 1[12]\d\d MiB cap")";
        QTest::newRow("lenet_is_slower_in_fp16") << R"("GPU FP16" and "GPU")";
    }

    void eachFindingOffersItsOwnPair()
    {
        QFETCH(const QString, pair);
        const auto finding = firstFindingOf(QTest::currentDataTag());
        const auto test = parsePlan(planFileText(finding.test.value_or(Plan())));
        QVERIFY(test.testedCause == finding.id);
        QVERIFY2(toQString(describeTest(test)).contains(QRegularExpression(pair)), describeTest(test).c_str());
    }

    void aTestShowsAllOfACommand()
    {
        auto plan = RunRequest{.command = {{"sh", "-c", "true; rm x"}, {}, "/work", {{"A", "b"}}},
                               .clocks = {Clocks::Free, Clocks::Locked}}
                        .plan();
        VERIFY_CONTAINS(describeTest(plan), R"(A="b" sh -c "true; rm x" in /work)");
        VERIFY_CONTAINS(failureOf([&] { requireRootFor(plan, false); }), "needs root");
        QCOMPARE(failureOf([&] { requireRootFor(plan, true); }), "");
    }

    void aPlansPurposeIsChecked()
    {
        VERIFY_CONTAINS(failureOf([] { parsePlan(R"({"version": 1, "study": "x", "cases": []})"); }),
                        "\"study\" must be is-it-normal, slow-training");
        VERIFY_CONTAINS(failureOf([] { parsePlan(R"({"version": 1, "test": "power-mode", "cases": []})"); }),
                        "two cases");
        VERIFY_CONTAINS(failureOf([] { requireKnownTest({.testedCause = "slow-start"}); }),
                        "\"test\" must be memory-pressure");
    }

    void aPairedRatioHasStudentsInterval()
    {
        const auto ratio = pairedRatio(std::vector{2.0, 8.0, 24.0}, std::vector{1.0, 2.0, 3.0}).value_or(PairedRatio());
        // The logarithms are 1, 2 and 3 to the base of 2, whose standard error is one over the root of 3.
        VERIFY_NEAR(ratio.estimate, 4, 1e-9);
        VERIFY_NEAR(ratio.high, 4 * std::pow(2, 2.9199856 / std::sqrt(3)), 1e-6);
        QVERIFY(!pairedRatio(std::vector{2.0, 2.0}, std::vector{1.0, 1.0}));
    }
};

const bool hasFindingsTest = addSuite<FindingsTest>("findings");

} // namespace
} // namespace jetbench::test

#include "findings_test.moc"
