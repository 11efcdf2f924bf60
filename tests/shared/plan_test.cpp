#include "shared/protocol/plan/plan_json.h"
#include "shared/protocol/plan/run_request.h"
#include "shared/protocol/record_json.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"

namespace jetbench::test {
namespace {

class PlanTest : public QObject {
    Q_OBJECT

private slots:
    void idsDeriveFromTheSettings()
    {
        const auto plan = RunRequest{.model = "resnet18", .batches = {1, 8}}.plan();
        QCOMPARE(plan.cases.size(), 6U);
        QCOMPARE(plan.cases.front().id, "resnet18-cpu-fp32-b1");
        QCOMPARE(plan.cases.back().id, "resnet18-gpu-fp16-b8");
        QCOMPARE(plan.caseLabel(5), "GPU FP16, batch 8");
        QCOMPARE(plan.title(), "resnet18 inference");
    }

    void trainingTakesTheModelsOwnBatch()
    {
        const auto plan = RunRequest{.model = "cifar-cnn", .mode = Mode::Training, .threads = {2}}.plan();
        QCOMPARE(plan.cases.front().id, "cifar-cnn-cpu-fp32-b64-train-t2");
    }

    void versionOneOpensWhole()
    {
        const auto plan = loadPlan(fixturePath("formats/plan-v1.json").toStdString());
        QCOMPARE(plan.idleS, 2.0);
        QCOMPARE(plan.sampleHz, 50);
        QCOMPARE(plan.cases.size(), 6U);
        const Case full{.id = "everything",
                        .model = "resnet18",
                        .runtime = runtimeNamed("libtorch"),
                        .target = gpuFp16,
                        .mode = Mode::Training,
                        .batch = 8,
                        .threads = 2,
                        .clocks = Clocks::Locked,
                        .powerMode = "2",
                        .durationS = 5,
                        .repeats = 3,
                        .warmupSteps = 4,
                        .warmupS = 0.5,
                        .timeoutS = 60};
        QVERIFY(plan.cases[0] == full);
        QVERIFY((plan.cases[1] ==
                 Case{.id = "tiny-mlp-cpu-fp32-b1", .model = "tiny-mlp", .runtime = runtimeNamed("libtorch")}));
        QCOMPARE(plan.cases[2].model, fixturePath("formats/net.py:Net").toStdString());
        QCOMPARE(plan.cases[2].batch, 4);
        QVERIFY((plan.cases[2].setup == ModelSetup{{{"ids", {4, 9}, "int64"}}, {{"sizes", "[1,2]"}}, "board:~/a.pt"}));
        QVERIFY((plan.cases[3].command == CommandLine{{"./detect", "a b"}, "tqdm", "~/work", {{"A", "1"}}}));
        QVERIFY((plan.cases[4].options ==
                 Options{{"gpu_memory_mib", 512.0}, {"copy", "pinned"}, {"autotune", true}, {"fps", 29.97}}));
        QVERIFY(plan.cases[4].findsLargestBatch && plan.cases[4].isProfiled);
        QVERIFY(plan.cases[5].option<std::string>("provider") == "tensorrt");
        QVERIFY(parsePlan(jsonText(Json(plan))) == plan);
    }

    void aPlanAsPeopleSaveItReadsLikeACleanOne()
    {
        const auto clean = parsePlan(R"({"version": 1, "cases": [{"model": "resnet18", "batch": 8}]})");
        QVERIFY(parsePlan("\xEF\xBB\xBF// mine\r\n{\"version\": 1,\r\n\t\"cases\": [{\"batch\": 8.0, \"model\": "
                          "\"resnet18\"}]}\r\n") == clean);
    }

    void mistakesAreNamed_data()
    {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* fields, const char* message) { QTest::newRow(fields) << fields << message; };
        row(R"("model": "resnet18", "bach": 8)", R"(unknown field "bach" in case 1)");
        row(R"("model": "resnet19")", R"(no model named "resnet19")");
        row(R"("model": "net.py")", "Name the class or function");
        row(R"("model": "net.onnx", "mode": "training")", "Training is not possible");
        row(R"("model": "net.onnx", "runtime": "libtorch")", "It runs in onnxruntime or tensorrt");
        row(R"("model": "net.onnx", "opset": 13)", "An opset is for a model that JetBench exports");
        row(R"("model": "net.pt", "runtime": "tensorrt", "opset": 6)", R"("opset" must be from 7 to 30)");
        row(R"("model": "net.pt", "inputs": ["1x-3"])", "is not a valid input shape");
        row(R"("model": "resnet18", "inputs": ["1x3"])", "has a fixed input shape");
        row(R"("model": "resnet18", "command": ["true"])", "not both");
        row(R"("command": "true")", "a list of texts");
        row(R"("batch": 8)", R"("model" in case 1 must be given)");
        row(R"("model": "resnet18", "batch": "8")", "a number without quotes");
        row(R"("model": "resnet18", "batch": 1.5)", "a whole number");
        row(R"("model": "resnet18", "batch": 0)", R"("batch" must be from 1 to 65536)");
        row(R"("model": "resnet18", "batch": 1e30)", R"("batch" must be from 1 to 65536)");
        row(R"("model": "resnet18", "device": "cuda")", R"("device" in case 1 must be "cpu", "gpu" or "dla")");
        row(R"("model": "resnet18", "batch": 1, "batch": 2)", R"("batch" twice)");
        row(R"("model": "resnet18"}, {"model": "resnet18")", "listed twice");
        row(R"("model": "cifar-cnn", "mode": "training", "batch": 1)", "cannot train at batch 1");
        row(R"("model": "resnet18"}, {"model": "tiny-mlp", "repeats": 0)", R"(In case 2 of the plan: "repeats" must)");
        row(R"("model": "resnet18",)", "not valid JSON");
        row(R"("model": [[[[[[[[[[1]]]]]]]]]])", "nested more than 8");
    }

    void mistakesAreNamed()
    {
        QFETCH(const QString, fields);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(failureOf([&] { parsePlan(R"({"version": 1, "cases": [{)" + fields.toStdString() + "}]}"); }),
                        message);
    }

    void argumentsAreReadAsPeopleTypeThem()
    {
        for (const auto& [typed, json] : {std::pair(" 10", "10"),
                                          {"True", "true"},
                                          {"None", "null"},
                                          {"(1, 2)", "[1,2]"},
                                          {"relu", R"("relu")"},
                                          {"'10'", R"("10")"}}) {
            QCOMPARE(jsonOfTypedValue(typed), json);
        }
    }

    void aSweepPastTheLimitIsRefusedBeforeItIsSpelledOut()
    {
        std::vector<int> many(100'000);
        std::iota(many.begin(), many.end(), 1);
        VERIFY_CONTAINS(failureOf([&] { RunRequest{.model = "resnet18", .batches = many, .threads = many}.plan(); }),
                        "at most 256 cases");
    }

    void aNewerVersionIsRefused()
    {
        VERIFY_CONTAINS(failureOf([] { parsePlan(R"({"version": 2, "novelty": 1})"); }), "Update JetBench");
    }

    void aFilePastTheLimitIsRefused()
    {
        VERIFY_CONTAINS(failureOf([] { loadPlan("/dev/zero"); }), "limit of 1 MiB");
    }
};

const bool hasPlanTest = addSuite<PlanTest>("plan");

} // namespace
} // namespace jetbench::test

#include "plan_test.moc"
