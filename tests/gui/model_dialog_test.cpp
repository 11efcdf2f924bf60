#include "gui/library/recording_library.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/example_models.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

namespace jetbench::test {
namespace {

class ModelDialogTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { m_folder = makeExampleModels(); }

    void aDroppedFileIsInspectedAndRuns()
    {
        WindowDriver user;
        user.setMeasuredTime("0.1");
        user.drop({m_folder + "/whole.pt"});
        WAIT_FOR(user.text("modelRuntimes").contains("✓  PyTorch in Python: /"));
        VERIFY_CONTAINS(user.text("modelSummary"), "A whole PyTorch module, from torch.save, 1.");
        user.type("data", m_folder + "/data.npz");
        QVERIFY(user.click("useAndRun"));
        QVERIFY(user.click("accuracyTab"));
        QCOMPARE(user.text("title"), "whole.pt inference, batch 1");
    }

    void aPythonModelTakesArguments()
    {
        const auto source = m_folder + "/my net.py";
        WindowDriver user;
        user.drop({source});
        WAIT_FOR(user.text("subject") == source + ":Net");
        QVERIFY(user.click("moreSettings"));
        user.type("inputs", "8x4x");
        user.type("arguments", "width");
        QVERIFY(user.click("use"));
        WAIT_FOR(user.text("message").contains("not of the form NAME=VALUE"));
        user.type("subject", source + ":Block");
        user.type("arguments", "width = 3");
        QVERIFY(user.click("use"));
        WAIT_FOR(user.find<QComboBox>("model").currentText() == "my net.py:Block");
        user.setMeasuredTime("0.1");
        QVERIFY(user.click("run"));
        WAIT_FOR(user.text("verdict").startsWith("CPU takes") && user.text("verdict").contains("could not run"));
        QCOMPARE(user.text("title"), "my net.py:Block inference, batch 8");
    }

    void severalDroppedFilesAreCompared()
    {
        WindowDriver user;
        user.drop({m_folder + "/external.onnx", m_folder + "/whole.pt"});
        WAIT_FOR(user.text("modelSummary").contains("in 2 files. Inputs: x=2x4, tokens=2x5:int64.\nwhole.pt: A whole"));
        QVERIFY(user.click("use"));
        WAIT_FOR(user.find<QComboBox>("model").currentText() == "external.onnx and 1 more");
    }

    void aMissingRuntimeShowsBeforeRunAndLeavesNoRecording()
    {
        WindowDriver user;
        user.drop({writeText(m_folder + "/net.h5", "\x89HDF model_config")});
        WAIT_FOR(user.text("message").contains("pip install tensorflow"));
        const auto before = QDir(library::folder()).entryList();
        QVERIFY(user.click("useAndRun"));
        WAIT_FOR(user.workspace().problem().has_value());
        VERIFY_CONTAINS(user.workspace().problem().value_or(Problem()).text(), "No Python on the board has TensorFlow");
        QCOMPARE(QDir(library::folder()).entryList(), before);
    }

    void anotherRuntimeStepsInForAMissingOne()
    {
        qputenv("TRTEXEC", fixturePath("stand-ins/trtexec.py").toUtf8());
        qputenv("STAND_IN_TENSORRT", "10");
        WindowDriver user;
        user.drop({m_folder + "/fixed.onnx"});
        WAIT_FOR(user.find<QComboBox>("runtime").currentText() == "TensorRT");
        WAIT_FOR(user.text("modelRuntimes").contains("✗  ONNX Runtime: No Python on the board has ONNX Runtime"));
        QCOMPARE(user.text("message"), "");
    }

    void aPlansPickleIsShownBeforeItRuns()
    {
        WindowDriver user;
        user.workspace().runPlanFile(writeText(
            m_folder + "/plan.json", R"({"version": 1, "cases": [{"model": "whole.pt", "duration_s": 0.1}]})"));
        WAIT_FOR(user.window().findChild<QPlainTextEdit*>("planText") != nullptr);
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("planText").toPlainText(), "runs its code");
        QVERIFY(!user.workspace().isRunUnderWay() && user.click("confirmRun"));
        WAIT_FOR(user.text("verdict").startsWith("CPU takes"));
    }

private:
    QString m_folder;
};

const bool hasModelDialogTest = addSuite<ModelDialogTest>("model_dialog");

} // namespace
} // namespace jetbench::test

#include "model_dialog_test.moc"
