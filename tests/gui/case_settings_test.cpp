#include "agent/hosts/local/model_validation.h"
#include "agent/runtimes/batch_search.h"
#include "shared/protocol/plan/plan_json.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/example_models.h"
#include "tests/support/window_driver.h"

#include <QTableView>

namespace jetbench::test {
namespace {

class CaseSettingsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { m_folder = makeExampleModels(); }

    void settingsThatCannotHoldAreRefused_data()
    {
        QTest::addColumn<QString>("complaint");
        QTest::newRow("--model resnet18 --batch 1,two") << "\"two\" is not a valid batch size";
        QTest::newRow("--model resnet18 --batch 99999999999") << "from 1 to 65536";
        QTest::newRow("--model resnet18 --threads 2,auto") << "either auto or numbers";
        QTest::newRow("--model resnet18 --fps 0") << "\"fps\" must be from 0.01";
        QTest::newRow("--model resnet18 --on cpu --copy pinned") << "for cases on the GPU";
        QTest::newRow("--model resnet18 --provider cuda") << "not possible in libtorch";
        QTest::newRow("--model resnet18 --runtime tensorrt") << "It runs in libtorch";
        QTest::newRow("--model board:a.engine --compile") << "torch.compile is not possible in tensorrt";
        QTest::newRow("--model board:a.onnx --train") << "Training is not possible in onnxruntime";
        QTest::newRow("--compile -- true") << "does not go with a command";
    }

    void settingsThatCannotHoldAreRefused()
    {
        QFETCH(const QString, complaint);
        const auto outcome = runJetbench(QStringList{"run", "--board", "local", "-o", scratchPath("a")} +
                                         QString(QTest::currentDataTag()).split(' '));
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.errors, complaint);
    }

    void theSearchEndsWithinThreePercent()
    {
        for (const int limit : {0, 1, 5, 37, 1000, 65535, 65536}) {
            const int found = agent::largestBatch(8, [&](int batch) { return batch <= limit; });
            QVERIFY2(found <= limit && found >= limit - (limit / 32), qPrintable(QString::number(found)));
        }
    }

    void theLargestBatchIsFoundAndTimed()
    {
        const auto results = analyse(runOwn("FitsOnly37", {"--on", "cpu", "--batch", "max"}, "32x4"));
        QCOMPARE(results.cases.at(0).settings.batch, 37);
        VERIFY_CONTAINS(results.verdict, "Batch 37 is the largest that fits on CPU.");
        VERIFY_CONTAINS(outcomeOf(runOwn("Raises", {"--on", "cpu", "--batch", "max"})),
                        "failed: The case ended with an error. ValueError");
    }

    void framesComeAtTheirRateAndLateOnesAreCounted()
    {
        const auto late = analyse(runOwn("Sleeps", {"--on", "cpu", "--fps", "10", "--duration", "0.5"})).cases.at(0);
        QVERIFY(late.frames >= 6 && late.missedFrames == late.frames);
        const auto paced =
            analyse(runHere({"--model", "tiny-mlp", "--on", "cpu", "--fps", "4", "--duration", "1"})).cases.at(0);
        QVERIFY(paced.steps >= 2 && paced.steps <= 5 && paced.frames >= 5);
        const auto behind = analyse(runHere({"--model", "resnet18", "--on", "cpu", "--fps", "10000"})).cases.at(0);
        QVERIFY(behind.frames >= 500 && behind.missedFrames == behind.frames);
    }

    void everyRuntimeTimesCopiesAndProfiles_data()
    {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("linear");
        QTest::newRow("libtorch") << "traced.pt" << "aten::linear";
        QTest::newRow("python") << "my net.py:Net" << "aten::linear";
        QTest::newRow("onnxruntime") << "my net.py:Net" << "/Gemm ("; // Some versions fuse it with the ReLU.
    }

    void everyRuntimeTimesCopiesAndProfiles()
    {
        QFETCH(const QString, model);
        QFETCH(const QString, linear);
        // So that the search finds this interpreter beside the one that has PyTorch.
        QFile::link(TESTS_BUILD_FOLDER "/onnxruntime", QDir::homePath() + "/onnx-env");
        const QJsonObject benchmark{{"model", model},
                                    {"runtime", QTest::currentDataTag()},
                                    {"inputs", QJsonArray{"2x4", "2x5:int64"}},
                                    {"copy", "pageable"},
                                    {"profile", true},
                                    {"duration_s", 0.05},
                                    {"warmup_s", 0}};
        const auto plan = writeText(m_folder + "/plan.json",
                                    QJsonDocument({{"version", 1}, {"cases", QJsonArray{benchmark}}}).toJson());
        const auto recording = runHere({"--plan", plan});
        const auto result = analyse(recording).cases.at(0);
        QCOMPARE(outcomeOf(result), "ok: ");
        QVERIFY(result.copyMs > 0.0 && result.computeMs > 0.0 && result.copyMs < result.latencyMs.p50);
        QVERIFY(result.profile);
        QCOMPARE(toQString(result.profile->problem.value_or(Problem()).text()), "");
        const auto& operators = result.profile->operators;
        const auto found = std::ranges::find_if(
            operators, [&](const ProfileEntry& entry) { return toQString(entry.name).contains(linear); });
        QVERIFY(found != operators.end());
        QCOMPARE(found->stepCalls, 1.0);
        QCOMPARE(std::ranges::count(operators, "aten::addmm", &ProfileEntry::name), 0); // It is inside aten::linear.
        QVERIFY(recording.stages.back().record.stage == "profile" &&
                recording.stages.back().range.startS >= recording.runs.back().range.endS);
    }

    void theDifferenceLeavesOutWhatIsNotFinite()
    {
        const float nan = std::nanf("");
        const auto difference =
            agent::differenceBetween(std::vector{3.0F, 4.5F, nan, 1.0F}, std::vector{3.0F, 4.0F, 7.0F, nan});
        QVERIFY(difference.values == 4 && difference.notFinite == 1 && difference.largest == 0.5);
        QCOMPARE(difference.relative, 0.1);
    }

    void reducedOutputsAreComparedWithFp32()
    {
        // BF16 keeps 8 bits, and some processors also sum in it. Other weights or inputs would be off by about 100%.
        for (const auto& recording : {runHere({"--model", "mnist-lenet", "--on", "cpu,cpu-bf16"}),
                                      runOwn("Block", {"--on", "cpu-bf16"}, "64x4")}) {
            const auto difference = analyse(recording).cases.back().difference.value_or(DifferenceRecord());
            VERIFY_NEAR(difference.relative.value_or(0), 0.0501, 0.05);
        }
        VERIFY_CONTAINS(analyse(runOwn("OverflowsWhenReduced", {"--on", "cpu-bf16"})).verdict,
                        "CPU BF16 gives NaN or infinite outputs.");
    }

    void bf16Trains()
    {
        for (const auto& recording : {runHere({"--model", "tiny-mlp", "--on", "cpu-bf16", "--train"}),
                                      runOwn("Block", {"--on", "cpu-bf16", "--train"}, "64x4")}) {
            const auto result = analyse(recording).cases.at(0);
            QVERIFY2(result.facts.lastLoss && result.facts.lastLoss < result.facts.firstLoss,
                     qPrintable(outcomeOf(result)));
        }
    }

    void aSweepIsSavedAsAPlanAndAsAPlot()
    {
        const auto planFile = scratchPath("sweep.json");
        const auto path = scratchPath("sweep.jbench");
        VERIFY_STATUS(runJetbench({"run", "--board", "local", "--model", "tiny-mlp", "--on", "cpu", "--batch", "4,1",
                                   "--threads", "1,2", "--duration", "0.05", "--save-plan", planFile, "-o", path}),
                      0);
        const auto recording = load(path);
        QVERIFY(loadPlan(planFile.toStdString()) == recording.plan());
        const auto sweeps = analyse(recording).sweeps;
        QCOMPARE(sweeps.size(), 2U);
        QCOMPARE(sweeps[0].curves.at(1).label, "CPU, 2 threads");
        QCOMPARE(sweeps[0].curves.at(1).points.at(1).value, 4);
        VERIFY_STATUS(runJetbench({"export", path, "--plot", "sweep", "-o", path + ".svg"}), 0);
        VERIFY_CONTAINS(QString(readText(path + ".svg")), "Batch size");
    }

    void theWindowSweepsAndShowsTwoProfiles()
    {
        WindowDriver user;
        user.choose("model", "mnist-lenet");
        user.type("batch", "1, x");
        QVERIFY(user.click("run"));
        VERIFY_CONTAINS(user.text("noticeExplanation"), "a list such as");
        user.type("batch", "1, 4");
        user.inOptions([&] {
            user.type("duration", "0.1");
            QVERIFY(user.click("profile"));
        });
        QCOMPARE(user.text("options"), "Options (1) ");
        QVERIFY(user.click("run"));
        QVERIFY(user.click("sweepTab"));
        QVERIFY(user.click("profileTab"));
        const auto& table = *user.find<QTableView>("profileTable").model();
        WAIT_FOR(table.columnCount() == 4);
        VERIFY_CONTAINS(table.headerData(2, Qt::Horizontal).toString(), "CPU, batch 4: ");
        QCOMPARE(table.match(table.index(0, 0), Qt::DisplayRole, "aten::conv2d").size(), 1);
    }

private:
    Recording runOwn(const QString& name, const QStringList& options, const char* input = "1x4") const
    {
        return runHere(QStringList{"--model", m_folder + "/my net.py:" + name, "--arg", "width=3", "--input", input} +
                       options);
    }

    QString m_folder;
};

const bool hasCaseSettingsTest = addSuite<CaseSettingsTest>("case_settings");

} // namespace
} // namespace jetbench::test

#include "case_settings_test.moc"
