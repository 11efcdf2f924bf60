#include "agent/runtimes/diagnosis.h"
#include "agent/runtimes/libtorch/runner_build.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"

#include <csignal>

namespace jetbench::test {
namespace {

BoardRecord nano()
{
    BoardRecord board{.l4t = "32.7.1", .gpu = "Maxwell", .isJetson = true};
    board.architecture = "aarch64";
    return board;
}

std::string told(const agent::ProcessFailure& failure)
{
    const auto end = agent::diagnose(failure, nano());
    return end.status + ": " + end.problem.value_or(Problem()).text();
}

class DiagnosisTest : public QObject {
    Q_OBJECT

private slots:
    void aRunnersEndGetsCauseAndRemedy_data()
    {
        QTest::addColumn<QString>("error");
        QTest::addColumn<QString>("log");
        QTest::addColumn<QString>("expected");
        QTest::newRow("library")
            << "" << "runner: error while loading shared libraries: libopenblas.so.0: cannot open shared object file"
            << "unavailable: The program or its runtime does not load. It needs libopenblas.so.0, which is missing. "
               "Install it: sudo apt "
               "install libopenblas-dev";
        QTest::newRow("architecture")
            << "CUDA error: no kernel image is available for execution on the device" << ""
            << "unavailable: This PyTorch has no code for this GPU. Install NVIDIA's wheel for JetPack 4";
        QTest::newRow("group")
            << "PyTorch sees no CUDA device" << ""
            << "unavailable: PyTorch cannot access the GPU. Check that this user is in the groups video";
        QTest::newRow("memory") << "CUDA out of memory. Tried to allocate 20.00 MiB" << ""
                                << "failed: The case ran out of memory";
        QTest::newRow("new file") << "Unknown builtin op: aten::novelty" << ""
                                  << "failed: The TorchScript file is too new";
        QTest::newRow("fall-back")
            << "ONNX Runtime would fall back to another device" << ""
            << "unavailable: ONNX Runtime would fall back to another device. Install an onnxruntime-gpu wheel";
        QTest::newRow("static TLS")
            << "ImportError: /usr/lib/aarch64-linux-gnu/libgomp.so.1: cannot allocate memory in static TLS block" << ""
            << "export LD_PRELOAD=/usr/lib/aarch64-linux-gnu/libgomp.so.1:$LD_PRELOAD";
        QTest::newRow("LibTorch's frames")
            << "Shapes differ\nException raised from check at a.cpp:7 (most recent call first):\nframe #0: c10::Error"
            << "" << "The case ended with an error. Shapes differ.";
        QTest::newRow("ONNX Runtime's signature")
            << "onnxruntime.capi.onnxruntime_pybind11_state.Fail: [ONNXRuntimeError] : 1 : FAIL : Load model from "
               "/a/m.onnx failed:/src/core/graph/model.cc:149 onnxruntime::Model::Model(onnx::ModelProto&&, const "
               "onnxruntime::PathString&) Unsupported model IR version: 10, max supported IR version: 9"
            << "" << "with an error. ONNX Runtime says: Unsupported model IR version: 10, max supported IR version: 9.";
        QTest::newRow("other") << "Something else" << "" << "failed: The case ended with an error. Something else.";
    }

    void aRunnersEndGetsCauseAndRemedy()
    {
        QFETCH(const QString, error);
        QFETCH(const QString, log);
        QFETCH(const QString, expected);
        const std::map<QString, std::string> runnersCodes{{"group", "no-cuda-device"}, {"fall-back", "no-provider"}};
        const auto code = runnersCodes.find(QTest::currentDataTag());
        VERIFY_CONTAINS(told({{.code = 1},
                              error.toStdString(),
                              log.toStdString(),
                              "",
                              code == runnersCodes.end() ? "" : code->second}),
                        expected);
    }

    void eachEndHasItsCode()
    {
        const auto codeOf = [](const agent::ProcessFailure& failure) {
            return toQString(agent::diagnose(failure, nano()).problem.value_or(Problem()).code);
        };
        QCOMPARE(codeOf({{.code = 1}, "CUDA out of memory"}), "out-of-memory");
        QCOMPARE(codeOf({{.code = 1}, "", "", "[E] Cuda failure: out of memory\n&&&& FAILED"}), "out-of-memory");
        QCOMPARE(codeOf({{.signal = SIGKILL}}), "killed");
        QCOMPARE(codeOf({{.code = 137}}), "killed");
        QCOMPARE(codeOf({{.signal = SIGSEGV}}), "crashed");
        QCOMPARE(codeOf({{.code = 1}, "Unknown builtin op"}), "bad-model");
        QCOMPARE(codeOf({{.code = 1}, "a.so: cannot open shared object file"}), "does-not-load");
        QCOMPARE(codeOf({{.code = 1}, "", "AssertionError: Torch not compiled with CUDA enabled"}), "cpu-only-pytorch");
        QCOMPARE(codeOf({.exit = {.code = 1}, .error = "1.10.2", .errorCode = "cpu-only-pytorch"}), "cpu-only-pytorch");
        QCOMPARE(codeOf({{.code = 1}, "Something else"}), "error");
    }

    void signalsAreExplained()
    {
        VERIFY_CONTAINS(told({{.signal = SIGKILL}}), "when memory runs out");
        VERIFY_CONTAINS(told({{.signal = SIGILL}}), "export OPENBLAS_CORETYPE=ARMV8");
        const auto onDesktop = agent::diagnose({{.signal = SIGILL}}, {}).problem.value_or(Problem());
        QCOMPARE(onDesktop.text(), "The case crashed (Illegal instruction).");
    }

    void aLibraryOutsideThePathIsFound()
    {
        const auto folder = QDir::homePath() + "/.local/lib/python3.10/site-packages/nvidia/cu12/lib";
        const agent::ProcessFailure failure{{.code = 1}, "ImportError: libcudss.so.0: cannot open shared object file"};
        VERIFY_CONTAINS(told(failure), "It is a separate download");
        writeText(folder + "/libcudss.so.0", "");
        VERIFY_CONTAINS(told(failure), "export LD_LIBRARY_PATH=" + folder + ":$LD_LIBRARY_PATH");
    }

    void aCpuOnlyWheelIsBlamedOnlyWhereThereIsAGpu()
    {
        VERIFY_CONTAINS(agent::cpuOnlyPyTorchProblem(nano(), "1.10.2").text(), "built without CUDA");
        VERIFY_CONTAINS(agent::cpuOnlyPyTorchProblem({}, "1.10.2").text(), "no NVIDIA GPU");
    }

    void theVersionIsFoundInEitherHeader()
    {
        for (const auto* header : {"torch/csrc/api/include/torch/version.h", "torch/headeronly/version.h"}) {
            const auto prefix = scratchPath("prefix");
            writeText(prefix + "/lib/libtorch_cpu.so", "");
            writeText(prefix + "/lib/libc10.so", "");
            writeText(prefix + "/include/" + header, "#define TORCH_VERSION_MAJOR 2\n#define TORCH_VERSION_MINOR 16\n");
            QCOMPARE(agent::PyTorchInstall::inPrefix(prefix.toStdString()).value_or(agent::PyTorchInstall()).version,
                     "2.16.0");
        }
    }

    void theBuildIsRefusedWhereItWouldRunOutOfMemory()
    {
        const auto check = [](const char* meminfo) {
            return failureOf([=] { agent::requireMemoryToBuild(meminfo, {.release = {1, 10}}); });
        };
        VERIFY_CONTAINS(check("MemAvailable: 307200 kB\nSwapFree: 102400 kB\n"), "400 MiB of RAM and swap are free");
        QCOMPARE(check("MemAvailable: 307200 kB\nSwapFree: 1024000 kB\n"), "");
    }
};

const bool hasDiagnosisTest = addSuite<DiagnosisTest>("diagnosis");

} // namespace
} // namespace jetbench::test

#include "diagnosis_test.moc"
