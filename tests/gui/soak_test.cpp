#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/faulty_link.h"
#include "tests/support/held_run.h"

#include <csignal>
#include <random>

namespace jetbench::test {
namespace {

enum class Fault : std::uint8_t {
    Cut,
    CutWhileConnecting,
    CutWhileSlow,
    Stall,
    KillServer,
    KillWorkstation,
    KillWorkload,
    KillAgent
};
constexpr std::array faultNames{"cuts",
                                "cuts while connecting",
                                "cuts of a slow link",
                                "stalls",
                                "killed SSH sessions",
                                "killed workstations",
                                "killed workloads",
                                "killed agents"};

class Soak {
public:
    explicit Soak(unsigned seed) : m_random(seed) {}

    /// One run, up to the fault that ends it or the last of `faultsLeft`.
    void suffer(int& faultsLeft)
    {
        HeldRun run(m_board);
        std::optional<Child> workstation(run.command(m_login));
        QVERIFY(run.waitUntilUnderWay());
        int status = 0;
        for (; faultsLeft > 0 && status == 0; --faultsLeft) {
            QTest::qWait(upTo(200));
            const auto fault = static_cast<Fault>(m_pick(m_random));
            ++m_counts.at(static_cast<std::size_t>(fault));
            if (fault >= Fault::KillWorkload) {
                m_link.cut();
                sendSignal(fault == Fault::KillAgent ? run.agent() : run.workload(), SIGKILL);
                status = 1;
                continue;
            }
            if (fault == Fault::KillWorkstation) {
                m_link.afterBytes(0, [] {}); // A cut that is still due would hit the first login, which is not retried.
                workstation.emplace(run.collectCommand(m_login));
            } else {
                breakLink(fault);
            }
            QVERIFY(run.waitForMore() && run.waitForMore());
        }
        if (status == 0) {
            run.release();
        }
        VERIFY_STATUS(workstation->finish(), status);
        QVERIFY(run.holdsTheJournalOnce());
        WAIT_FOR(!isAlive(run.workload()) && !isAlive(run.stray()) && !isAlive(run.watchdog()));
        ++m_runs;
        m_records += readText(run.journalPath()).count('\n');
    }

    QString summary() const
    {
        QStringList faults;
        for (std::size_t index = 0; index < m_counts.size(); ++index) {
            faults.append(QString("%1 %2").arg(m_counts.at(index)).arg(faultNames.at(index)));
        }
        return QString("%1 records in %2 runs arrived once each, through %3")
            .arg(m_records)
            .arg(m_runs)
            .arg(faults.join(", "));
    }

private:
    int upTo(int most) { return std::uniform_int_distribution(0, most)(m_random); }

    void breakLink(Fault fault)
    {
        if (fault == Fault::Stall) {
            m_link.stall();
        } else if (fault == Fault::KillServer) {
            m_board.dropConnections();
        } else {
            if (fault == Fault::CutWhileSlow) { // So that it falls in the middle of a record.
                m_link.limitTo(1000);
                QTest::qWait(upTo(500));
                m_link.limitTo(0);
            }
            m_link.cut();
            if (fault == Fault::CutWhileConnecting) {
                m_link.afterBytes(upTo(3500), [this] { m_link.cut(); });
            }
        }
    }

    std::mt19937 m_random;
    std::discrete_distribution<int> m_pick{6, 4, 4, 1, 3, 4, 1, 2};
    LoopbackSshd m_board;
    FaultyLink m_link{m_board};
    QStringList m_login = m_link.loginOptions();
    std::array<int, faultNames.size()> m_counts{};
    int m_runs = 0;
    qint64 m_records = 0;
};

class SoakTest : public QObject {
    Q_OBJECT

private slots:
    void noRecordIsLostOrDoubled()
    {
        int faultsLeft = qEnvironmentVariable("JETBENCH_SOAK_FAULTS", "12").toInt();
        const auto seed = qEnvironmentVariable("JETBENCH_SOAK_SEED", "1").toUInt();
        QVERIFY(faultsLeft > 0);
        Soak soak(seed);
        while (faultsLeft > 0 && !QTest::currentTestFailed()) {
            soak.suffer(faultsLeft);
        }
        qInfo("Seed %u: %s", seed, qPrintable(soak.summary()));
    }
};

const bool hasSoakTest = addSuite<SoakTest>("soak");

} // namespace
} // namespace jetbench::test

#include "soak_test.moc"
