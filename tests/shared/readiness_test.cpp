#include "shared/analysis/readiness/idleness.h"
#include "shared/protocol/plan/run_request.h"
#include "shared/report/report_text.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"

namespace jetbench::test {
namespace {

Plan onCpu()
{
    return RunRequest{.model = "resnet18", .targets = {cpuFp32}, .batches = {4}}.plan();
}

class ReadinessTest : public QObject {
    Q_OBJECT

private slots:
    void energyHasItsIdleShareApart()
    {
        // One second of idling, whose first half still shows earlier work, then 0.7 s of start-up and 2 s of steps.
        std::vector<Reading> powerMw{9000, 9000, 9000, 2000, 2000, 2000, 7000, 7000, 7000};
        powerMw.resize(20, 10'000);
        const auto recording = GeneratedRecording(onCpu())
                                   .idle(1)
                                   .run(0, std::vector<double>(100, 20))
                                   .channel("power.total", "mW", powerMw)
                                   .read();
        const auto energy = analyse(recording).cases[0].energy.value_or(Energy());
        VERIFY_NEAR(energy.perStepMj, 200, 1e-6);
        VERIFY_NEAR(energy.perSampleMj, 50, 1e-6);
        VERIFY_NEAR(energy.idlePerStepMj.value_or(0), 40, 1e-6);
        VERIFY_NEAR(energy.aboveIdlePerStepMj.value_or(0), 160, 1e-6);
        VERIFY_CONTAINS(reportText(recording, analyse(recording)), "mJ/step");
    }

    void energyLeavesOutTheReloadsOfTrtexec()
    {
        // After 0.7 s of start-up: a second of steps at 10 W, two seconds of loading at 3 W, and a second of steps.
        std::vector<Reading> powerMw(25, 10'000);
        std::fill_n(powerMw.begin() + 9, 10, 3000);
        const auto plan = RunRequest{.model = "net.engine"}.plan();
        auto text = GeneratedRecording(plan).run(0, {500, 500, 500, 500}).channel("power.total", "mW", powerMw).text();
        text.replace("[500000,500000,500000,500000]", "[500000,500000,2500000,500000]");
        text.replace(R"("capabilities":{})", R"("capabilities":{"tensorrt":["restarts"]})");
        const auto energy = analyse(load(writeText(scratchPath("sliced.jbench"), text))).cases[0].energy;
        VERIFY_NEAR(energy.value_or(Energy()).perStepMj, 5000, 1e-3);
    }

    void aBoardThatWasBusyGivesNoIdleShare()
    {
        std::vector<Reading> powerMw(6, 9000);
        powerMw.resize(20, 5000);
        const auto recording =
            GeneratedRecording(onCpu()).idle(1).run(0, {2000}).channel("power.total", "mW", powerMw).read();
        QVERIFY(!analyse(recording).cases[0].energy.value_or(Energy{.idleMw = 0}).idleMw);
    }

    void energyIsUnknownWithoutEnoughSamplesOrTheRightRail()
    {
        const auto energyOf = [](const char* channel, double stepMs) {
            return analyse(GeneratedRecording(onCpu())
                               .run(0, {stepMs})
                               .channel(channel, "mW", std::vector<Reading>(20, 5000))
                               .read())
                .cases[0]
                .energy;
        };
        QVERIFY(!energyOf("power.total", 300));
        QVERIFY(!energyOf("power.GPU", 2000));
        QVERIFY(energyOf("power.total", 2000) && !energyOf("power.total", 2000).value_or(Energy()).idleMw);
    }

    void aBusyBoardIsToldFromAnIdleOneAndFromAnUnknownOne()
    {
        const auto loaded = [](const char* channel, int percent) {
            auto recording = GeneratedRecording(onCpu())
                                 .idle(1)
                                 .run(0, {1})
                                 .channel(channel, "%", std::vector<Reading>(6, percent))
                                 .read();
            recording.board.cpuCount = 12;
            const ProcessesRecord processes{
                {{.name = "runner", .cpuPercent = 100, .isOwn = true}, {.name = "updater", .cpuPercent = 95}}};
            recording.processSamples.append({1, std::make_shared<const ProcessesRecord>(processes)});
            return recording;
        };
        QCOMPARE(idlenessOf(loaded("cpu.load", 1)).isIdle, true);
        QCOMPARE(idlenessOf(loaded("gpu.load", 60)).isIdle, false);
        QVERIFY(!idlenessOf(loaded("other", 0)).isIdle);
        VERIFY_CONTAINS(checkText(loaded("cpu.load", 8), {}),
                        "The board is not idle. \"updater\" takes 95% of a core.");
    }

    void howPyTorchWasBuiltIsReadFromItsOwnAccount()
    {
        Recording recording;
        recording.pytorch = {.version = "1.10.0",
                             .hasCuda = true,
                             .buildConfig = "PyTorch built with:\n  - CUDA Runtime 10.2\n  - NVCC architecture flags: "
                                            "-gencode;arch=compute_53,code=sm_53;-gencode;arch=compute_72,code=sm_72\n "
                                            " - CuDNN 8.2.1\n  - Build settings: BLAS_INFO=open, BUILD_TYPE=Release\n"};
        const auto text = toQString(checkText(recording, {})).simplified();
        VERIFY_CONTAINS(text, "Built with CUDA 10.2, cuDNN 8.2.1, BLAS open, C++11 ABI GPU code for sm_53 sm_72");
    }

    void aBareJetsonIsToldWhatToInstall()
    {
        const Recording recording{.board = {.ramAvailableMib = 400, .diskFreeMib = 50, .isJetson = true}};
        const auto text = checkText(recording, {});
        for (const auto* part : {"sudo apt install nvidia-jetpack", "cannot use swap", "Less than 200 MiB of disk"}) {
            VERIFY_CONTAINS(text, part);
        }
    }
};

const bool hasReadinessTest = addSuite<ReadinessTest>("readiness");

} // namespace
} // namespace jetbench::test

#include "readiness_test.moc"
