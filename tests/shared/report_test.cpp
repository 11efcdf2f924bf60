#include "shared/base/text.h"
#include "shared/protocol/plan/run_request.h"
#include "shared/report/csv_export.h"
#include "shared/report/report_json.h"
#include "shared/report/report_text.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"

namespace jetbench::test {
namespace {

class ReportTest : public QObject {
    Q_OBJECT

private slots:
    void jsonHasThePromisedFields()
    {
        const auto recording = generatedComparison().read();
        const auto report =
            QJsonDocument::fromJson(QByteArray::fromStdString(reportJson(recording, analyse(recording))));
        QCOMPARE(report["complete"], true);
        QCOMPARE(report["board"]["model"], "Generated board");
        QVERIFY(report["agent"]["cpu_percent"].isNull() && report["agent"]["rss_mib"].isNull());
        QVERIFY(report["findings"].isArray());

        const auto cpu = report["cases"][0];
        QCOMPARE(cpu["id"], "resnet18-cpu-fp32-b1");
        QCOMPARE(cpu["device"], "cpu");
        QCOMPARE(cpu["precision"], "fp32");
        QCOMPARE(cpu["status"], "ok");
        QCOMPARE(cpu["steps"], 41);
        QCOMPARE(cpu["first_step_ms"], 500);
        QCOMPARE(cpu["latency_ms"]["p50"], 100);
        QVERIFY(cpu["reason"].isNull() && cpu["latency_ms"]["p99"].isNull());
        const QJsonObject ram{{"name", "ram.used"}, {"unit", "MiB"}, {"count", 3},
                              {"min", 1000},        {"mean", 2000},  {"max", 3000}};
        QCOMPARE(report["channels"][0].toObject(), ram);
    }

    void textShowsADashForWhatIsNotKnown()
    {
        const auto recording = generatedComparison().read();
        VERIFY_CONTAINS(toQString(reportText(recording, analyse(recording))).simplified(),
                        "CPU ok 500 100 – – 110 10.0 300");
    }

    void aBoardsTextCannotDriveTheTerminal()
    {
        const auto recording = generatedComparison("Nano\x1b[2J").read();
        VERIFY_CONTAINS(reportText(recording, analyse(recording)), "Nano [2J");
    }

    void csvHoldsEveryStepAndSampleAndNoFormula()
    {
        auto plan = RunRequest{.model = "resnet18", .targets = {cpuFp32}}.plan();
        plan.cases[0].id = "=1+1, \"x\"";
        auto csv = QString::fromUtf8(csvHead);
        writeCsvRows(GeneratedRecording(plan).run(0, {1.5}).channel("ram.used", "MiB", {std::nullopt, 7}).read(),
                     [&](std::string_view row) { csv += QString::fromUtf8(row); });
        QCOMPARE(csv, "time_s,case,repeat,phase,channel,value,unit\n"
                      "0.500000,\"'=1+1, \"\"x\"\"\",1,first-step,step.latency,500,ms\n"
                      "0.700000,\"'=1+1, \"\"x\"\"\",1,warm-up,step.latency,200,ms\n"
                      "0.701500,\"'=1+1, \"\"x\"\"\",1,measured,step.latency,1.5,ms\n"
                      "0.200000,\"'=1+1, \"\"x\"\"\",1,first-step,ram.used,7,MiB\n");
    }

    void numbersHaveThreeDigits()
    {
        QCOMPARE(formatNumber(0.012345), "0.0123");
        QCOMPARE(formatNumber(9.996), "10.0");
        QCOMPARE(formatNumber(12345.6), "12346");
        QCOMPARE(formatNumber(-40.04), "-40.0");
    }
};

const bool hasReportTest = addSuite<ReportTest>("report");

} // namespace
} // namespace jetbench::test

#include "report_test.moc"
