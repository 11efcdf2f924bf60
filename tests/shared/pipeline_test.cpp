#include "shared/analysis/snapshot.h"
#include "shared/parsers/gstreamer_tracer.h"
#include "shared/protocol/plan/step_pattern.h"
#include "shared/recording/recording_reader.h"
#include "shared/report/pipeline_report.h"
#include "shared/stats/frame_verdict.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/suite.h"

namespace jetbench::test {
namespace {

/// Makes up the records of a command whose frames follow each other without a pause.
class GeneratedPipeline {
public:
    explicit GeneratedPipeline(std::optional<double> deadlineFps = std::nullopt)
    {
        auto command = caseOfCommand({{"loop"}});
        command.id = "loop";
        command.options = deadlineFps ? Options{{"fps", *deadlineFps}} : Options();
        add(recordText(HeaderRecord{.plan = {.cases = {command}}}, 0));
        add(recordText(CaseRecord{"loop"}, 0));
        add(recordText(PhaseRecord{"measured"}, 0));
        add(recordText(FactsRecord{.timing = "step"}, 0));
    }

    GeneratedPipeline& stage(const char* name, const char* thread = "main", std::optional<int> parent = std::nullopt)
    {
        add(recordText(PipelineStageRecord{name, thread, "cpu", parent}, 0));
        return *this;
    }

    /// Each stage has its start within the frame, and its length.
    GeneratedPipeline& frames(int count, double frameMs, const std::vector<std::pair<double, double>>& stagesMs = {})
    {
        for (; count > 0; --count) {
            for (std::size_t stage = 0; stage < stagesMs.size(); ++stage) {
                const Json row{stage, std::llround((m_nowMs + stagesMs[stage].first) * 1e6),
                               std::llround(stagesMs[stage].second * 1e6)};
                add(recordText(rangesKind, std::nullopt, {{"rows", Json::array({row})}}));
            }
            m_nowMs += frameMs;
            add(stepsText(std::array{Step{std::llround(m_nowMs * 1e3), std::llround(frameMs * 1e6)}}));
        }
        return *this;
    }

    void add(const std::string& record) { m_reader.readLine(record); }

    SnapshotPtr end()
    {
        add(recordText(CaseEndRecord{"ok"}, std::llround(m_nowMs * 1e3)));
        return snapshotOf(m_reader.recording());
    }

private:
    RecordingReader m_reader;
    double m_nowMs = 0;
};

QString summaryOf(const SnapshotPtr& snapshot, std::string_view id)
{
    const auto* finding = snapshot->results->findings.find(id);
    return finding != nullptr ? toQString(finding->summary) : QString();
}

class PipelineTest : public QObject {
    Q_OBJECT

private slots:
    void aDeadlineGetsAPlainAnswer_data()
    {
        QTest::addColumn<QList<double>>("cycleMs");
        const auto row = [](const char* answer, const QList<double>& cycleMs) { QTest::newRow(answer) << cycleMs; };
        row("Yes, it sustains 30 FPS: 0 of 1000 frames missed the deadline, and the longest gap was 33.4",
            {1000 / 29.97});
        row("Yes, it sustains 30 FPS: 0 of 1000 frames missed the deadline, and the longest gap was 36.0", {36, 30.6});
        row("No, it does not sustain 30 FPS: 1000 of 1000", {40});
        row("No, it does not sustain 30 FPS: 998 of 1000", {35});
        row("No, it does not sustain 30 FPS: 250 of 1000", {20, 20, 20, 50});
        QList<double> stall(1000, 10.0);
        stall[500] = 50;
        row("Yes, it sustains 30 FPS: 1 of 1000", stall);
        stall[500] = 2000;
        row("No, it does not sustain 30 FPS: 1 of 1000 frames missed the deadline, and the longest gap was 2000 ms.",
            stall);
    }

    void aDeadlineGetsAPlainAnswer()
    {
        QFETCH(const QList<double>, cycleMs);
        GeneratedPipeline generated(30);
        for (int frame = 0; frame <= 1000; ++frame) {
            generated.frames(1, cycleMs[frame % cycleMs.size()]);
        }
        const auto snapshot = generated.end();
        VERIFY_CONTAINS(snapshot->results->verdict, QTest::currentDataTag());
        QVERIFY(snapshot->results->cases[0].pipeline.rate.value_or(FrameRate()).p999Ms);
    }

    void sharesAddUpAndTheInnermostLargeStageIsTheLimit()
    {
        const auto snapshot = GeneratedPipeline()
                                  .stage("frame")
                                  .stage("inference", "main", 0)
                                  .stage("post", "main", 0)
                                  .stage("nms", "main", 2)
                                  .frames(50, 50, {{0, 45}, {0, 10}, {10, 30}, {12, 25}})
                                  .end();
        const auto table = stageTable(snapshot->results->cases[0].pipeline, 10);
        QVERIFY((table.rows == std::vector<Table::Row>{{"inference (CPU time)", "20.0", "10.0", "10.0", "10.0", "50"},
                                                       {"post", "60.0", "30.0", "30.0", "30.0", "50"},
                                                       {"· nms", "50.0", "25.0", "25.0", "25.0", "50"},
                                                       {"(no stage)", "20.0", "10.0", "10.0", "10.0", "49"}}));
        QCOMPARE(summaryOf(snapshot, cause::slowStage),
                 "The stage \"post › nms\" limits the rate: it takes 25.0 ms, 50% of a frame. A model that took no "
                 "time would give at most 25.0 FPS, 1.25× the present rate.");
    }

    void aThreadThatOthersWaitForIsTheLimit()
    {
        for (const double waitMs : {0.0, 29.0}) { // Whether the wait is marked or not.
            const auto snapshot = GeneratedPipeline()
                                      .stage("queue.get")
                                      .stage("inference")
                                      .stage("decode", "reader")
                                      .frames(50, 40, {{0, waitMs}, {30, 10}, {0, 39.5}})
                                      .end();
            VERIFY_CONTAINS(summaryOf(snapshot, cause::slowStage), "\"decode\" limits the rate");
            VERIFY_CONTAINS(summaryOf(snapshot, cause::slowStage), "A faster model would not raise the frame rate.");
        }
    }

    void aLimitIsNoFaultInTheModelOrWithinTheDeadline()
    {
        const auto findingsOf = [](std::optional<double> fps, double drawMs) {
            const auto snapshot = GeneratedPipeline(fps)
                                      .stage("inference")
                                      .stage("draw")
                                      .frames(99, 20 + drawMs, {{0, 20}, {20, drawMs}})
                                      .end();
            return summaryOf(snapshot, cause::slowStage);
        };
        QCOMPARE(findingsOf({}, 5), "");
        QCOMPARE(findingsOf(10, 60), "");
        VERIFY_CONTAINS(findingsOf(60, 5), "\"inference\" limits");
    }

    void theStageThatGrewIsNamedUnlessAllDid()
    {
        const auto after = [](double inferenceMs, double trackMs) {
            return GeneratedPipeline()
                .stage("inference")
                .stage("track")
                .frames(100, 20, {{0, 15}, {15, 5}})
                .frames(50, inferenceMs + trackMs, {{0, inferenceMs}, {inferenceMs, trackMs}})
                .end();
        };
        const auto grown = after(15, 35);
        VERIFY_CONTAINS(summaryOf(grown, cause::stageGrew), "\"track\" grew from 5.00 to 35.0 ms in 50 of 149 frames");
        QCOMPARE(summaryOf(grown, cause::unexplained), "");
        QCOMPARE(slowFrameTable(grown->results->cases[0].pipeline, 1).rows.at(0).at(2), "track");
        QCOMPARE(summaryOf(after(45, 15), cause::stageGrew), "");

        const auto early = focusedOn({0, 1}, grown->recording, *grown->results).cases[0].pipeline;
        VERIFY_NEAR(early.rate.value_or(FrameRate()).fps, 50, 1e-3);
        VERIFY_NEAR(early.stages.at(1).sharePercent, 25, 1e-3);
    }

    void comparisonsGoStageByStage()
    {
        const auto withDecode = [](double ms) {
            return GeneratedPipeline()
                .stage("decode")
                .stage("inference")
                .frames(20, ms + 10, {{0, ms}, {ms, 10}})
                .end();
        };
        const auto comparison = compareRecordings({withDecode(30), withDecode(10)});
        VERIFY_CONTAINS(comparison->verdict, "25.0 FPS in A and 50.0 FPS in B. Most of the change is in \"decode\"");
        QVERIFY((stageComparisonTable(*comparison).rows.at(1) == Table::Row{"decode", "30.0", "10.0", "-20.0"}));
    }

    void badRecordsAreRefused_data()
    {
        QTest::addColumn<QString>("record");
        QTest::newRow("never declared") << R"({"k":"ranges","rows":[[1,0,5]]})";
        QTest::newRow("go back in time") << R"({"k":"ranges","rows":[[0,9,5],[0,0,5]]})";
        QTest::newRow("wrong count") << R"({"k":"ranges","rows":[[0,0,5,0,5]]})";
        QTest::newRow("not a JetBench record") << R"({"k":"ranges","rows":[[0,-1]]})";
        QTest::newRow("lies in one") << R"({"k":"pipeline_stage","name":"a","parent":1})";
        QTest::newRow("unknown caller") << R"({"k":"stacks","calls":[{"caller":0}]})";
        QTest::newRow("wrong time, thread or call") << R"({"k":"stacks","samples":[[1,1,0,0]]})";
    }

    void badRecordsAreRefused()
    {
        QFETCH(const QString, record);
        VERIFY_CONTAINS(failureOf([&] { GeneratedPipeline().stage("a").add(record.toStdString()); }),
                        QTest::currentDataTag());
    }

    void namedGroupsAreStagesAndAUnitGoesBeforeTheText()
    {
        using Stages = std::vector<std::pair<std::string, double>>;
        StepPattern oneLine(R"(in (?<read>\d+) us, (?P<infer>\d+) ms, all (?<total>[\d.]+) s)");
        const auto step = oneLine.read("in 500 us, 7 ms, all 0.5 s").value_or(PrintedStep());
        QVERIFY(step.stepMs == 500 && (step.stagesMs == Stages{{"read", 0.5}, {"infer", 7}}));

        StepPattern twoLines(R"(read (?<read>\d+)|infer (?<infer>\d+))", "s");
        QVERIFY(!twoLines.read("read 1"));
        QCOMPARE(twoLines.read("infer 2").value_or(PrintedStep()).stepMs, 3000.0);

        StepPattern rate(R"(speed (\d+))", "fps");
        QVERIFY(rate.read("speed 25 ms").value_or(PrintedStep()).stepMs == 40 && rate.isAveraged());
        QVERIFY(!rate.read("speed 0"));
    }

    void gstreamerOfJetPack4NamesOnlyPads()
    {
        const auto traced =
            tracedLatencyIn("0:00:01.5  812 0x55aa TRACE   GST_TRACER :0:: latency, src=(string)cam0_src, "
                            "sink=(string)sink0_sink, time=(guint64)21000, ts=(guint64)1520000;")
                .value_or(TracedLatency());
        QVERIFY(traced.name == "cam0_src → sink0_sink" && traced.isWholePipeline && traced.thread == "0x55aa");
        QVERIFY(traced.durationNs == 21'000 && traced.endNs == 1'520'000);
    }
};

const bool hasPipelineTest = addSuite<PipelineTest>("pipeline");

} // namespace
} // namespace jetbench::test

#include "pipeline_test.moc"
