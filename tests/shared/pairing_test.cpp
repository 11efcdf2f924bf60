#include "shared/pairing/paired_rounds.h"
#include "shared/pairing/upper_bounds.h"
#include "shared/protocol/plan/plan_json.h"
#include "shared/protocol/plan/plan_text.h"
#include "shared/protocol/plan/run_command.h"
#include "shared/protocol/plan/run_request.h"
#include "shared/stats/verdict.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/suite.h"

#include <random>

namespace jetbench::test {
namespace {

class PairingTest : public QObject {
    Q_OBJECT

private slots:
    void lookingAfterEveryRoundKeepsTheErrorRate()
    {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same draws each time
        int missed = 0;
        for (int experiment = 0; experiment < 2000; ++experiment) {
            std::vector<LogRatio> logRatios;
            bool hasMissed = false;
            while (logRatios.size() < 60 && !hasMissed) {
                logRatios.push_back({std::normal_distribution(0.0, 0.05)(random)});
                const auto ratio = confidenceSequence(logRatios, 0.05);
                hasMissed = ratio.low > 1 || ratio.high < 1;
            }
            missed += hasMissed ? 1 : 0;
        }
        QVERIFY2(missed > 20 && missed <= 100, qPrintable(QString::number(missed)));
        QVERIFY(!confidenceSequence(std::vector(2, LogRatio{0.5}), 0.05).isBounded());
        QVERIFY(confidenceSequence(std::vector(4, LogRatio{0.01}), 0.05).low > 1);
        QVERIFY(confidenceSequence(std::vector(4, LogRatio{0.01, 1e-4}), 0.05).low < 1);
    }

    void aLastLookAtTheTimeLimitKeepsItToo()
    {
        std::mt19937 random(2); // NOLINT(bugprone-random-generator-seed): the same draws each time
        const auto misses = [](const Ratio& ratio) { return ratio.low > 1 || ratio.high < 1; };
        for (const std::size_t rounds : {4, 12, 60}) {
            int missed = 0;
            for (int experiment = 0; experiment < 4000; ++experiment) {
                std::vector<LogRatio> logRatios;
                bool hasMissed = false;
                while (logRatios.size() < rounds && !hasMissed) {
                    logRatios.push_back({std::normal_distribution(0.0, 0.05)(random)});
                    hasMissed = misses(confidenceSequence(logRatios, 0.05));
                }
                missed += hasMissed || misses(intervalAtTimeLimit(logRatios, 0.05)) ? 1 : 0;
            }
            QVERIFY2(missed > 60 && missed <= 200, qPrintable(QString::number(missed)));
        }
    }

    void onlyTheTimeLimitAllowsThatLook()
    {
        auto recording = Recording{.pairings = {{{.cases = {0, 1}, .marginPercent = 3}}}};
        for (const double cost : {1.04, 1.12, 1.06, 1.15, 1.08, 1.03}) {
            recording.pairings[0].rounds.push_back(std::make_shared<const RoundRecord>(RoundRecord{{{1}, {cost}}}));
        }
        QCOMPARE(pairsIn(recording).at(0).change(), Change::Inconclusive);
        recording.pairings[0].sidesOpenAtTimeLimit = {0, 1};
        QCOMPARE(pairsIn(recording).at(0).change(), Change::Slower);
    }

    void oneIntervalGivesEveryVerdict()
    {
        QCOMPARE((Ratio{1.01, 1.005, 1.02}.changeBeyond(3)), Change::Same);
        QCOMPARE((Ratio{1.02, 1.005, 1.04}.changeBeyond(3)), Change::Slower);
        QCOMPARE((Ratio{0.9, 0.8, 0.99}.changeBeyond(3)), Change::Faster);
        QCOMPARE((Ratio{1, 0.96, 1.02}.changeBeyond(3)), Change::Inconclusive);
        QCOMPARE(Ratio{2}.changeBeyond(3), Change::Inconclusive);
    }

    void aSplitPairDoesNotMoveItsRoundUnlessMeansCount()
    {
        PairedRounds paired{{{0, 1}},
                            {std::make_shared<const RoundRecord>(RoundRecord{{{1, 1, 1, 1}, {2, 2, 2, 10}}})}};
        VERIFY_NEAR(paired.ratio(0, 1).estimate, 2, 1e-9);
        paired.pairing.comparesMeans = true;
        VERIFY_NEAR(paired.ratio(0, 1).estimate, 4, 1e-9);
    }

    void theBadEndOfP99Holds()
    {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same draws each time
        for (const int count : {10, 100, 300, 3000}) {
            int missed = 0;
            for (int experiment = 0; experiment < 400; ++experiment) {
                std::vector<float> stepsMs(count);
                std::ranges::generate(stepsMs, [&] { return std::lognormal_distribution(0.0F, 0.1F)(random); });
                std::ranges::sort(stepsMs);
                missed += p99UpperBound(stepsMs) < std::exp(0.2326) ? 1 : 0;
            }
            QVERIFY2(missed > 0 && missed <= 32, qPrintable(QString("%1 of %2").arg(missed).arg(count)));
        }
        VERIFY_NEAR(shareUpperBound(0, 300), 0.0089, 1e-4);
    }

    void aCommandIsSplitAsTheShellDoes_data()
    {
        // NOLINTBEGIN(modernize-raw-string-literal): moc cannot read raw strings with unpaired quotes.
        addRowsNamed({"a  'b c' \"d 'e'\" f\\ g", "a '' \"\" b''c", "a \"\\\"\\\\\\x\" '\\' \\'", "a\tb \\\nc x=1 é"});
        // NOLINTEND(modernize-raw-string-literal)
    }

    void aCommandIsSplitAsTheShellDoes()
    {
        QString ours;
        for (const auto& word : parseCommandLine(QTest::currentDataTag()).words) {
            ours += '[' + toQString(word) + ']';
        }
        QCOMPARE(ours, runProgram({"sh", "-c", "printf '[%s]' " + QString(QTest::currentDataTag())}).output);
    }

    void whatOnlyAShellCanDoIsRefused()
    {
        VERIFY_CONTAINS(failureOf([] { parseCommandLine("a | b"); }), "sh -c");
        VERIFY_CONTAINS(failureOf([] { parseCommandLine("a 'b"); }), "ends inside quotes");
        VERIFY_CONTAINS(failureOf([] { parseCommandLine(" A=1 "); }), "empty");
        QCOMPARE(parseCommandLine("A='1 2' b $HOME"),
                 (CommandLine{.words = {"b", "$HOME"}, .environment = {{"A", "1 2"}}}));
    }

    void commandsAreLabelledByWhatTellsThemApart()
    {
        const auto plan = RunRequest{.command = parseCommandLine("THREADS=1 python3 a.py"),
                                     .otherCommands = {parseCommandLine("THREADS=2 python3 a.py")},
                                     .pairing = Pairing()}
                              .plan();
        QCOMPARE(toQString(plan.caseLabel(0) + ' ' + plan.caseLabel(1)), "THREADS=1 THREADS=2");
        QCOMPARE(toQString(plan.cases[1].id), "python3 a.py-2");
    }

    void plansKeepTheirPairingAndTheirSearch()
    {
        const RunRequest request{.model = "resnet18", .pairing = Pairing{.marginPercent = 2, .timeLimitS = 30}};
        for (const auto& plan : {request.plan(), request.searchPlan({.limits = {.p99Ms = 20}})}) {
            QVERIFY(parsePlan(planFileText(plan)) == plan);
        }
        QVERIFY(!isBuiltIn(RunRequest{.model = "resnet18", .pythons = {"a", "b"}}.plan().cases[0]));
    }

    void aBadPairingOrSearchIsNamed_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow(R"("paired": true)") << "Expected an object";
        QTest::newRow(R"("paired": {})") << "from 2 to 32 cases";
        QTest::newRow(R"("paired": {"margin": 3})") << "margin_percent";
        QTest::newRow(R"("paired": {"margin_percent": "3"})") << "of another type";
        QTest::newRow(R"("paired": {"groups": [["a", "b"]]})") << "must be the id of a case";
        QTest::newRow(R"("search": {"goal": "speed"})") << "throughput, latency or energy";
        QTest::newRow(R"("search": {"limits": {"p99_ms": 0}})") << "above 0";
        QTest::newRow(R"("search": {"batches": [0]})") << "from 1 to 65536";
    }

    void aBadPairingOrSearchIsNamed()
    {
        QFETCH(const QString, message);
        const auto text = R"({"version": 1, "cases": [{"model": "resnet18"}], )" + std::string(QTest::currentDataTag());
        VERIFY_CONTAINS(failureOf([&] { parsePlan(text + '}'); }), message);
    }

    void theVerdictQuotesTheTablesThroughput()
    {
        const auto result = [](int batch, double p50Ms, double samplesPerS) {
            return CaseResult{.settings = {.batch = batch},
                              .label = "batch " + std::to_string(batch),
                              .status = "ok",
                              .latencyMs = {.p50 = p50Ms},
                              .samplesPerS = samplesPerS};
        };
        VERIFY_CONTAINS(verdictOn({result(1, 10.7, 80), result(4, 40, 96.8)}),
                        "96.8 samples/s. It measured 21% faster");
        VERIFY_CONTAINS(verdictOn({result(1, 10.7, 80), result(1, 10, 96.8)}), "slow steps, it is 1.21× as fast");
    }

    void theCommandThatRunsACaseQuotesUsersText()
    {
        const auto plan = RunRequest{.model = "my $(net).onnx", .targets = {gpuFp16}, .batches = {8}}.plan();
        VERIFY_CONTAINS(runCommandFor(plan.cases[0], "orin", "env/bin/python", "l4t"),
                        "--python env/bin/python --container l4t");
        QCOMPARE(toQString(runCommandFor(plan.cases[0], "orin")),
                 "jetbench run --board orin --model 'my $(net).onnx' --runtime onnxruntime --on gpu-fp16 --batch 8 "
                 "-o best.jbench");
    }
};

const bool hasPairingTest = addSuite<PairingTest>("pairing");

} // namespace
} // namespace jetbench::test

#include "pairing_test.moc"
