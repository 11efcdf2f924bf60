#include "agent/os/digest.h"
#include "agent/os/files.h"
#include "agent/runtimes/python/onnx_exports.h"
#include "shared/base/text.h"
#include "shared/recording/import/trtexec_run.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/board_tree.h"
#include "tests/support/example_models.h"

namespace jetbench::test {
namespace {

class TensorRtTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase()
    {
        m_folder = makeExampleModels();
        qputenv("TRTEXEC", fixturePath("stand-ins/trtexec.py").toUtf8());
    }

    void init()
    {
        qputenv("STAND_IN_TENSORRT", "10");
        qunsetenv("STAND_IN_DLA_LAYERS");
        QDir(QDir::homePath() + "/.jetbench/engines").removeRecursively();
        QFile::remove(m_callsFile);
    }

    void flagsFollowTheVersion_data() { addRowsNamed({"7", "8", "10", "11"}); }

    void flagsFollowTheVersion()
    {
        const QByteArray version = QTest::currentDataTag();
        qputenv("STAND_IN_TENSORRT", version);
        const auto results = run("/fixed.onnx", {"--on", "gpu,gpu-fp16", "--copy", "pinned", "--gpu-memory", "256"});
        const auto& fp32 = results.at(0);
        QCOMPARE(outcomeOf(fp32), "ok: ");
        QCOMPARE(fp32.steps, 20U);
        QVERIFY(fp32.latencyMs.p50 == 4.5 && fp32.copyMs == 0.5 && fp32.computeMs == 4.0 && !fp32.firstStepMs);
        QCOMPARE(fp32.facts.timing, "device");
        VERIFY_CONTAINS(fp32.facts.runtime.value_or(""), "TensorRT " + version);
        VERIFY_CONTAINS(calls(), version.size() == 1 ? "--workspace=256 " : "--memPoolSize=workspace:256 ");
        VERIFY_CONTAINS(calls(), "--noTF32");
        VERIFY_CONTAINS(calls(), "--exposeDMA");
        QVERIFY(fp32.facts.usesCudaGraph == (version == "11") && fp32.facts.spinWaits == (version == "11"));
        VERIFY_CONTAINS(outcomeOf(results.at(1)),
                        version == "11" ? "unavailable: TensorRT 11.1.0 has no option --fp16" : "ok: ");
    }

    void oldVersionsAreTimedWithoutTheProfilerAndWithoutWarnings_data() { addRowsNamed({"7", "8"}); }

    void oldVersionsAreTimedWithoutTheProfilerAndWithoutWarnings()
    {
        qputenv("STAND_IN_TENSORRT", QTest::currentDataTag());
        const auto recording = record("/fixed.onnx", {"--on", "gpu", "--profile", "--duration", "35"});
        const auto result = analyse(recording).cases.at(0);
        QCOMPARE(result.steps, 20U * 35);
        QCOMPARE(result.computeMs.value_or(result.latencyMs.p50.value_or(0)), 4.0);
        QVERIFY(result.profile && result.profile->operators.size() == 1);
        for (const auto& line : recording.log.values()) {
            QVERIFY2(!contains(*line, "[W]") && !contains(*line, "Average on"), line->c_str());
        }
    }

    void aReadyEngineRunsAtItsOwnBatch_data() { addRowsNamed({"7", "8"}); }

    void aReadyEngineRunsAtItsOwnBatch()
    {
        qputenv("STAND_IN_TENSORRT", QTest::currentDataTag());
        writeText(m_folder + "/static.engine", "ftrtfp16");
        QCOMPARE(run("/static.engine", {}).at(0).settings.batch, 2);
        VERIFY_CONTAINS(outcomeOf(run("/static.engine", {"--batch", "8"}).at(0)), "runs at batch 2, not 8");
        QCOMPARE(outcomeOf(run("/static.engine", {"--input", "x=8x4"}).at(0)), "ok: ");
        VERIFY_CONTAINS(outcomeOf(run("/fixed.onnx", {"--on", "gpu", "--batch", "8"}).at(0)), "failed: ");

        writeText(m_folder + "/implicit.engine", "ftrtfp16 implicit");
        const auto results = run("/implicit.engine", {"--batch", "1,4,8"});
        QVERIFY(results.at(0).settings.batch == 1 && results.at(1).settings.batch == 4 && results.at(1).steps > 0);
        VERIFY_CONTAINS(outcomeOf(results.at(2)), "failed: The engine does not run at this batch");
    }

    void aBuildSaysWhichLayersAreOnTheDla_data() { addRowsNamed({"7", "10"}); }

    void aBuildSaysWhichLayersAreOnTheDla()
    {
        qputenv("STAND_IN_TENSORRT", QTest::currentDataTag());
        qputenv("STAND_IN_DLA_LAYERS", "1");
        for (int time = 0; time < 2; ++time) { // The second engine is from the cache.
            const auto facts = run("/fixed.onnx", {"--on", "dla-fp16"}).at(0).facts;
            QVERIFY(facts.layersOnTarget == 1 && facts.layersFallenBack == 2);
        }
        qputenv("STAND_IN_DLA_LAYERS", "0");
        VERIFY_CONTAINS(outcomeOf(run("/fixed.onnx", {"--on", "dla-int8"}).at(0)),
                        "unavailable: No layer of the engine runs on the DLA");
    }

    void aReadyEngineStaysOnItsDevice()
    {
        const auto on = [&](const char* target, const QByteArray& traits) {
            writeText(m_folder + "/some.engine", "ftrtfp16 " + traits);
            return record("/some.engine", {"--on", target});
        };
        VERIFY_CONTAINS(outcomeOf(on("dla-fp16", "")), "unavailable: No layer of the engine runs on the DLA");
        VERIFY_CONTAINS(outcomeOf(on("gpu", "dla detailed")), "unavailable: The engine was built for the DLA");
        QCOMPARE(on("dla-fp16", "dla detailed").runs.at(0).facts.layersOnTarget, 1);
        const auto unproven = on("dla-fp16", "dla");
        QCOMPARE(outcomeOf(unproven), "ok: ");
        VERIFY_CONTAINS(unproven.notices.at(0).what, "not known how much of the engine runs on the DLA");
    }

    void theStandInsOwnSummaryIsReadLikeARealOne_data() { addRowsNamed({"7", "8", "10", "11"}); }

    void theStandInsOwnSummaryIsReadLikeARealOne()
    {
        qputenv("STAND_IN_TENSORRT", QTest::currentDataTag());
        const auto engine = writeText(m_folder + "/some.engine", "ftrtfp16");
        const auto log = runProgram({fixturePath("stand-ins/trtexec.py"), "--loadEngine=" + engine}).output;
        const auto facts = trtexecRunsIn(log.toStdString()).at(0).facts;
        QCOMPARE(facts.stated.value_or(StatedSummary()).computeMs, 2.0);
        QCOMPARE(facts.usesCudaGraph, QTest::currentDataTag() == QString("11"));
    }

    void precisionsAreComparedAndProfiled()
    {
        const auto results = run("/fixed.onnx", {"--on", "gpu-fp16,gpu-int8,dla-fp16,cpu", "--profile"});
        QVERIFY(results.at(0).latencyMs.p50 == 2.0 && !results.at(0).copyMs);
        VERIFY_NEAR(results.at(0).difference.value_or(DifferenceRecord()).relative.value_or(0), 0.01, 1e-4);
        QCOMPARE(results.at(1).difference.value_or(DifferenceRecord()).notFinite, 1);
        VERIFY_CONTAINS(outcomeOf(results.at(2)), "unavailable: The board has no such DLA. Cannot create DLA engine");
        VERIFY_CONTAINS(outcomeOf(results.at(3)), "unavailable: TensorRT does not run on the CPU");
        QVERIFY(results.at(0).profile);
        QCOMPARE(results.at(0).profile->operators.at(0).name, "conv \"1\" + relu");
        VERIFY_CONTAINS(results.at(0).profile->problem.value_or(Problem()).text(), "trtexec reports only layers");
        QVERIFY(QDir(QDir::homePath() + "/.jetbench/scratch").isEmpty());
    }

    void aNanoHasNoInt8()
    {
        VERIFY_CONTAINS(outcomeOf(run("/fixed.onnx", {"--on", "gpu-int8", "--sysroot", makeBoardTree("nano")}).at(0)),
                        "unavailable: The board has no hardware for GPU INT8");
    }

    void onlyDynamicAxesGetShapes()
    {
        const auto results = run("/dynamic.onnx", {"--on", "gpu", "--input", "tokens=1x9:int64", "--batch", "6"});
        QCOMPARE(outcomeOf(results.at(0)), "ok: ");
        VERIFY_CONTAINS(calls(), "--optShapes=x:6x4,tokens:6x9 ");
        QCOMPARE(outcomeOf(run("/dynamic.onnx", {"--on", "gpu"}).at(0)), "ok: ");
        VERIFY_CONTAINS(calls(), "--optShapes=x:1x4,tokens:1x128 ");
        VERIFY_CONTAINS(outcomeOf(run("/fixed.onnx", {"--on", "gpu", "--batch", "3"}).at(0)),
                        "input is x=2x4, not 3x4");
    }

    void aPythonModelIsExportedAndItsEngineIsBuiltOnce()
    {
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(outcomeOf(
                         run("/my net.py:Net", {"--on", "gpu", "--input", "2x4", "--input", "tokens=2x5:int64"}).at(0)),
                     "ok: ");
        }
        QCOMPARE(calls().count("--saveEngine"), 1);
    }

    void theOpsetSuitsTheVersionOrIsChosen()
    {
        const auto exported = [&](const char* version, const QStringList& options = {}) {
            qputenv("STAND_IN_TENSORRT", version);
            return run("/my net.py:Normalises",
                       QStringList{"--on", "gpu", "--arg", "width=1", "--input", "2x4"} + options)
                .at(0);
        };
        QCOMPARE(exported("8").facts.opset, 13);
        QCOMPARE(exported("10").facts.opset, 17);
        QCOMPARE(exported("10", {"--opset", "12"}).facts.opset, 12);
        VERIFY_CONTAINS(outcomeOf(exported("8", {"--opset", "17"})), "another opset (--opset");
        QCOMPARE(agent::opsetForTensorRt("7.1.3"), 11);
        QCOMPARE(agent::opsetForTensorRt("8.5.2"), 16);
        QCOMPARE(agent::opsetForTensorRt(""), 17);
    }

    void changedExternalWeightsGiveANewEngine()
    {
        const auto outcome = [&](const QString& prefix) {
            return outcomeOf(runHere({"--model", prefix + m_folder + "/external.onnx", "--runtime", "tensorrt", "--on",
                                      "gpu", "--batch", "2"}));
        };
        for (const char weight : {'a', 'a', 'b'}) {
            writeText(m_folder + "/external.data", QByteArray(16, weight));
            QCOMPARE(outcome("board:"), "ok: ");
        }
        QCOMPARE(calls().count("--saveEngine"), 2);
        QFile::remove(m_folder + "/external.data");
        VERIFY_CONTAINS(outcome(""), "failed: The model's weights are in \"external.data\"");
    }

    void namesOnDiskAreXxh3Hashes()
    {
        QCOMPARE(agent::hashName(""), "2d06800538d394c2"); // As xxHash's own tests give it.
        QCOMPARE(agent::hashOf({writeText(scratchPath("part"), "foo").toStdString()}, "bar"),
                 agent::hashName("foobar"));
    }

    void aLongCaseIsSeveralRuns()
    {
        const auto recording = record("/fixed.onnx", {"--on", "gpu", "--duration", "65"});
        QCOMPARE(analyse(recording).cases.at(0).steps, 20U * 65);
        QCOMPARE(recording.spans.size(), 3U);
        QCOMPARE(calls().count("--duration=30 "), 2);
    }

    void readyEnginesRunWithAndWithoutAHeader()
    {
        const QByteArray metadata = "{\"imgsz\": [640, 640]}";
        writeText(m_folder + "/plain.engine", "ftrtfp16");
        writeText(m_folder + "/yolo.engine",
                  static_cast<char>(metadata.size()) + QByteArray(3, '\0') + metadata + "ftrtfp16");
        for (const auto* name : {"/plain.engine", "/yolo.engine"}) {
            const auto results = run(name, {});
            QCOMPARE(results.size(), 1U);
            QCOMPARE(outcomeOf(results.at(0)), "ok: ");
            QCOMPARE(results.at(0).samplesPerS, 1000.0); // The engine's own batch of 2, in 2 ms.
        }
        VERIFY_CONTAINS(outcomeOf(run("/plain.engine", {"--batch", "8"}).at(0)), "runs at batch 2, not 8");
        writeText(m_folder + "/foreign.engine", "from another board");
        VERIFY_CONTAINS(outcomeOf(run("/foreign.engine", {}).at(0)),
                        "failed: The engine is for another version of TensorRT");
    }

private:
    std::vector<CaseResult> run(const QString& model, const QStringList& options) const
    {
        return analyse(record(model, options)).cases;
    }

    Recording record(const QString& model, const QStringList& options) const
    {
        return runHere(QStringList{"--model", m_folder + model, "--runtime", "tensorrt"} + options);
    }

    QString calls() const { return readText(m_callsFile); }

    QString m_folder;
    QString m_callsFile = QDir::homePath() + "/trtexec-calls";
};

const bool hasTensorRtTest = addSuite<TensorRtTest>("tensorrt");

} // namespace
} // namespace jetbench::test

#include "tensorrt_test.moc"
