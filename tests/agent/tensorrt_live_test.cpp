#include "shared/analysis/results.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/example_models.h"

#include <csignal>

namespace jetbench::test {
namespace {

/// Against stand-ins for trtexec, for TensorRT's bindings and for CUDA.
class TensorRtLiveTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase()
    {
        m_folder = makeExampleModels();
        VERIFY_STATUS(runProgram({"g++", "-shared", "-fPIC", "-I/usr/local/cuda/include",
                                  fixturePath("stand-ins/libcuda.cpp"), "-o", m_folder + "/libcuda.so.1"}),
                      0);
        QVERIFY(QFile::copy(m_folder + "/libcuda.so.1", m_folder + "/libplugin.so"));
        qputenv("TRTEXEC", fixturePath("stand-ins/trtexec.py").toUtf8());
        qputenv("PYTHONPATH", fixturePath("stand-ins/tensorrt-bindings").toUtf8());
        qputenv("PATH", TESTS_BUILD_FOLDER "/onnxruntime/bin:" + qgetenv("PATH")); // That Python has NumPy.
        qputenv("LD_LIBRARY_PATH", m_folder.toUtf8());
    }

    void init() { qputenv("STAND_IN_TENSORRT", "10"); }

    void stepsComeOneByOne_data() { addRowsNamed({"7", "10"}); }

    void stepsComeOneByOne()
    {
        qputenv("STAND_IN_TENSORRT", QTest::currentDataTag());
        const auto result =
            run("/block.onnx", {"--on", "gpu", "--fps", "20", "--duration", "0.5", "--copy", "pinned"}).at(0);
        QCOMPARE(outcomeOf(result), "ok: ");
        QVERIFY(result.facts.timing == "step" && result.firstStepMs && result.copyMs && result.frames >= 10);
        QVERIFY(result.latencyMs.min >= 1.0);
    }

    void readyEnginesTakeTheirBatch()
    {
        QCOMPARE(run(engine(""), {}).at(0).facts.inputs, std::vector<std::string>{"x=2x4"});
        QCOMPARE(run(engine("dynamic"), {"--input", "x=5x4"}).at(0).facts.inputs, std::vector<std::string>{"x=5x4"});
        qputenv("STAND_IN_TENSORRT", "8");
        QCOMPARE(run(engine("dynamic"), {"--input", "x=5x4"}).at(0).facts.inputs, std::vector<std::string>{"x=5x4"});
        QCOMPARE(run(engine("implicit"), {"--batch", "3"}).at(0).facts.inputs, std::vector<std::string>{"x=3x4"});
    }

    void int8IsRightOnlyWithItsCache_data() { addRowsNamed({"8", "10"}); }

    void int8IsRightOnlyWithItsCache()
    {
        qputenv("STAND_IN_TENSORRT", QTest::currentDataTag());
        const QStringList options{"--on", "gpu,gpu-int8", "--data", m_folder + "/data.npz"};
        const auto top1 = [](const CaseResult& result) {
            return result.accuracy.value_or(AccuracyRecord()).top1Percent;
        };
        const auto without = run("/block.onnx", options);
        QVERIFY(top1(without.at(0)) == 100.0 && top1(without.at(1)) == 0.0);
        const auto cache = writeText(m_folder + "/int8.cache", "TRT-100300-EntropyCalibration2\nx: 3c010a14\n");
        QCOMPARE(top1(run("/block.onnx", options + QStringList{"--calibration", cache}).at(1)), 100.0);
        VERIFY_CONTAINS(
            outcomeOf(run("/block.onnx", {"--on", "gpu-int8", "--calibration", m_folder + "/data.npz"}).at(0)),
            "is not a calibration cache");
    }

    void plugInsReachBothTools()
    {
        const auto result = run(engine("plugin"), {"--plugin", m_folder + "/libplugin.so"}).at(0);
        QCOMPARE(outcomeOf(result), "ok: ");
        QCOMPARE(result.facts.timing, "step");
        VERIFY_CONTAINS(outcomeOf(run(engine("plugin"), {}).at(0)), "failed: ");
    }

    void trtexecStepsInWhereTheBindingsFail()
    {
        const auto recording = runHere({"--model", m_folder + engine("foreign")});
        const auto result = analyse(recording).cases.at(0);
        QVERIFY(result.facts.timing == "device" && !result.firstStepMs &&
                result.settings.runtime.can(capability::restarts));
        VERIFY_CONTAINS(recording.notices.at(0).text(), "trtexec times the engine");
        VERIFY_CONTAINS(recording.notices.at(0).text(), "cannot load the engine");
        VERIFY_CONTAINS(outcomeOf(run(engine("foreign"), {"--fps", "30"}).at(0)),
                        "unavailable: Real data, a frame rate");
    }

    void stopKeepsTheSteps()
    {
        const auto path = scratchPath("run.jbench");
        Child run(jetbenchCommand(
            {"run", "--board", "local", "--model", m_folder + engine(""), "--duration", "600", "-o", path}));
        QVERIFY(waitForText(path, R"("phase":"measured")"));
        run.signal(SIGINT);
        VERIFY_STATUS(run.finish(), 130);
        QVERIFY(analyse(load(path)).cases.at(0).steps > 0);
    }

private:
    QString engine(const QByteArray& traits) const
    {
        writeText(m_folder + "/some.engine", "ftrtfp16 " + traits);
        return "/some.engine";
    }

    std::vector<CaseResult> run(const QString& model, const QStringList& options) const
    {
        return analyse(runHere(QStringList{"--model", m_folder + model, "--runtime", "tensorrt"} + options)).cases;
    }

    QString m_folder;
};

const bool hasTensorRtLiveTest = addSuite<TensorRtLiveTest>("tensorrt_live");

} // namespace
} // namespace jetbench::test

#include "tensorrt_live_test.moc"
