#include "shared/base/text.h"
#include "shared/models/file_set.h"
#include "shared/models/recognition.h"
#include "shared/parsers/python_source.h"
#include "shared/protocol/plan/run_request.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"

namespace jetbench::test {
namespace {

std::string described(const RecognisedModel& model)
{
    std::vector<std::string> parts{std::string(formatOf(model.kind).name)};
    std::ranges::transform(model.inputs, std::back_inserter(parts), &Input::text);
    return joinNonEmpty(parts, " ");
}

QByteArray sample(const QString& name)
{
    return readText(fixturePath("fuzz/inputs/model/" + name));
}

std::string describedFile(const QByteArray& content, const char* name = "no ending")
{
    return described(recogniseModel(writeText(scratchPath(name), content).toStdString()));
}

class RecognitionTest : public QObject {
    Q_OBJECT
private slots:
    void contentGoesBeforeTheEnding()
    {
        for (const auto* name : {"no ending", "wrong.onnx", "wrong.pt"}) {
            QCOMPARE(describedFile(sample("exported"), name), "torch-export input=2x3");
            QCOMPARE(describedFile(sample("keras"), name), "keras ?x3");
            QCOMPARE(describedFile(sample("hdf5"), name), "keras ?x3");
            QCOMPARE(describedFile(sample("yolo-classes"), name), "ultralytics images=?x3x320x320");
            QCOMPARE(describedFile("ftrt...", name), "engine");
        }
    }

    void otherFilesAreNamedForWhatTheyAre()
    {
        const QList<std::pair<QByteArray, const char*>> files{
            {sample("exported").left(900), "is truncated"},
            {"", "It is empty"},
            {"version https://git-lfs.github.com/spec/v1", "git lfs pull"},
            {"\n<!DOCTYPE html>", "is a web page"},
            {"GGUF\3", "truncated"},
            {QByteArray("\x1c\0\0\0TFL3", 8), "tf2onnx"},
            {QByteArray("\x20\0\0\0\0\0\0\0{\"a\":", 13), "--checkpoint"},
            {"\x89HDF\r\n", "weights without the network"},
            {"hello", "not in a model format that JetBench knows"}};
        for (const auto& file : files) {
            VERIFY_CONTAINS(failureOf([&] { describedFile(file.first); }), file.second);
        }
    }

    void aFolderIsFoundFromAnyOfItsParts()
    {
        const auto folder = scratchPath("repository");
        const auto recognised = [&](const char* part) { return recogniseModel((folder + part).toStdString()); };
        writeText(folder + "/config.json",
                  R"({"architecture": "resnet18", "pretrained_cfg": {"input_size": [ 3, 160, 160 ]}})");
        VERIFY_CONTAINS(failureOf([&] { recognised(""); }), "without a model's weights");
        writeText(folder + "/onnx/model.onnx", readText(fixturePath("fuzz/inputs/onnx/one-input")));
        QCOMPARE(recognised("/").path.filename(), "model.onnx");
        writeText(folder + "/model.safetensors", "weights");
        writeText(folder + "/consolidated.safetensors", "the same weights");
        writeText(folder + "/pytorch_model.engine", "ftrt");
        QCOMPARE(described(recognised("/pytorch_model.engine")), "engine");
        writeText(folder + "/pytorch_model.bin", "the same weights");
        QCOMPARE(described(recognised("/model.safetensors")), "timm ?x3x160x160");
        QCOMPARE(fileSetOf({}, {"", CaseFile::Role::Model}, folder.toStdString(), {}).files.size(), 2U);
        writeText(folder + "/config.json", R"({"architectures": ["BertModel"], "model_type": "bert"})");
        QCOMPARE(described(recognised("/config.json")), "transformers");
    }

    void aTextNamesItsKind()
    {
        const auto format = [](const char* text) { return formatOf(ModelSource(text).kind).name; };
        QCOMPARE(format("timm:resnet18.a1_in1k"), "timm");
        QCOMPARE(format("timm:create_model"), "python");
        QCOMPARE(format("hf:a/b/onnx/model.onnx"), "onnx");
        QCOMPARE(format("board:~/folder"), "unrecognised");
        QCOMPARE(ModelSource("a:b/folder/").label(), "folder");
    }

    void dynamicAxesGetSizes()
    {
        const auto completed = [](const std::vector<Input>& declared, const std::vector<Input>& given) {
            return described({.inputs = withDynamicInputs(given, {.inputs = declared})});
        };
        const std::vector<Input> text{{"ids", {0, 0}, "int64"}, {"mask", {0, 0}, "int64"}, {"fixed", {0, 4}}};
        QCOMPARE(completed(text, {}), "unrecognised ids=1x128:int64 mask=1x128:int64");
        QCOMPARE(completed(text, {Input::parse("2x9")}), "unrecognised 2x9 mask=2x9:int64");
        QCOMPARE(completed({{"x", {0, 0, 0, 0}}}, {}), "unrecognised x=1x3x224x224");
        QCOMPARE(completed({{"x", {3, 0, 0}}}, {}), "unrecognised x=3x224x224");
    }

    void onlyAPictureOrALongRowLacksABatch()
    {
        for (const auto* text : {"3x800x800", "480x640x3", "16000"}) {
            QCOMPARE(caseOfModel("a.py:A", {{Input::parse(text)}}).batch, 1);
        }
        for (const auto* text : {"3x4", "3x8x8", "3x3x32x32", "3"}) {
            QCOMPARE(caseOfModel("a.py:A", {{Input::parse(text)}}).batch, 3);
        }
    }

    void aBatchThatIsAskedForIsTheFirstAxis()
    {
        QCOMPARE(caseOfModel("a.py:A", {{Input::parse("32x1024x3")}}).batch, 32);
        const auto plan =
            RunRequest{.model = "a.py:A", .setup = {{Input::parse("3x64x64")}}, .targets = {cpuFp32}, .batches = {1, 3}}
                .plan();
        QCOMPARE(plan.cases.at(0).batchedInputs().at(0).text(), "1x64x64");
    }

    void aScriptTakesWhatItNamesAndNoDataSet()
    {
        const auto root = scratchPath("project");
        const auto script = writeText(root + "/models/net.py",
                                      "import data, ops\nA, B, C = 'configs/a.yaml', '../b.npy', 'private.txt'");
        for (const auto* name : {"/configs/a.yaml", "/b.npy", "/private.txt", "/models/data/__init__.py",
                                 "/models/data/people.csv", "/models/ops.cpython-310.so"}) {
            writeText(root + name, "");
        }
        const auto set = fileSetOf({}, {"net.py", CaseFile::Role::Model}, script.toStdString(), {});
        std::vector<std::string> names;
        std::ranges::transform(set.files, std::back_inserter(names),
                               [&](const auto& file) { return file.lexically_relative(set.root); });
        QCOMPARE(joinNonEmpty(names, " "),
                 "b.npy configs/a.yaml models/data/__init__.py models/net.py models/ops.cpython-310.so");
    }

    void importsAreReadAsPythonReadsThem()
    {
        const auto found = referencesInPython("\xEF\xBB\xBFimport a.b as c, d # import no\r\n"
                                              "'''\nimport neither\n'''\n"
                                              "try: from ..e import (f,\n g as h)\n"
                                              "from . import \\\n i; open(\"x.yaml\", 'it\\'s')");
        QCOMPARE(joinNonEmpty(found.modules, " "), "a.b d ..e ..e.f ..e.g . .i");
        QCOMPARE(found.texts.at(0), "x.yaml");
    }
};

const bool hasRecognitionTest = addSuite<RecognitionTest>("recognition");

} // namespace
} // namespace jetbench::test

#include "recognition_test.moc"
