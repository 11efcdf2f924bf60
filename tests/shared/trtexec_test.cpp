#include "gui/library/log_import.h"
#include "shared/analysis/results.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"

namespace jetbench::test {
namespace {

QString digestOf(const CaseResult& result)
{
    const auto figure = [](const QString& name, std::optional<double> value) {
        return value > 0.0 ? name + ' ' + QString::number(value.value_or(0)) : QString();
    };
    QStringList parts{toQString(result.settings.model),
                      QString::fromUtf8(nameOf(result.settings.target.device)),
                      QString::fromUtf8(nameOf(result.settings.target.precision)),
                      figure("batch", result.facts.batch),
                      toQString(result.facts.timing.value_or("")),
                      figure("steps", result.steps),
                      figure("p50", result.latencyMs.p50),
                      figure("p99", result.latencyMs.p99),
                      figure("copy", result.copyMs),
                      figure("compute", result.computeMs),
                      toQString(result.problem.value_or(Problem()).what)};
    if (result.profile) {
        const auto& layers = result.profile->operators;
        parts << figure("layers", layers.size()) << figure(toQString(layers.at(0).name), layers.at(0).stepMs);
    }
    parts.removeAll("");
    return parts.join(' ');
}

/// A line for each case, or the refusal.
QString digestOf(const QByteArray& text)
{
    const auto log = writeText(scratchPath("some.log"), text);
    QStringList lines;
    const auto refusal = failureOf([&] {
        LogImport{"some.log"}.fromFile(log, log + ".jbench");
        for (const auto& result : analyse(load(log + ".jbench")).cases) {
            lines.append(digestOf(result));
        }
    });
    return refusal + lines.join('\n');
}

class TrtexecTest : public QObject {
    Q_OBJECT
private slots:
    void eachRunOfALogIsACase()
    {
        QCOMPARE(digestOf(readText(fixturePath("logs/trtexec-forms.log"))),
                 "old.prototxt gpu fp16 batch 4 device steps 20 p50 10.125 p99 12 compute 9.25\n"
                 "net.onnx dla int8 batch 8 device steps 500 p50 2.25 p99 3.5 copy 0.5 compute 1.75 layers 2 "
                 "/stem/Conv + /stem/Relu + /stem/MaxPool 1.5\n"
                 "net.engine gpu as-built layers 1 conv 1 3\n"
                 "odd.onnx gpu fp32 TensorRT cannot read the ONNX model.\n"
                 "lenet.prototxt gpu fp16 batch 2 averaged steps 2 p50 0.5");
    }

    void aLogAsPeoplePasteItReadsLikeACleanOne()
    {
        const auto clean = readText(fixturePath("logs/trtexec-forms.log"));
        const auto edited = [&](const char* pattern, const char* replacement) {
            return QString(clean).replace(QRegularExpression(pattern), replacement).toUtf8();
        };
        for (const auto& text : {QByteArray("\xEF\xBB\xBF" + edited("\n", "\r\n")), edited("\n", "\n\n"),
                                 edited("\n", "\r"), edited("([^\n]{80})", "\\1\n"), edited("(^|\n)", "\\1    "),
                                 edited("\\[[0-9/:-]{19}\\] ", ""), edited("\\[I\\]", "\x1b[32m[I]\x1b[0m"),
                                 edited(" ms", "\xC2\xA0ms"), QByteArray("```\n" + clean + "```\n")}) {
            QCOMPARE(digestOf(text), digestOf(clean));
        }
    }

    void theStatedThroughputGoesBeforeTheLatency()
    {
        const auto samplesPerS = [](const QByteArray& batchLine) {
            const auto log = writeText(scratchPath("some.log"),
                                       batchLine + "\n[I] Throughput: 500 qps\n[I] Latency: min = 1 ms, max = 4 ms, "
                                                   "mean = 2.5 ms, median = 2.5 ms");
            LogImport{"some.log"}.fromFile(log, log + ".jbench");
            return analyse(load(log + ".jbench")).cases.at(0).samplesPerS;
        };
        QCOMPARE(samplesPerS("[I] Input binding for x with dimensions 8x3x64x64 is created."), 4000.0);
        QCOMPARE(samplesPerS("[I] Batch: 4"), 500.0); // Each sample of an implicit batch counts as a query.
    }

    void aCutFigureIsLeftOut()
    {
        const QByteArray line =
            "[I] Latency: min = 1 ms, max = 4 ms, mean = 2 ms, median = 2.25 ms, percentile(99%) = 3.5 ms";
        QCOMPARE(digestOf(line), "some.log gpu as-built device p50 2.25 p99 3.5");
        QCOMPARE(digestOf(line.chopped(4)), "some.log gpu as-built device p50 2.25");
    }

    void exportedFilesAreReadWithoutTheWarmUp()
    {
        const auto row = [](int startMs, int latencyMs) {
            return QString("{ \"startComputeMs\" : %1, \"inMs\" : 0.5, \"outMs\" : 0.5, \"latencyMs\" : %2 }\n")
                .arg(startMs)
                .arg(latencyMs)
                .toUtf8();
        };
        QCOMPARE(
            digestOf("[ " + row(1, 150) + ", " + row(200, 3) + ", " + row(203, 5) + ", " + row(208, 77).chopped(4)),
            "some.log gpu as-built device steps 2 p50 4 copy 1 compute 3");
        QCOMPARE(digestOf("[{ \"count\" : 2 }\n, { \"name\" : \"a \"b\" \\\", \"timeMs\" : 3, \"averageMs\" : 1.5, "
                          "\"percentage\" : 100 }]"),
                 "some.log gpu as-built layers 1 a \"b\" \\ 1.5");
    }

    void aProfileWithSortedKeysKeepsItsNames()
    {
        QCOMPARE(digestOf("[{\"averageMs\": 1.5, \"name\": \"a\\u002fb\"}, {\"averageMs\": 2, \"name\": \"c\"}]"),
                 "some.log gpu as-built layers 2 a/b 1.5");
    }

    void aLogWithoutResultsSaysWhy()
    {
        VERIFY_CONTAINS(digestOf("&&&& PASSED TensorRT.trtexec # trtexec --onnx=a.onnx --buildOnly"),
                        "only built an engine");
        VERIFY_CONTAINS(digestOf("[E] Unknown option: --x\n&&&& FAILED TensorRT.trtexec # trtexec --x"),
                        "Unknown option: --x");
        VERIFY_CONTAINS(digestOf("[W] [TRT] Device memory is insufficient to use tactic."), "not errors");
    }

    void publishedFilesAreReadOrRefused_data()
    {
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* file, const char* expected) { QTest::newRow(file) << expected; };
        row("giexec-p4-half2.log", "resnet50_deploy.prototxt gpu fp16 batch 16 averaged steps 10 p50 32.1847");
        row("trt4-p100-fp16.log", "ResNet-50-deploy.prototxt gpu fp16 batch 16 averaged steps 10 p50 8.73549");
        row("trt7-jetson-caffe-fp16.log", "gpu fp16 batch 1 device steps 113 p50 26.9689 p99 27.1187 compute 26.9075");
        row("trt7-jetson-help.txt", "help text");
        row("trt7.1-xavier-profile.json", "layers 84 conv1/7x7_s2 + conv1/relu_7x7 input reformatter 0 0.022264");
        row("trt8-orin-nx-low-memory-warnings.log", "not errors");
        row("trt8.0-nano-fp16.log",
            "gpu fp16 batch 1 device steps 62 p50 50.3716 p99 50.7354 copy 0.276429 compute 50.0959");
        row("trt8.0-nano-fp32.log", "gpu fp32 batch 1 device steps 35 p50 89.6287");
        row("trt8.2-fail-onnx-parse.log", "cannot read the ONNX model. Error[3]: onnx::QuantizeLinear_429");
        row("trt8.2-nano-fp32.log", "gpu fp32 batch 1 device steps 35 p50 90.3035");
        row("trt8.4-a100-profile.json",
            "layers 36 Reformatting CopyNode for Input Tensor 0 to Conv_0 + Relu_1 0.080896");
        row("trt8.4-fail-no-implementation.log", "no implementation of a layer");
        row("trt8.4-rtx3090-times.json", "device steps 45 p50 12.246");
        row("trt8.5-orin-dla-profile-table.log", "layers 4 Reformatting CopyNode for Input Tensor 0 to "
                                                 "{ForeignNode[conv1/7x7_s2...loss3/classifier]} 0.041");
        row("trt8.5-orin-nano-fp16-summary.log",
            "yolox_s_leaky.onnx gpu fp16 device p50 10.7972 p99 10.9744 copy 0.60907 compute 10.1851");
        row("trt8.6-rtx3080-int8-profile.json", "layers 59 ");
        row("trt8.6-rtx3080-int8-times.json", "device steps 60 p50 0.2754");
        row("trt8.6-rtx3080-int8.log",
            "resnet50-int8.engine gpu as-built batch 1 device steps 10220 p50 0.275391 p99 0.624634");
        row("trt10-rtx3060-fp16-profile.json", "layers 26 ");
        row("trt10-rtx3060-fp16-times.json", "device steps 60 p50 0.2766");
        row("trt10.0-fail-engine-version.log", "another version of TensorRT");
        row("trt10.3-jetson-fail-unknown-option.log", "Unknown option: --workspace 2048");
        row("trt10.3-jetson-fp16-summary.log", "ResNet50.onnx gpu fp16 device p50 3.14062 p99 3.15039 compute 3.14062");
        row("trt10.16-h100-build-only.log", "only built an engine");
        row("trt10.16-h100-fp32.log",
            "model-trained.onnx gpu fp32 batch 1 device steps 46125 p50 0.0440674 p99 0.0512695");
        row("trt10.16-h100-profile-no-summary.log", "model-trained.trt gpu as-built batch 1 layers 15 ");
    }

    void publishedFilesAreReadOrRefused()
    {
        QFETCH(const QString, expected);
        const auto text = readText(fixturePath("../../shared/samples/trtexec/") + QTest::currentDataTag());
        if (text.isEmpty()) {
            QSKIP("There are no published logs beside the project, in ../shared/samples/trtexec.");
        }
        VERIFY_CONTAINS(digestOf(text), expected);
    }
};

const bool hasTrtexecTest = addSuite<TrtexecTest>("trtexec");

} // namespace
} // namespace jetbench::test

#include "trtexec_test.moc"
