#include "agent/board/jetson_names.h"
#include "agent/board/nvpmodel_config.h"
#include "agent/sensors/gpu_load_reader.h"
#include "agent/sensors/memory_limit.h"
#include "shared/analysis/readiness/latest_readings.h"
#include "shared/report/report_json.h"
#include "shared/report/report_text.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/board_tree.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

namespace jetbench::test {
namespace {

/// "board.FIELD", or a channel's highest value; "none" where it never had one.
QString valueIn(const QJsonDocument& report, const QString& name)
{
    QJsonValue value;
    if (name.startsWith("board.")) {
        value = report.object();
        for (const auto& part : name.split('.')) {
            value = value.isArray() ? value.toArray().at(part.toInt()) : value.toObject().value(part);
        }
    }
    for (const QJsonValue channel : report["channels"].toArray()) {
        if (channel["name"] == name) {
            value = channel["max"];
        }
    }
    return value.isNull() || value.isUndefined() ? "none" : value.toVariant().toString();
}

/// In one write and in place, as the kernel changes a file that a reader holds open.
void overwrite(const QString& path, const QByteArray& content)
{
    QFile file(path);
    QVERIFY(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
    file.write(content.leftJustified(file.size()));
}

/// An agent that has taken its first samples of a tree, and goes on.
struct Watch {
    explicit Watch(const QString& tree)
        : agent(agentCommand({"run", writePlan(R"("idle_s": 600, "cases": [])"), "-o", path, "--sysroot", tree}))
    {
        QVERIFY(waitForText(path, R"("k":"samples")"));
    }

    std::optional<float> highest(const char* name) const
    {
        const auto recording = load(path);
        const auto* channel = recording.findChannel(name);
        const auto extent = channel != nullptr ? channel->trace.extent(0, channel->trace.size()) : std::nullopt;
        return extent ? std::optional(extent->max) : std::nullopt;
    }

    QString path = scratchPath("watch.jbench");
    Child agent;
};

/// By an agent that may not open these paths of the board's tree.
Recording recordWithout(const QString& board, QStringList closed)
{
    const auto tree = makeBoardTree(board);
    for (auto& path : closed) {
        path.prepend(tree);
    }
    runProgram(QStringList{"chmod", "000"} + closed);
    const auto reopen = qScopeGuard([&] { runProgram(QStringList{"chmod", "700"} + closed); });
    const auto path = scratchPath("watch.jbench");
    const QStringList withoutRootsRights{"setpriv", "--bounding-set=-all", "--inh-caps=-all"};
    runProgram((geteuid() == 0 ? withoutRootsRights : QStringList()) +
               agentCommand({"run", writePlan(R"("cases": [])"), "-o", path, "--sysroot", tree}));
    return load(path);
}

/// Stand-in for nvgpu, in made-up time: work, or a read of the load while it is on, keeps the GPU on for 500 ms more.
struct StandInGpu {
    /// Samples it at 20 Hz for ten seconds.
    StandInGpu(const std::function<bool(int timeMs)>& worksAt, bool canTurnOff)
    {
        const auto device = scratchPath("gpu.0");
        writeText(device + "/railgate_enable", canTurnOff ? "1\n" : "0\n");
        writeText(device + "/railgate_delay", "500\n");
        agent::GpuLoadReader reader(device.toStdString());
        for (int timeMs = 0, lastUseMs = 0; timeMs < 10'000; timeMs += 50) {
            lastUseMs = worksAt(timeMs) ? timeMs : lastUseMs;
            const bool isOn = !canTurnOff || timeMs - lastUseMs < 500;
            writeText(device + "/power/runtime_status", isOn ? "active\n" : "suspended\n");
            writeText(device + "/load", worksAt(timeMs) ? "900\n" : "0\n");
            Reading load;
            const bool wasRead = reader.read(agent::Clock::time_point(std::chrono::milliseconds(timeMs)), load);
            lastUseMs = wasRead && isOn ? timeMs : lastUseMs;
            lastOnMs = isOn ? timeMs : lastOnMs;
            unreadMs += wasRead ? 0 : 50;
        }
    }

    int lastOnMs = 0;
    int unreadMs = 0;
};

class SensorsTest : public QObject {
    Q_OBJECT

private slots:
    void theTightestMemoryLimitCounts()
    {
        const auto mounts = scratchPath("cgroup");
        const auto limitOf = [&](const char* membership) {
            const auto limit = agent::memoryLimitOf(membership, mounts.toStdString());
            return limit ? QString("%1 of %2").arg(limit->chargedBytes.value_or(-1)).arg(limit->limitBytes) : QString();
        };
        writeText(mounts + "/user.slice/memory.max", "500\n");
        writeText(mounts + "/user.slice/memory.current", "450\n");
        writeText(mounts + "/user.slice/job/memory.max", "max\n");
        QCOMPARE(limitOf("0::/user.slice/job\n"), "450 of 500");
        QCOMPARE(limitOf("0::/\n"), "");

        writeText(mounts + "/memory/memory.limit_in_bytes", "9223372036854771712\n");
        QCOMPARE(limitOf("4:memory:/docker/abc\n0::/user.slice\n"), "");
        // Inside a container, version 1 names the host's path and mounts the group as the root.
        writeText(mounts + "/memory/memory.limit_in_bytes", "300\n");
        writeText(mounts + "/memory/memory.usage_in_bytes", "200\n");
        QCOMPARE(limitOf("4:memory:/docker/abc\n0::/user.slice\n"), "200 of 300");
    }

    void aTreeGivesItsExpectedValues_data()
    {
        QTest::addColumn<QString>("board");
        QTest::addColumn<QString>("architecture");
        for (const auto& file : QDir(fixturePath("boards")).entryInfoList({"*.tree"})) {
            for (const auto* architecture : {"x86_64", "aarch64"}) {
                QTest::addRow("%s on %s", qPrintable(file.completeBaseName()), architecture)
                    << file.completeBaseName() << architecture;
            }
        }
    }

    void aTreeGivesItsExpectedValues()
    {
        QFETCH(const QString, board);
        QFETCH(const QString, architecture);
        const auto tree = makeBoardTree(board);
        const auto recording = recordWithAgent(R"("idle_s": 1.7, "cases": [])", {"--sysroot", tree}, architecture);
        QCOMPARE(recording.header.sysroot, tree.toStdString());
        const auto report = QJsonDocument::fromJson(QByteArray::fromStdString(reportJson(recording, {})));

        const auto expectations = QString(readText(tree + "/expected")).split('\n', Qt::SkipEmptyParts);
        QVERIFY(!expectations.isEmpty());
        for (const auto& line : expectations) {
            const auto name = line.section(' ', 0, 0);
            QCOMPARE(name + ' ' + valueIn(report, name), line);
        }
    }

    void loadComesFromTheTicksBetweenTwoSamples()
    {
        const auto tree = makeBoardTree("nano");
        Watch watch(tree);
        // cpu0 is busy for 30 of 40 ticks, and cpu1 waits for the disk.
        overwrite(tree + "/proc/stat",
                  "cpu  230 0 0 1810 40 0 0 0 0 0\ncpu0 130 0 0 910 0 0 0 0 0 0\ncpu1 100 0 0 900 40 0 0 0 0 0\n");
        QVERIFY(waitForText(watch.path, ",375,750,0,null,null]"));
    }

    void countersBecomeRatesAndEvents()
    {
        const auto tree = makeBoardTree("agx-orin");
        writeText(tree + "/proc/vmstat", "pswpin 1000\npswpout 1000\npgmajfault 1000\n");
        const Watch watch(tree);
        WAIT_FOR(watch.highest("swap.in") == 0.0F && watch.highest("overcurrent.oc3") == 0.0F);
        overwrite(tree + "/sys/class/hwmon/hwmon5/oc3_event_cnt", "44\n");
        overwrite(tree + "/proc/vmstat", "pswpin 3560\npswpout 1000\npgmajfault 1500\n");
        WAIT_FOR(watch.highest("overcurrent.oc3") == 3.0F && watch.highest("swap.in") > 0.0F);
        // 10 MiB and 500 faults in the same interval, however long that was.
        VERIFY_NEAR(watch.highest("faults.major").value_or(0) / watch.highest("swap.in").value_or(0), 50, 1);
        QCOMPARE(watch.highest("swap.out"), 0.0F);
    }

    void theLargestProcessesAreNamed()
    {
        const auto tree = makeBoardTree("nano");
        const Watch watch(tree);
        QVERIFY(waitForText(watch.path, "Web Content"));
        overwrite(tree + "/proc/700/stat", readText(tree + "/proc/700/stat").replace(" 500 100 ", " 600 200 "));
        WAIT_FOR(!topByCpu(load(watch.path).processesAt(1e9)).empty());
        const auto recording = load(watch.path);
        const auto processes = recording.processesAt(1e9);
        QCOMPARE(topByCpu(processes).at(0).label, "Web Content");
        // GPU memory is not part of the resident memory, and counts on top of it.
        QVERIFY((topByMemory(processes) == std::vector<Fact>{{"odd) name", "1025 MiB"}, {"Web Content", "500 MiB"}}));
    }

    void aSleepingProcessIsStillFollowed()
    {
        const auto mapped = writeText(scratchPath("mapped"), QByteArray(64 << 20, 'x'));
        const Child sleeper({"/usr/bin/python3", "-c", R"(
import mmap, os, signal, sys
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
pages = mmap.mmap(os.open(sys.argv[1], os.O_RDWR), 0)
pages.find(b"y")
signal.sigwait([signal.SIGUSR1])
while True:
    pass)",
                             mapped});
        const auto tree = makeBoardTree("agx-orin");
        const auto folder = QString("/proc/%1").arg(sleeper.id());
        QVERIFY(QFile::link(folder, tree + folder));
        const Watch watch(tree);
        const auto latest = [&] {
            const auto recording = load(watch.path);
            const auto listed = recording.processesAt(1e9);
            return listed.empty() ? ProcessUse() : listed.front();
        };
        WAIT_FOR(latest().rssKib > 64 << 10 && latest().cpuPercent == 0.0);
        QVERIFY(QFile::resize(mapped, 0)); // The kernel takes its pages without waking it.
        WAIT_FOR(latest().rssKib < 32 << 10);
        sleeper.signal(SIGUSR1);
        WAIT_FOR(latest().cpuPercent > 0.0);
    }

    void aGpuThatAppearsLateIsPickedUp()
    {
        const auto tree = makeBoardTree("xavier-nx");
        const Watch watch(tree);
        QVERIFY(waitForText(watch.path, "appears once the GPU has been used"));
        writeText(tree + "/sys/class/devfreq/17000000.gv11b/cur_freq", "114750000\n");
        writeText(tree + "/sys/class/devfreq/17000000.gv11b/device/of_node/name", "gv11b");
        WAIT_FOR(watch.highest("gpu.clock") == 114.75F);
        QCOMPARE(std::ranges::count(load(watch.path).missing, "gpu.clock", &MissingRecord::channel), 0);
    }

    void aRailThatFailsLeavesAGapInItselfAndInTheTotal()
    {
        const auto tree = makeBoardTree("agx-orin");
        const Watch watch(tree);
        const auto latest = [&](const char* channel) {
            const auto recording = load(watch.path);
            const auto* found = recording.findChannel(channel);
            return found == nullptr || found->trace.size() == 0 ? 0 : found->trace.values().back();
        };
        WAIT_FOR(latest("power.total") == 7700);
        writeText(tree + "/sys/class/hwmon/hwmon1/curr2_input", "");
        WAIT_FOR(std::isnan(latest("power.total")) && std::isnan(latest("power.VDD_CPU_CV")));
        QCOMPARE(latest("power.VDD_GPU_SOC"), 2800.0F);
        writeText(tree + "/sys/class/hwmon/hwmon1/curr2_input", "25\n");
        WAIT_FOR(latest("power.total") == 7800);
    }

    void rootOnlySensorsSaySo()
    {
        const auto recording = recordWithout(
            "nano", {"/sys/kernel/debug", "/sys/bus/i2c/drivers/ina3221x/6-0040/iio:device0/in_power0_input"});
        const auto check = checkText(recording, {});
        VERIFY_CONTAINS(check, "Power is not recorded. On this board only root may read that. Allow root");
        VERIFY_CONTAINS(check, "The memory controller (EMC) is not recorded. On this board only root");
        QCOMPARE(recording.meanOf("power.POM_5V_CPU", {0, 9}), 366.0);
    }

    void aClosedPowerMonitorIsNotTakenForNone()
    {
        const auto* needsRoot = "Power is not recorded. On this board only root may read that.";
        VERIFY_CONTAINS(checkText(recordWithout("nano", {"/sys/bus/i2c/drivers/ina3221x/6-0040"}), {}), needsRoot);
        VERIFY_CONTAINS(checkText(recordWithout("agx-orin", {"/sys/class/hwmon/hwmon1/in1_input"}), {}), needsRoot);
    }

    void theRateIsThatOfClocksAndGpuLoadAlone()
    {
        const auto recording =
            recordWithAgent(R"("idle_s": 2, "sample_hz": 100, "cases": [])", {"--sysroot", makeBoardTree("agx-orin")});
        // A busy machine can lengthen gaps, but not the shortest ones.
        const auto shortGapMs = [&](const char* channel) {
            const auto series = recording.series(*recording.findChannel(channel));
            std::vector<float> gapsMs;
            for (std::size_t index = 1; index < series.size(); ++index) {
                gapsMs.push_back(static_cast<float>(1000 * (series.timesS[index] - series.timesS[index - 1])));
            }
            return quantile(gapsMs, 0.25);
        };
        QVERIFY(shortGapMs("gpu.load") < 25 && shortGapMs("cpu0.clock") < 25);
        QVERIFY(recording.findChannel("power.total")->trace.size() < 20);
    }

    void aFileThatCannotSeekIsOpenedForEachRead()
    {
        // A new pipe for each value stands in for an attribute of debugfs: it cannot seek, and gives its value once.
        const agent::Path path = scratchPath("mc_all").toStdString();
        const auto offer = [&](std::string_view value) {
            std::filesystem::remove(path);
            mkfifo(path.c_str(), S_IRUSR | S_IWUSR);
            auto pipe = agent::openFile(path, O_RDWR);
            agent::writeAll(pipe.get(), value);
            return pipe;
        };
        auto pipe = offer("1066500\n");
        const agent::SensorFile file(path);
        QCOMPARE(file.number(), 1066500);
        pipe = offer("204000\n");
        QCOMPARE(file.number(), 204000);
    }

    void aSensorThatNeverGivesAValueIsReported()
    {
        const auto tree = makeBoardTree("agx-orin");
        for (const auto* file : {"/sys/kernel/debug/cactmon/mc_all", "/sys/class/thermal/thermal_zone4/temp"}) {
            writeText(tree + file, "");
        }
        const Watch watch(tree);
        QVERIFY(waitForText(watch.path, "temp.tj gave no value"));
        QVERIFY(waitForText(watch.path, "emc.load gave no value"));
        QCOMPARE(load(watch.path).missing.size(), 2U); // Not the zone of a block that is off.
    }

    void readingTheLoadDoesNotKeepTheGpuOn()
    {
        const auto forTwoSeconds = [](int timeMs) { return timeMs < 2000; };
        const StandInGpu afterACase(forTwoSeconds, true);
        QCOMPARE(afterACase.lastOnMs, 2700);
        QCOMPARE(afterACase.unreadMs, 600);

        QCOMPARE(StandInGpu(forTwoSeconds, false).unreadMs, 0);
        QCOMPARE(StandInGpu([](int timeMs) { return timeMs % 200 == 0; }, true).unreadMs, 0);
        // Work twice a second keeps it on, so the reader pauses only once.
        QCOMPARE(StandInGpu([](int timeMs) { return timeMs % 450 == 0; }, true).unreadMs, 600);
    }

    void thorsGpuMemoryFollowsItsProcesses()
    {
        const auto tree = makeBoardTree("thor");
        const Watch watch(tree);
        WAIT_FOR(watch.highest("gpu.memory") == 4000.0F);
        QFile::remove(tree + "/stand-in/cuda-processes");
        WAIT_FOR(load(watch.path).findChannel("gpu.memory")->trace.values().back() == 0);
        writeText(tree + "/stand-in/cuda-processes", "3335, [N/A]\n");
        QVERIFY(waitForText(watch.path, "The GPU's memory is not recorded."));
    }

    void aReleaseHasItsJetPack()
    {
        QStringList names;
        for (const auto* l4t : {"32.3.1", "32.4.4", "32.7.5", "35.6.1", "36.4.2", "36.4.7", "36.5.0", "36.9.0"}) {
            names.append(toQString(agent::jetpackOf(l4t).value_or("")));
        }
        QCOMPARE(names, (QStringList{"4.3", "4.4.1", "4.6.5", "5.1.5", "6.1 rev. 1", "6.2.1", "6.2.2", "6.x"}));
    }

    void modesComeFromTheFileThatNvpmodelUses()
    {
        const auto tree = makeBoardTree("agx-orin");
        writeText(tree + "/var/lib/nvpmodel/conf_file_path", "/etc/own.conf");
        writeText(tree + "/etc/own.conf", R"(< PARAM TYPE=FILE NAME=TPC_POWER_GATING >
TPC_PG_MASK /sys/devices/gpu.0/tpc_pg_mask
< POWER_MODEL ID=0 NAME=MAXN >
CPU_A78_0 MAX_FREQ -1
CPU_A78_1 MAX_FREQ 1984000
GPU MAX_FREQ -1
EMC MAX_FREQ 0
< POWER_MODEL ID=1 NAME=10W >
CPU_ONLINE CORE_0 1
CPU_ONLINE CORE_1 0
FBP_POWER_GATING FBP_PG_MASK 2
TPC_POWER_GATING TPC_PG_MASK 252
CPU_A78_0 MAX_FREQ 1190400
GPU MAX_FREQ 612000000
EMC MAX_FREQ 2133000000
DLA0_CORE MAX_FREQ 153600000
)");
        const std::vector<PowerMode> expected{{0, "MAXN"}, {1, "10W", 252, "FBP_PG_MASK 2", 1, 1190.4, 612, 2133}};
        QVERIFY(agent::NvpmodelConfig(agent::BoardTree(tree.toStdString())).modes == expected);
    }

    void aBrokenNvidiaSmiSaysWhy()
    {
        const auto tree = makeBoardTree("desktop");
        QFile::remove(tree + "/usr/bin/nvidia-smi");
        writeScript(tree + "/usr/bin/nvidia-smi", "echo 'The stand-in has no driver'; exit 9");
        const auto recording = recordWithAgent(R"("idle_s": 1.5, "cases": [])", {"--sysroot", tree});
        VERIFY_CONTAINS(checkText(recording, {}), "nvidia-smi ended: The stand-in has no driver");
    }
};

const bool hasSensorsTest = addSuite<SensorsTest>("sensors");

} // namespace
} // namespace jetbench::test

#include "sensors_test.moc"
