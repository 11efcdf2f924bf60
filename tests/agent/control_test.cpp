#include "agent/board/clock_switches.h"
#include "agent/board/power_state.h"
#include "shared/analysis/results.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/board_tree.h"

#include <csignal>

namespace jetbench::test {
namespace {

constexpr auto asFound = "MODE_50W free";
constexpr auto changed = "MAXN locked, with a note";
constexpr auto measuring = R"("phase":"measured")";

Outcome withInput(const QString& line, const QStringList& arguments)
{
    return Child(jetbenchCommand(arguments), writeText(scratchPath("input"), line.toUtf8() + '\n')).finish();
}

class ControlTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_tree = makeBoardTree("agx-orin");
        m_path = scratchPath("run.jbench");
        QCOMPARE(state(), asFound);
    }

    void onePlanHoldsFreeAgainstLockedInSeveralModes()
    {
        const auto outcome =
            runJetbench(run({"--sudo", "--clocks", "free,pinned", "--power-mode", "maxn,30W,3,turbo"}));
        VERIFY_STATUS(outcome, 1);
        QCOMPARE(outcomes(), (QStringList{"MAXN free", "MAXN locked", "needs a reboot", "needs a reboot",
                                          "MODE_50W free", "MODE_50W locked", "no power mode", "no power mode"}));
        VERIFY_CONTAINS(outcome.output, "It has MAXN, MODE_30W and MODE_50W.");
        QVERIFY(!QFile::exists(m_tree + "/stand-in/rebooted"));
        QCOMPARE(state(), asFound);
        QVERIFY(load(m_path).notices.empty());
    }

    void aModeThatCouldNotBePutBackIsNotSet_data() { addRowsNamed({"TPC_PG_MASK", "FBP_PG_MASK", "GPU_PG_MASK"}); }

    void aModeThatCouldNotBePutBackIsNotSet()
    {
        const auto config = m_tree + "/etc/nvpmodel.conf";
        writeText(config, readText(config).replace("TPC_PG_MASK", QTest::currentDataTag()));
        const auto outcome = runJetbench(runThatUsesTheGpu("30W"));
        QCOMPARE(state(), asFound);
        QCOMPARE(outcomes(), QStringList{"needs a reboot"});
        VERIFY_CONTAINS(outcome.output, "Run sudo nvpmodel -m 2");
    }

    void aModeThatTheFileLacksIsNotLeft()
    {
        writeText(m_tree + "/var/lib/nvpmodel/status", "pmode:0007");
        VERIFY_CONTAINS(runJetbench(runThatUsesTheGpu("MAXN")).output, "could not restore it afterwards");
        QCOMPARE(state(), "7 free");
    }

    void theNoteStaysWhileTheWayBackNeedsAReboot()
    {
        writeText(m_tree + "/var/lib/nvpmodel/status", "pmode:0002");
        writeText(m_tree + "/var/lib/jetbench/undo.json",
                  R"({"boot_id": "first-boot", "power_mode": 3, "tried_modes": [2]})");
        const auto gpuUsed = writeText(m_tree + "/stand-in/gpu-used", "");
        VERIFY_CONTAINS(runJetbench(watch()).output, "Run sudo nvpmodel -m 3");
        QCOMPARE(state(), "MODE_30W free, with a note");
        QFile::remove(gpuUsed);
        writeText(m_tree + "/proc/sys/kernel/random/boot_id", "second-boot");
        VERIFY_STATUS(runJetbench(watch()), 0);
        QCOMPARE(state(), asFound);
    }

    void rootsSensorsJoinTheRecordingAndGiveEnergy()
    {
        VERIFY_STATUS(runJetbench({"run", "--board", "local", "--sysroot", m_tree, "--sudo", "--model", "cifar-cnn",
                                   "--on", "cpu", "--duration", "1.5", "-o", m_path}),
                      0);
        VERIFY_CONTAINS(QString(readText(m_tree + "/stand-in/sudo.log")), " root ");
        const auto result = runJetbench({"report", m_path, "--json"}).json()["cases"][0];
        QCOMPARE(result["energy"]["mean_mw"], 7700);
        QCOMPARE(result["energy"]["idle_mw"], 7700);
        QCOMPARE(result["energy"]["rails"].toArray(), (QJsonArray{"VDD_GPU_SOC", "VDD_CPU_CV", "VIN_SYS_5V0"}));
        VERIFY_NEAR(result["energy"]["per_step_mj"].toDouble() / result["latency_ms"]["mean"].toDouble(), 7.7, 1);
    }

    void withoutConsentSudoIsNeverCalled()
    {
        VERIFY_CONTAINS(runJetbench(run({"--clocks", "free,pinned"})).output,
                        "needs root. Allow root under Options, or add --sudo.");
        QCOMPARE(outcomes().first(), "MODE_50W free");
        QVERIFY(!QFile::exists(m_tree + "/stand-in/sudo.log"));
    }

    void theBoardReturnsHoweverTheRunEnds_data()
    {
        addRowsNamed({"stop", "workstation killed, then stop", "runner crashes", "agent crashes", "agent killed",
                      "root process terminated", "root process killed"});
    }

    void theBoardReturnsHoweverTheRunEnds()
    {
        const QString ending = QTest::currentDataTag();
        Child workstation(jetbenchCommand(longRun()));
        QVERIFY(waitForText(m_path, measuring));
        QCOMPARE(state(), changed);
        const auto [agent, runner, root] = processes();

        if (ending.startsWith("workstation")) {
            workstation.signal(SIGKILL);
            kill(agent, SIGTERM);
        } else if (ending.startsWith("agent")) {
            kill(agent, ending.endsWith("killed") ? SIGKILL : SIGABRT);
        } else if (ending.startsWith("runner")) {
            kill(runner, SIGSEGV);
        } else {
            if (ending.startsWith("root")) {
                kill(root, ending.endsWith("killed") ? SIGKILL : SIGTERM);
            }
            workstation.signal(SIGINT);
        }
        for (const auto id : {agent, runner, root}) {
            WAIT_FOR(!isAlive(id));
        }
        QCOMPARE(state(), asFound);
    }

    void afterAPowerCutTheNextConnectionPutsTheModeBack()
    {
        cutPowerDuringARun();
        QCOMPARE(state(), "MAXN free, with a note");
        const auto outcome = runJetbench(watch());
        VERIFY_CONTAINS(outcome.output, "JetBench has restored them.");
        QCOMPARE(state(), asFound);
        QCOMPARE(load(m_path).board.powerMode.value_or(PowerMode()).name, "MODE_50W");
    }

    void afterAPowerCutAPasswordIsAskedForRatherThanGuessed()
    {
        cutPowerDuringARun();
        writeText(m_tree + "/stand-in/sudo-password", "secret");
        VERIFY_CONTAINS(runJetbench(watch()).output, "Restoring them needs root.");
        QCOMPARE(state(), "MAXN free, with a note");
        VERIFY_STATUS(withInput("secret", watch() << "--sudo" << "--password-stdin"), 0);
        QCOMPARE(state(), asFound);
    }

    void aModeChosenAfterThePowerCutStays()
    {
        cutPowerDuringARun();
        writeText(m_tree + "/var/lib/nvpmodel/status", "pmode:0002");
        VERIFY_STATUS(runJetbench(watch()), 0);
        QCOMPARE(state(), "MODE_30W free");
    }

    void aRunInProgressIsNotTakenForAnInterruptedOne()
    {
        Child first(jetbenchCommand(longRun()));
        QVERIFY(waitForText(m_path, measuring));
        m_path = scratchPath("second.jbench");
        const QStringList overlapping{"env", "JETBENCH_LOCK=" + writeText(scratchPath("lock"), {})};
        VERIFY_CONTAINS(runProgram(overlapping + jetbenchCommand(run({"--sudo", "--power-mode", "50W"}))).output,
                        "Another run is setting");
        QCOMPARE(state(), changed);
        first.signal(SIGINT);
        VERIFY_STATUS(first.finish(), 130);
        QCOMPARE(state(), asFound);
    }

    void clocksThatTheUserLockedStayLocked()
    {
        asRoot("jetson_clocks");
        runJetbench(run({"--sudo", "--clocks", "free,pinned", "--power-mode", "MAXN,50W"}));
        QCOMPARE(outcomes(), (QStringList{"already locked", "MAXN locked", "already locked", "MODE_50W locked"}));
        QCOMPARE(state(), "MODE_50W locked");
        runJetbench(run({"--sudo", "--force", "--power-mode", "MAXN,50W"}));
        QCOMPARE(outcomes(), (QStringList{"MAXN locked", "MODE_50W locked"}));
    }

    void whatAChangeOfModeLeavesLockedIsNotCalledFree()
    {
        asRoot("jetson_clocks");
        asRoot("nvpmodel", {"-m", "0"});
        const auto before = asRoot("jetson_clocks", {"--show"});
        VERIFY_CONTAINS(before, "FreqOverride=1");
        runJetbench(run({"--sudo", "--clocks", "free,pinned"}));
        QCOMPARE(outcomes(), (QStringList{"already locked", "MAXN locked"}));
        QCOMPARE(asRoot("jetson_clocks", {"--show"}), before);

        QDir(m_tree + "/sys/kernel/debug").removeRecursively(); // As an ordinary account sees the board.
        VERIFY_CONTAINS(runJetbench(run({"--force"})).output, "The clocks are partly locked.");
        QVERIFY(!analyse(load(m_path)).cases.at(0).facts.areClocksLocked.has_value());
    }

    void nothingOfJetsonClocksIsLeft_data() { addRowsNamed({"no-fault", "restore-misses-emc"}); }

    void nothingOfJetsonClocksIsLeft()
    {
        const auto ownersFile = writeText(QDir::homePath() + "/.jetsonclocks_fan.txt", "inactive");
        const auto before = asRoot("jetson_clocks", {"--show"});
        writeText(m_tree + "/stand-in/" + QTest::currentDataTag(), "");
        VERIFY_STATUS(runJetbench(run({"--sudo", "--clocks", "pinned,free", "--power-mode", "MAXN"})), 0);
        QCOMPARE(outcomes(), (QStringList{"MAXN locked", "MAXN free"}));
        QCOMPARE(asRoot("jetson_clocks", {"--show"}), before);
        QCOMPARE(readText(ownersFile), "inactive");
    }

    void aToolsFailureIsFoundOut_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("nvpmodel-ignores") << "The power mode MAXN could not be set.";
        QTest::newRow("pin-fails") << "could not be locked. jetson_clocks said: write error";
        QTest::newRow("sudo-refuses") << "is not in the sudoers file";
    }

    void aToolsFailureIsFoundOut()
    {
        QFETCH(const QString, message);
        writeText(m_tree + "/stand-in/" + QTest::currentDataTag(), "");
        const auto outcome = runJetbench(run({"--sudo", "--clocks", "pinned", "--power-mode", "MAXN"}));
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.output, message);
        QCOMPARE(state(), asFound);
    }

    void aRestoreThatFailsIsReportedAndTriedAgain()
    {
        const auto fault = writeText(m_tree + "/stand-in/restore-fails", "");
        const auto outcome = runJetbench(run({"--sudo", "--clocks", "pinned"}));
        VERIFY_STATUS(outcome, 1);
        QCOMPARE(outcome.output.count("could not be restored. The clocks are still locked."), 1);
        VERIFY_CONTAINS(outcome.output, "jetson_clocks said: Error: Failed to restore");
        QCOMPARE(state(), "MODE_50W locked, with a note");
        QFile::remove(fault);
        runJetbench(watch());
        QCOMPARE(state(), asFound);
    }

    void theRootProcessTakesItsFixedOperationsOnly()
    {
        const auto planted = scratchPath("planted");
        const QString requests = R"({"command": ["touch", "%1"], "path": "%1"}
touch %1
{"power_mode": "0; touch %1"}
{"power_mode": 4711}
)";
        const auto outcome =
            Child(QStringList{"env", "STAND_IN_IS_ROOT=1"} + agentCommand({"root", m_tree, "0", "0", "0"}),
                  writeText(scratchPath("requests"), requests.arg(planted).toUtf8()))
                .finish();
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.output.count(R"("what":)"), 3); // The first asks for no change that it knows.
        QVERIFY(!QFile::exists(planted));
        QCOMPARE(state(), asFound);
    }

    void aPasswordGoesToSudoAndNowhereElse()
    {
        const QString password = " it's $(secret) ";
        writeText(m_tree + "/stand-in/sudo-password", password.toUtf8());
        const auto arguments = run({"--sudo", "--clocks", "pinned"});
        VERIFY_STATUS(runJetbench(arguments), 3);
        const auto wrong = withInput("wrong", arguments + QStringList{"--password-stdin"});
        VERIFY_STATUS(wrong, 3);
        VERIFY_CONTAINS(wrong.errors, "sudo refused that password.");

        VERIFY_STATUS(withInput(password, arguments + QStringList{"--password-stdin"}), 0);
        QCOMPARE(outcomes(), QStringList{"MODE_50W locked"});
        QVERIFY(!(readText(m_path) + readText(m_tree + "/stand-in/sudo.log")).contains("secret"));
    }

private:
    QStringList run(const QStringList& options, const QString& seconds = "0.05") const
    {
        return QStringList{"run", "--board",   "local", "--sysroot",  m_tree,  "--model", "cifar-cnn", "--on",
                           "cpu", "--threads", "1",     "--duration", seconds, "-o",      m_path} +
               options;
    }

    QStringList runThatUsesTheGpu(const QString& mode) const
    {
        return {"run",
                "--board",
                "local",
                "--sysroot",
                m_tree,
                "--sudo",
                "--power-mode",
                mode,
                "-o",
                m_path,
                "--",
                "touch",
                m_tree + "/stand-in/gpu-used"};
    }

    /// The first mode is skipped, since it needs a reboot.
    QStringList longRun() const { return run({"--sudo", "--clocks", "pinned", "--power-mode", "30W,MAXN"}, "120"); }

    QStringList watch() const
    {
        return {"watch", "--board", "local", "--sysroot", m_tree, "--duration", "0.1", "-o", m_path, "--force"};
    }

    QString asRoot(const QString& tool, const QStringList& arguments = {}) const
    {
        return runProgram(QStringList{"env", "STAND_IN_IS_ROOT=1", m_tree + "/usr/bin/" + tool} + arguments).output;
    }

    QString state() const
    {
        const agent::BoardTree tree(m_tree.toStdString());
        const agent::PowerState power(tree);
        const bool isFree = std::ranges::none_of(power.clocks, &ClockLimits::isLocked) && !areSwitchesLocked(tree);
        const auto* clocks = power.areClocksLocked == true ? " locked" : " partly locked";
        return toQString(power.mode.value_or(PowerMode()).name) + (isFree ? " free" : clocks) +
               (QFile::exists(m_tree + "/var/lib/jetbench") ? ", with a note" : "");
    }

    /// For each case the state that it really ran in, or the gist of why it did not run.
    QStringList outcomes() const
    {
        static const QRegularExpression gist("needs a reboot|no power mode|already locked|$");
        QStringList texts;
        for (const auto& result : analyse(load(m_path)).cases) {
            texts.append(result.problem ? gist.match(toQString(result.problem->text())).captured()
                                        : toQString(result.facts.powerMode.value_or("") +
                                                    (result.facts.areClocksLocked == true ? " locked" : " free")));
        }
        return texts;
    }

    /// The agent, its runner and its root process, by the id that the agent gave to the stand-in for sudo.
    std::array<pid_t, 3> processes() const
    {
        const auto agent = QString(readText(m_tree + "/stand-in/sudo.log")).section(' ', -2, -2).toInt();
        std::array<pid_t, 3> ids{agent, 0, 0};
        for (const auto child : childrenOf(agent)) {
            const auto grandchildren = childrenOf(child);
            ids.at(grandchildren.isEmpty() ? 1 : 2) = static_cast<pid_t>(grandchildren.value(0, child));
        }
        if (std::ranges::count(ids, 0) > 0) {
            qFatal("The run's processes were not found");
        }
        return ids;
    }

    /// Everything dies at once, and the board boots with free clocks in the mode that was last set.
    void cutPowerDuringARun() const
    {
        const auto atBoot = scratchPath("clocks");
        asRoot("jetson_clocks", {"--store", atBoot});
        Child workstation(jetbenchCommand(longRun()));
        QVERIFY(waitForText(m_path, measuring));
        const auto [agent, runner, root] = processes();
        kill(root, SIGKILL);
        kill(agent, SIGKILL);
        workstation.finish();
        asRoot("jetson_clocks", {"--restore", atBoot});
        writeText(m_tree + "/proc/sys/kernel/random/boot_id", "second-boot");
    }

    QString m_tree;
    QString m_path;
};

const bool hasControlTest = addSuite<ControlTest>("control");

} // namespace
} // namespace jetbench::test

#include "control_test.moc"
