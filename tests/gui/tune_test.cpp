#include "agent/board/power_state.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/board_tree.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

#include <csignal>

// Real searches of a few settings. How well the search chooses is in tests/agent/search_test.cpp.
namespace jetbench::test {
namespace {

QStringList tuneWords(const QString& options, const QString& path = scratchPath("tune.jbench"))
{
    return ("tune --board local --model tiny-mlp --on cpu --threads 1 " + options).split(' ') << "-o" << path;
}

class TuneTest : public QObject {
    Q_OBJECT

private slots:
    void itNamesTheWinnerAndItsCommandRuns()
    {
        const auto path = scratchPath("tune.jbench");
        const auto outcome = runJetbench(tuneWords("--goal throughput --batch 1,64 --max-memory 9000 --json", path));
        VERIFY_STATUS(outcome, 0);
        const auto json = outcome.json();
        QVERIFY(json["best"]["batch"] == 64 && json["frontier"].toArray().contains(json["best"]["id"]));
        QVERIFY(json["limit_costs"][0]["limit"] == "memory_mib" && json["limit_costs"][0]["percent"] == 0);
        QCOMPARE(json["cases"].toArray().size(), 2);
        QCOMPARE(json["pairs"][0]["baseline"], json["best"]["id"]);
        VERIFY_STATUS(runJetbench({"export", path, "--plot", "frontier", "-o", scratchPath("frontier.png")}), 0);

        auto words = json["commands"][0].toString().split(' ').mid(1);
        words.last() = scratchPath("best.jbench");
        const auto again = runJetbench(words << "--duration" << "0.05" << "--json");
        QCOMPARE(again.json()["cases"][0]["id"], json["best"]["id"]);
    }

    void aLimitThatNothingMeetsNamesTheNearest()
    {
        const auto outcome = runJetbench(tuneWords("--goal latency --max-memory 1"));
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.output, "Nothing meets the limits. The closest is");
        VERIFY_CONTAINS(outcome.output, "its memory may reach");
    }

    void energyNeedsAPowerMonitor()
    {
        const auto outcome = runJetbench(tuneWords("--goal energy") << "--sysroot" << makeBoardTree("desktop"));
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.output, "needs the board's power");
    }

    void stoppingKeepsTheBestAndPutsTheBoardBack()
    {
        const auto path = scratchPath("tune.jbench");
        const auto tree = makeBoardTree("agx-orin");
        Child program(jetbenchCommand(tuneWords("--goal energy --sudo --power-mode MAXN --clocks locked --json", path)
                                      << "--sysroot" << tree));
        QVERIFY(waitForText(path, R"("k":"leader")"));
        program.signal(SIGINT);
        const auto outcome = program.finish();
        VERIFY_STATUS(outcome, 130);
        QVERIFY(outcome.json()["best"]["energy"]["per_sample_mj"].toDouble() > 0);
        QVERIFY(outcome.json()["commands"][0] == "sudo nvpmodel -m 0" &&
                outcome.json()["commands"][1] == "sudo jetson_clocks");
        const agent::PowerState state{agent::BoardTree(tree.toStdString())};
        QVERIFY(state.mode.value_or(PowerMode()).name == "MODE_50W" && state.areClocksLocked == false);
    }

    void theWindowFindsTheBestSettings()
    {
        WindowDriver user;
        user.choose("model", "tiny-mlp");
        user.type("batch", "1, 64");
        user.type("threads", "1");
        QVERIFY(user.click("tune"));
        user.type("memory_mib", "9000");
        QVERIFY(user.click("startSearch"));
        WAIT_FOR(user.text("verdict").startsWith("The best is \"CPU, batch 64"));
        VERIFY_CONTAINS(user.text("tuning"), "The limit on memory costs nothing");
        VERIFY_CONTAINS(user.text("tuning"), "--batch 64 --threads 1");
        QVERIFY(user.find<QAbstractButton>("frontierTab").isChecked());
    }
};

const bool hasTuneTest = addSuite<TuneTest>("tune");

} // namespace
} // namespace jetbench::test

#include "tune_test.moc"
