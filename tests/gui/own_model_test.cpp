#include "gui/state/workload_form.h"
#include "shared/analysis/results.h"
#include "shared/models/recognition.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/example_models.h"

namespace jetbench::test {
namespace {

class OwnModelTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_folder = makeExampleModels();
        m_source = m_folder + "/my net.py";
    }

    void aPythonModelGetsItsArgumentsCheckpointAndInputs()
    {
        const auto result =
            run({"--model", m_source + ":Net", "--arg", "width=3", "--checkpoint", m_folder + "/weights.pt", "--input",
                 "tokens=2x5:int64", "--input", "2x4", "--train", "--threads", "1"});
        QCOMPARE(outcomeOf(result), "ok: ");
        QCOMPARE(result.settings.id, "my net.py:Net-5-4-cpu-fp32-b2-train-t1");
        QCOMPARE(result.facts.parameters, 45);
        QCOMPARE(result.facts.threads, 1);
        QVERIFY(result.steps > 0 && result.facts.lastLoss && result.facts.lastLoss < result.facts.firstLoss);
        VERIFY_CONTAINS(QString(readText(m_path)), "Net prints this");
        VERIFY_CONTAINS(outcomeOf(run({"--model", m_source + ":Net", "--checkpoint", m_folder + "/weights.pt"})),
                        "size mismatch");
    }

    void anEndingInUpperCaseIsAPythonFileToo()
    {
        const auto source = writeText(scratchPath("NET.PY"), readText(m_source));
        QCOMPARE(WorkloadForm::ofFiles({source}).subject, source + ":Net");
        QCOMPARE(outcomeOf(run({"--model", source + ":Block", "--arg", "width=3", "--input", "8x4"})), "ok: ");
    }

    void aModuleOnTheBoardRunsWithTheUsualInput()
    {
        const auto result = run({"--model", "torchvision.models:resnet18", "--arg", "num_classes=10"});
        QCOMPARE(outcomeOf(result), "ok: ");
        QCOMPARE(result.facts.parameters, 11'181'642);
    }

    void aModelThatGoesWrongFailsItsOwnCase()
    {
        const auto entry = [](const char* name, const char* more = "") {
            return QString(
                       R"({"id": "%1", "model": "my net.py:%1", "arguments": {"width": 1}, "duration_s": 0.05, "warmup_s": 0 %2})")
                .arg(name, more);
        };
        const QStringList cases{entry("Raises"), entry("Block"), entry("Absent"),
                                entry("Hangs", R"(, "timeout_s": 15)"), entry("Overflows", R"(, "inputs": ["1x4"])")};
        const auto plan = writeText(m_folder + "/plan.json",
                                    (R"({"version": 1, "idle_s": 0, "cases": [)" + cases.join(',') + "]}").toUtf8());
        VERIFY_STATUS(runJetbench({"run", "--board", "local", "--plan", plan, "-o", m_path, "--force"}), 1);
        const auto results = analyse(load(m_path)).cases;
        VERIFY_CONTAINS(
            outcomeOf(results.at(0)),
            "failed: The case ended with an error. ValueError: planted in the model (in my net.py, line 19)");
        VERIFY_CONTAINS(outcomeOf(results.at(1)), "shapes cannot be multiplied");
        VERIFY_CONTAINS(outcomeOf(results.at(2)), "no attribute 'Absent'");
        VERIFY_CONTAINS(outcomeOf(results.at(3)), "no progress for 15 s");
        QCOMPARE(outcomeOf(results.at(4)), "ok: ");
        VERIFY_CONTAINS(load(m_path).notices.at(0).what, "not finite");
    }

    void torchScriptRunsInBothRuntimes_data() { addRowsNamed({"libtorch", "python"}); }

    void torchScriptRunsInBothRuntimes()
    {
        const QStringList options{
            "--runtime", QTest::currentDataTag(), "--input", "2x4", "--input", "2x5:int64", "--batch", "7"};
        const auto inference = run(options + QStringList{"--model", "board:" + m_folder + "/traced.pt"});
        QCOMPARE(outcomeOf(inference), "ok: ");
        QCOMPARE(inference.facts.parameters, 45);
        const auto training = run(options + QStringList{"--model", m_folder + "/traced.pt", "--train"});
        QVERIFY2(training.facts.lastLoss && training.facts.lastLoss < training.facts.firstLoss,
                 qPrintable(outcomeOf(training)));
        VERIFY_CONTAINS(outcomeOf(run(options + QStringList{"--model", m_folder + "/weights.pt"})), "not TorchScript");
    }

    void anOnnxFileStatesItsInputs()
    {
        const auto declared = [&](const char* name) {
            QStringList texts;
            for (const auto& input : recogniseModel((m_folder + name).toStdString()).inputs) {
                texts.append(toQString(input.text()));
            }
            return texts.join(' ');
        };
        QCOMPARE(declared("/fixed.onnx"), "x=2x4 tokens=2x5:int64");
        QCOMPARE(declared("/dynamic.onnx"), "x=?x4 tokens=?x?:int64");
        writeText(m_folder + "/cut.onnx", readText(m_folder + "/fixed.onnx").left(300));
        VERIFY_CONTAINS(failureOf([&] { declared("/cut.onnx"); }), "not an ONNX model, or it is truncated");
    }

    void onnxRunsAndNeverFallsBackSilently()
    {
        const auto onnx = [&](const char* name, const QStringList& options, const char* target = "cpu") {
            return run(
                QStringList{"--model", m_folder + name, "--python", TESTS_BUILD_FOLDER "/onnxruntime/bin/python"} +
                    options,
                target);
        };
        const auto fixed = onnx("/fixed.onnx", {});
        QCOMPARE(outcomeOf(fixed), "ok: ");
        QCOMPARE(fixed.settings.batch, 2);
        VERIFY_CONTAINS(fixed.facts.runtime.value_or(""), "ONNX Runtime");
        QCOMPARE(outcomeOf(onnx("/dynamic.onnx", {"--input", "tokens=1x9:int64", "--batch", "6"})), "ok: ");
        QCOMPARE(onnx("/dynamic.onnx", {}).facts.inputs, (std::vector<std::string>{"x=1x4", "tokens=1x128:int64"}));
        const auto profiled = onnx("/block.onnx", {"--profile"});
        QVERIFY(profiled.profile);
        VERIFY_CONTAINS(profiled.profile->operators.at(0).name, "/linear/Gemm");
        VERIFY_CONTAINS(outcomeOf(onnx("/dynamic.onnx", {"--input", "token=1x9"})), "inputs are x, tokens");
        QCOMPARE(onnx("/fixed.onnx", {}, "gpu").status, status::unavailable);
        VERIFY_CONTAINS(outcomeOf(onnx("/fixed.onnx", {}, "cpu-fp16")), "unavailable: ONNX Runtime cannot convert");
    }

private:
    CaseResult run(const QStringList& options, const char* target = "cpu") const
    {
        QFile::remove(m_path);
        const auto outcome = runJetbench(
            QStringList{"run", "--board", "local", "--on", target, "--duration", "0.05", "-o", m_path} + options);
        return QFile::exists(m_path) ? analyse(load(m_path)).cases.at(0)
                                     : CaseResult{.status = outcome.errors.toStdString()};
    }

    QString m_folder;
    QString m_source;
    QString m_path = scratchPath("run.jbench");
};

const bool hasOwnModelTest = addSuite<OwnModelTest>("own_model");

} // namespace
} // namespace jetbench::test

#include "own_model_test.moc"
